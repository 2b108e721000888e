import type { CommandModule } from 'yargs';
import { readCorpus } from '../corpus/read.js';
import { evaluate, type Summary } from '../evaluate/evaluate.js';
import { openRepairer } from '../infer/backends.js';
import { withCompiler } from '../judge/compiler.js';
import { backendOptions, foldOption, outOption, type BackendArguments } from './options.js';
import { withProgress } from './output.js';

interface Arguments extends BackendArguments {
  corpus: string;
  fold?: number;
  out: string;
}

function print({ measures: { kept, ...shares }, statuses }: Summary): void {
  const row = (name: string, share: number): string => `${name.padEnd(10)}${(100 * share).toFixed(1).padStart(6)}%`;
  for (const [name, { share, count, total }] of Object.entries(shares)) {
    if (share !== null) console.log(`${row(name, share)}  ${count} of ${total}`);
  }
  if (kept !== null) console.log(row('kept', kept));
  if (statuses.error)
    console.error(`${statuses.error} with the status "error" count as not repaired; running again retries them`);
}

export const evaluateCommand: CommandModule<object, Arguments> = {
  command: 'evaluate <corpus>',
  describe: "Repair a corpus's broken programs and measure the result",
  builder: (yargs) =>
    yargs
      .positional('corpus', {
        type: 'string',
        demandOption: true,
        describe: 'A corpus folder, a folder of C files or a JSON Lines file',
      })
      .options(backendOptions)
      .option('fold', { ...foldOption, describe: 'Only this fold' })
      .option('out', { ...outOption, describe: "The run's folder" }),
  handler: async (args) => {
    const programs = readCorpus(args.corpus);
    await withCompiler(async (compiler) => {
      const repairer = await openRepairer(args.backend, args);
      print(
        await withProgress((onProgress) =>
          evaluate({ programs, fold: args.fold, repairer, compiler, out: args.out, onProgress }),
        ),
      );
    });
  },
};
