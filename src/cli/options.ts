import { GROUPINGS } from '../corpus/folds.js';
import { TutorfixError } from '../errors.js';
import { type BackendOptions, type LlmOptions } from '../infer/backends.js';
import { DEFAULT_FLAGS } from '../judge/toolchain.js';
import { PROVIDERS } from '../llm/settings.js';
import { PRESET_NAMES } from '../model/config.js';
import { DEVICES, RUNTIMES } from '../model/placement.js';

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

const group = 'For --backend llm:';

export const llmOptions = {
  endpoint: { ...text("The server's URL, such as http://localhost:8080/v1"), group },
  model: { ...text("The model's name there"), group },
  provider: { choices: PROVIDERS, describe: 'The protocol; by default openai, but for api.anthropic.com', group },
  temperature: { ...number('(0, and 0.2 for logic bugs)'), group },
  'max-tokens': { ...number('The longest reply (4096)'), group },
  concurrency: { ...number('Requests at once (4)'), group },
  retries: { ...number('Retries of a failed request (5)'), group },
  cache: { ...text('The folder that keeps the replies'), group },
  'input-price': { ...number('Dollars a million tokens read'), implies: 'output-price', group },
  'output-price': { ...number('Dollars a million tokens written'), implies: 'input-price', group },
} as const;

/** An LLM's options that are for compile errors alone. */
export const retryOptions = {
  neighbours: { type: 'boolean', describe: "Show the model the fixes that the checkpoint's retriever finds", group },
  tries: { ...number('Replies for one program (3)'), group },
} as const;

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

export interface LlmArguments extends Partial<Omit<LlmOptions, 'prices'>> {
  backend?: string;
  inputPrice?: number;
  outputPrice?: number;
}

export type ModelArguments = LlmArguments & Omit<BackendOptions, 'llm'>;

/** The LLM's settings among a command's arguments. With another back end they would be passed over, so are refused. */
export function llmFrom(args: LlmArguments): LlmOptions | undefined {
  const stray = Object.keys({ ...llmOptions, ...retryOptions }).find((name) => name in args);
  if (args.backend !== 'llm') {
    if (stray) throw new TutorfixError(`--${stray} is for --backend llm`);
    return;
  }
  const { endpoint, model, provider, neighbours, tries, temperature, maxTokens, concurrency, retries, cache } = args;
  if (endpoint === undefined || model === undefined) {
    throw new TutorfixError(
      '--backend llm sends programs only to a server that you name; give --endpoint URL and --model NAME',
    );
  }
  const prices = args.inputPrice === undefined ? undefined : { input: args.inputPrice, output: args.outputPrice! };
  return { endpoint, model, provider, neighbours, tries, temperature, maxTokens, concurrency, retries, cache, prices };
}
