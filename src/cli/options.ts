import { GROUPINGS } from '../corpus/folds.js';
import { DEFAULT_FLAGS } from '../judge/toolchain.js';
import { PRESET_NAMES } from '../model/config.js';
import { DEVICES, RUNTIMES } from '../runtime/placement.js';
import { TutorfixError } from '../util/errors.js';

export interface Valued<T> {
  type: T;
  requiresArg: true;
  describe: string;
}

export const text = (describe: string): Valued<'string'> => ({ type: 'string', requiresArg: true, describe });
export const number = (describe: string): Valued<'number'> => ({ type: 'number', requiresArg: true, describe });
export const required = (describe: string): Valued<'string'> & { demandOption: true } => ({
  ...text(describe),
  demandOption: true,
});

export const deviceOption = {
  choices: DEVICES,
  describe: 'auto trains on a GPU if there is one, and repairs on the CPU',
} as const;

export const modelOptions = {
  device: deviceOption,
  checkpoint: text('A trained model, in place of the shipped one'),
  runtime: {
    choices: RUNTIMES,
    default: 'auto',
    describe: 'What runs the model on the CPU; auto is native once set up',
  },
} as const;

export const toolchainOptions = {
  cc: text("The course's compiler: GCC 11 or later (gcc)"),
  cflags: text(`Its flags, in quotes (${DEFAULT_FLAGS})`),
} as const;

export const presetOptions = {
  preset: { choices: PRESET_NAMES, describe: 'The model to train; fast by default' },
  config: text('A YAML file of settings that override the preset'),
} as const;

export const byOption = {
  choices: GROUPINGS,
  describe: 'Programs that share this stay together; problem by default',
} as const;
export const sampleOption = number('Only a fixed sample of this many programs');

export const setOption = {
  ...text('KEY=VALUE: changes one setting, such as search.maxCompiles=1; repeat for several'),
  array: true,
} as const;

export const searchOptions = {
  set: setOption,
  trace: text('A JSON Lines file, to which each step of the search is added'),
  'min-confidence': {
    ...number('From 0 to 1: a repair that is less sure is shown only as a guess'),
    coerce(value: number): number {
      if (value >= 0 && value <= 1) return value;
      throw new TutorfixError('--min-confidence is a number from 0 to 1');
    },
  },
} as const;

export interface SearchArguments {
  set?: string[];
  trace?: string;
  minConfidence?: number;
}

export const cascadeOptions = {
  cascade: { ...text('Back ends to ask in turn, such as neural,llm'), conflicts: 'backend' },
  'unsure-below': {
    ...number("The confidence below which a cascade goes on (the stage's own threshold)"),
    implies: 'cascade',
  },
} as const;
