import type { CommandModule } from 'yargs';
import { readProgram } from '../corpus/read.js';
import { BACKENDS, openRepairer, type Backend } from '../infer/backends.js';
import { predict } from '../infer/repairer.js';
import { withCompiler } from '../judge/compiler.js';
import { llmFrom, llmOptions, modelOptions, retryOptions, type ModelArguments } from './options.js';
import { deliver, patchOptions, type PatchArguments } from './patch.js';

export const repairCommand: CommandModule<object, PatchArguments & ModelArguments & { backend: Backend }> = {
  command: 'repair <files..>',
  describe: 'Repair C programs that do not compile, and print a diff',
  builder: (yargs) =>
    yargs
      .positional('files', { type: 'string', array: true, demandOption: true })
      .option('backend', { choices: BACKENDS, default: 'neural' as const, describe: 'The system that repairs' })
      .options({ ...patchOptions, ...modelOptions, ...llmOptions, ...retryOptions }),
  handler: async (args) => {
    const programs = [...new Set(args.files)].map((file) => readProgram(file));
    const predictions = await withCompiler(async (compiler) => {
      const repairer = await openRepairer(args.backend, { ...args, llm: llmFrom(args) });
      return compiler.map(programs, (program) => predict(repairer, compiler, program), repairer.concurrency);
    });
    deliver(programs, predictions, args, { fine: 'compiles as it is', failed: 'found no repair for' });
  },
};
