import type { CommandModule } from 'yargs';
import { readCorpus } from '../corpus/read.js';
import { toolchainFrom, type Toolchain } from '../judge/toolchain.js';
import { number, required, text, toolchainOptions } from './options.js';
import { withProgress } from './output.js';

interface Arguments extends Toolchain {
  corpus: string[];
  from?: string;
  fold?: number;
  out: string;
}

export const adaptCommand: CommandModule<object, Arguments> = {
  command: 'adapt',
  describe: "Give a model a course's own fixes, without training",
  builder: (yargs) =>
    yargs
      .option('corpus', { ...required('A corpus with `fixed` programs; repeat for several'), array: true })
      .options(toolchainOptions)
      .option('from', text('The checkpoint to copy, in place of the shipped one'))
      .option('fold', number('The fold to hold out'))
      .option('out', required("The new checkpoint's folder")),
  handler: async ({ corpus, from, fold, out, cc, cflags }) => {
    const toolchain = toolchainFrom({ cc, cflags });
    const { adapt } = await import('../train/adapt.js');
    const programs = corpus.flatMap(readCorpus);
    const count = await withProgress((onProgress) => adapt({ programs, from, fold, out, toolchain, onProgress }));
    console.error(`Wrote ${out}, with ${count} more fixes`);
  },
};
