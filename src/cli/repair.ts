import { availableParallelism } from 'node:os';
import type { CommandModule } from 'yargs';
import { BACKENDS, type Backend } from '../infer/backends.js';
import { firstSure } from '../infer/cascade.js';
import { openFileRepairer, type FileRepairOptions } from '../infer/repair-file.js';
import type { Prediction, Repairer } from '../infer/repairer.js';
import { traceFile } from '../infer/trace.js';
import type { Toolchain } from '../judge/toolchain.js';
import { settingsFrom } from '../model/config.js';
import { LANGUAGES, type LanguageName } from '../tokenize/language.js';
import { mapAtOnce } from '../util/collections.js';
import { TutorfixError } from '../util/errors.js';
import { commandFrom, commandOptions, type CommandArguments } from './command-options.js';
import { readInputs, takingFiles } from './inputs.js';
import { llmFrom, llmOptions, retryOptions, type ModelArguments } from './llm-options.js';
import {
  cascadeOptions,
  modelOptions,
  number,
  searchOptions,
  text,
  toolchainOptions,
  type SearchArguments,
} from './options.js';
import { deliverer, patchOptions, type Input, type PatchArguments } from './patch.js';

interface Arguments
  extends PatchArguments, Omit<ModelArguments, 'set'>, SearchArguments, Omit<CommandArguments, 'backend'>, Toolchain {
  backend?: Backend;
  cascade?: string;
  unsureBelow?: number;
  top?: number;
  language?: LanguageName;
}

type Stage = FileRepairOptions & { backend: Backend };

/** One back end, or those of a cascade, each with the options that it reads. */
async function stagesFrom(args: Arguments): Promise<Stage[]> {
  const { backend = 'neural', cascade, checkpoint, set } = args;
  if (cascade === undefined)
    return [{ backend, checkpoint, ...commandFrom(args), llm: llmFrom(args), config: await settingsFrom(set) }];
  if (!cascade.split(',').every((name) => BACKENDS.includes(name.trim() as Backend)))
    throw new TutorfixError(`--cascade takes two or more of ${BACKENDS.join(', ')}, with commas between`);
  const { systemFrom } = await import('./system.js');
  return (await systemFrom(args)).cascade as Stage[];
}

export const repairCommand: CommandModule<object, Arguments> = {
  command: 'repair',
  describe: 'Repair C programs that do not compile and Python programs that do not parse, and print a diff',
  builder: (yargs) =>
    takingFiles(yargs, 'repair')
      .option('backend', { choices: BACKENDS, describe: 'The system that repairs (neural)' })
      .options(cascadeOptions)
      .option('top', number('Find up to this many different repairs (1)'))
      .option('language', { choices: LANGUAGES, describe: "In place of what each file's extension says" })
      .options({ ...patchOptions, ...searchOptions, ...toolchainOptions })
      .option('cflags', text("Its flags, in quotes (none, for the compiler's own standard)"))
      .options({ ...modelOptions, ...llmOptions, ...retryOptions, ...commandOptions }),
  handler: async (args) => {
    const { top = 1, language, trace, unsureBelow = 0, minConfidence, cc, cflags, device, runtime } = args;
    if (!Number.isInteger(top) || top < 1) throw new TutorfixError('--top is a whole number, 1 or more');
    if (!(unsureBelow >= 0 && unsureBelow <= 1)) throw new TutorfixError('--unsure-below is a number from 0 to 1');
    const programs = await readInputs(args, language && [language]);
    const deliver = deliverer(programs, args, {
      fine: 'compiles as it is',
      noted: 'has no error to repair',
      failed: 'found no repair for',
    });
    const stages = await stagesFrom(args);
    const shared = { minConfidence, cc, cflags, device, runtime, count: top, isBrief: programs.length <= 2 };
    const onTrace = trace === undefined ? undefined : traceFile(trace);
    const repairers = stages.map((stage) => openFileRepairer({ ...shared, ...stage, onTrace }));
    const repair = (program: Input): Promise<Prediction> => {
      const turns = repairers.map((repairer, i) => ({
        name: stages[i].backend,
        unsureBelow,
        predict: () => repairer.repair({ ...program, language }),
      }));
      return turns.length === 1 ? turns[0].predict() : firstSure(turns);
    };
    try {
      // A back end that the options describe is loaded at once, so that a mistake in them is never passed over.
      const isChosen =
        stages.some(({ backend }) => backend !== 'neural') ||
        runtime !== 'auto' ||
        [device, args.checkpoint, args.set].some(Boolean);
      const backends: Repairer[] = [];
      if (isChosen) for (const repairer of repairers) backends.push(await repairer.backend());
      const used = backends.find((backend) => backend.device);
      if (device && used) console.error(`Using ${used.device}`);
      const atOnce = backends.find(({ concurrency }) => concurrency)?.concurrency ?? 4 * availableParallelism();
      await mapAtOnce(programs, async (program) => deliver(program, await repair(program)), atOnce);
    } finally {
      for (const repairer of repairers) repairer.close();
    }
  },
};
