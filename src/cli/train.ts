import type { CommandModule } from 'yargs';
import { readCorpus } from '../corpus/read.js';
import { reasonOf, TutorfixError } from '../errors.js';
import { readText } from '../files.js';
import { configure, PRESETS, type Config } from '../model/config.js';
import { foldOption, outOption } from './options.js';
import { withProgress } from './output.js';

interface Arguments {
  corpus: string[];
  preset: keyof typeof PRESETS;
  config?: string;
  fold?: number;
  out: string;
}

async function readConfig(preset: Config, path: string): Promise<Config> {
  const { parse } = await import('yaml');
  const text = readText(path);
  try {
    return configure(preset, parse(text) ?? {}, path);
  } catch (error) {
    throw error instanceof TutorfixError ? error : new TutorfixError(`${path} is not YAML: ${reasonOf(error)}`);
  }
}

export const trainCommand: CommandModule<object, Arguments> = {
  command: 'train',
  describe: 'Train a model, or resume training one',
  builder: (yargs) =>
    yargs
      .option('corpus', {
        type: 'string',
        array: true,
        demandOption: true,
        requiresArg: true,
        describe: 'A corpus; repeat for several',
      })
      .option('preset', { choices: Object.keys(PRESETS) as Arguments['preset'][], default: 'fast' as const })
      .option('config', {
        type: 'string',
        requiresArg: true,
        describe: 'A YAML file of settings that override the preset',
      })
      .option('fold', { ...foldOption, describe: 'The fold to hold out' })
      .option('out', { ...outOption, describe: "The checkpoint's folder" }),
  handler: async ({ corpus, preset, config: file, fold, out }) => {
    const config = file === undefined ? PRESETS[preset] : await readConfig(PRESETS[preset], file);
    const programs = corpus.flatMap(readCorpus);
    const { train } = await import('../train/train.js');
    await withProgress((onProgress) => train({ programs, config, fold, out, onProgress }));
    console.error(`Wrote ${out}`);
  },
};
