import { BACKENDS, type Backend } from '../infer/backends.js';
import { RUNTIMES, type Runtime } from '../model/runtime.js';

export interface BackendArguments {
  backend: Backend;
  checkpoint?: string;
  runtime: Runtime;
}

export const backendOptions = {
  backend: { choices: BACKENDS, default: 'neural', describe: 'The system that repairs' },
  checkpoint: { type: 'string', requiresArg: true, describe: 'A trained model, in place of the shipped one' },
  runtime: { choices: RUNTIMES, default: 'auto', describe: 'What runs the model; auto is native once set up' },
} as const;

export const outOption = { type: 'string', demandOption: true, requiresArg: true } as const;
export const foldOption = { type: 'number', requiresArg: true } as const;
