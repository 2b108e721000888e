import type { CommandModule } from 'yargs';
import { reasonOf } from '../errors.js';
import { withCompiler } from '../judge/compiler.js';
import { loadCheckpoint } from '../model/checkpoint.js';
import { nativePaths } from '../model/native.js';
import { useRuntime } from '../model/runtime.js';
import { findBpeTrainer } from '../model/setup.js';
import { LANGUAGES } from '../tokenize/syntax.js';

interface Check {
  name: string;
  neededFor: 'repair' | 'tutor' | 'training';
  /** Says what is there, or throws what to do. */
  look(): Promise<string> | string;
}

const CHECKS: Check[] = [
  { name: 'GCC', neededFor: 'repair', look: () => withCompiler((compiler) => Promise.resolve(compiler.version)) },
  {
    name: 'Shipped model',
    neededFor: 'repair',
    look: async () => `trained for ${(await loadCheckpoint()).step} steps`,
  },
  {
    name: 'WASM runtime',
    neededFor: 'repair',
    look: () => useRuntime('wasm').then(() => `on Node ${process.version}`),
  },
  ...LANGUAGES.map((language): Check => ({
    name: `Sandbox for ${language}`,
    neededFor: 'tutor',
    look: async () =>
      (await import('../judge/sandbox.js')).withSandbox((sandbox) => sandbox.check(language).then(() => 'bubblewrap')),
  })),
  { name: 'Native runtime', neededFor: 'training', look: () => useRuntime('native').then(() => nativePaths().home) },
  {
    name: 'BPE trainer',
    neededFor: 'training',
    look: findBpeTrainer,
  },
];

export const doctorCommand: CommandModule = {
  command: 'doctor',
  describe: 'Say what is installed, and what to do about the rest',
  handler: async () => {
    for (const { name, neededFor, look } of CHECKS) {
      try {
        console.log(`ok       ${name}: ${await look()}`);
      } catch (error) {
        console.log(`missing  ${name}, needed for ${neededFor}: ${reasonOf(error)}`);
        if (neededFor === 'repair') process.exitCode = 2;
      }
    }
  },
};
