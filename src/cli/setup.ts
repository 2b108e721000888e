import type { CommandModule } from 'yargs';
import { nativePaths } from '../model/native.js';
import { useRuntime } from '../model/runtime.js';
import { setUpNative } from '../model/setup.js';

export const setupCommand: CommandModule<object, { prefix?: string }> = {
  command: 'setup',
  describe: 'Build the native runtime, which training needs',
  builder: (yargs) =>
    yargs.option('prefix', {
      type: 'string',
      requiresArg: true,
      describe: "A folder with libtensorflow's include/ and lib/, in place of conda-forge's",
    }),
  handler: async ({ prefix }) => {
    setUpNative(prefix, console.error);
    await useRuntime('native');
    console.error(`The native runtime is ready in ${nativePaths().home}`);
  },
};
