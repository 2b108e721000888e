import type { CommandModule } from 'yargs';
import { readCorpus } from '../corpus/read.js';
import { configure, PRESETS, type Preset } from '../model/config.js';
import { number, presetOptions, required } from './options.js';
import { withProgress } from './output.js';

interface Arguments {
  corpus: string[];
  preset?: Preset;
  config?: string;
  fold?: number;
  out: string;
}

export const trainCommand: CommandModule<object, Arguments> = {
  command: 'train',
  describe: 'Train a model, or resume training one',
  builder: (yargs) =>
    yargs
      .option('corpus', { ...required('A corpus; repeat for several'), array: true })
      .options(presetOptions)
      .option('fold', number('The fold to hold out'))
      .option('out', required("The checkpoint's folder")),
  handler: async ({ corpus, preset = 'fast', config: file, fold, out }) => {
    const [{ readYaml }, { train }] = await Promise.all([import('../yaml.js'), import('../train/train.js')]);
    const config = configure(PRESETS[preset], file === undefined ? {} : readYaml(file), file);
    const programs = corpus.flatMap(readCorpus);
    await withProgress((onProgress) => train({ programs, config, fold, out, onProgress }));
    console.error(`Wrote ${out}`);
  },
};
