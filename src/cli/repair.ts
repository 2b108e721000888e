import type { CommandModule } from 'yargs';
import { groupBy } from '../collections.js';
import type { Program } from '../corpus/read.js';
import { TutorfixError } from '../errors.js';
import { BACKENDS, openRepairer, type Backend } from '../infer/backends.js';
import { hasMain } from '../infer/guard.js';
import { predict } from '../infer/repairer.js';
import { withCompiler, type Compiler } from '../judge/compiler.js';
import { isOversize } from '../judge/limits.js';
import type { Toolchain } from '../judge/toolchain.js';
import { tokenize } from '../tokenize/tokens.js';
import { readInputs, takingFiles } from './inputs.js';
import {
  llmFrom,
  llmOptions,
  modelOptions,
  number,
  retryOptions,
  toolchainOptions,
  type ModelArguments,
} from './options.js';
import { printable } from './output.js';
import { deliverer, patchOptions, type PatchArguments } from './patch.js';

interface Arguments extends PatchArguments, ModelArguments, Toolchain {
  backend: Backend;
  top?: number;
}

export const repairCommand: CommandModule<object, Arguments> = {
  command: 'repair',
  describe: 'Repair C programs that do not compile, and print a diff',
  builder: (yargs) =>
    takingFiles(yargs, 'repair')
      .option('backend', { choices: BACKENDS, default: 'neural' as const, describe: 'The system that repairs' })
      .option('top', number('Find up to this many different repairs (1)'))
      .options({ ...patchOptions, ...toolchainOptions, ...modelOptions, ...llmOptions, ...retryOptions }),
  handler: async (args) => {
    const { backend, top = 1, cc, cflags } = args;
    if (!Number.isInteger(top) || top < 1) throw new TutorfixError('--top is a whole number, 1 or more');
    const programs = await readInputs(args);
    const repairer = await openRepairer(backend, { ...args, llm: llmFrom(args) });
    if (args.device && repairer.device) console.error(`Using ${repairer.device}`);
    const deliver = deliverer(programs, args, { fine: 'compiles as it is', failed: 'found no repair for' });
    for (const [link, group] of groupBy(programs, ({ source }) => isOversize(source) || hasMain(tokenize(source)))) {
      const repair = async (compiler: Compiler, program: Program): Promise<void> => {
        const prediction = await predict(repairer, compiler, program, top);
        if (!link && prediction.status !== 'error')
          console.error(printable(`${program.id}: has no main, so it is compiled and not linked`));
        deliver(program, prediction);
      };
      await withCompiler(
        (compiler) => compiler.map(group, (program) => repair(compiler, program), repairer.concurrency),
        { cc, cflags, link },
      );
    }
  },
};
