import type { CommandModule } from 'yargs';
import { readCorpus } from '../corpus/read.js';
import { openRepairer } from '../infer/backends.js';
import { withCompiler } from '../judge/compiler.js';
import { backendOptions, llmFrom, number, required, sampleOption, type BackendArguments } from './options.js';
import { printSummary, withProgress } from './output.js';

interface Arguments extends BackendArguments {
  corpus: string;
  fold?: number;
  sample?: number;
  out: string;
}

export const evaluateCommand: CommandModule<object, Arguments> = {
  command: 'evaluate <corpus>',
  describe: "Repair a corpus's broken programs and measure the result",
  builder: (yargs) =>
    yargs
      .positional('corpus', required('A corpus folder, a folder of C files or a JSON Lines file'))
      .options(backendOptions)
      .option('fold', number('Only this fold'))
      .option('sample', sampleOption)
      .option('out', required("The run's folder")),
  handler: async (args) => {
    const { fold, sample, out } = args;
    const llm = llmFrom(args);
    const programs = readCorpus(args.corpus);
    const { checkOutages, evaluate } = await import('../evaluate/evaluate.js');
    const summary = await withCompiler(async (compiler) => {
      const repairer = await openRepairer(args.backend, { ...args, llm });
      return withProgress((onProgress) => evaluate({ programs, fold, sample, repairer, compiler, out, onProgress }));
    });
    checkOutages(summary, out);
    printSummary(summary);
  },
};
