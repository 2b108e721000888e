/** The options that say which system `evaluate` and `crossval` measure, and how. */
import {
  proposesByLlm,
  SYSTEM_BACKENDS,
  type AnyBackend,
  type Environment,
  type StageSpec,
  type SystemSpec,
} from '../evaluate/system-spec.js';
import { TASK_NAMES } from '../evaluate/task-name.js';
import { toolchainFrom, type Toolchain } from '../judge/toolchain.js';
import { settingsFrom } from '../model/config.js';
import { TutorfixError } from '../util/errors.js';
import { commandFrom, commandOptions, type CommandArguments } from './command-options.js';
import { llmFrom, llmOptions, retryOptions, type LlmArguments } from './llm-options.js';
import { cascadeOptions, number, searchOptions, text, toolchainOptions, type SearchArguments } from './options.js';
import { tutorFrom, tutorOptions, type TutorArguments } from './tutor-options.js';

const { group } = tutorOptions.method;

export const taskOption = {
  choices: TASK_NAMES,
  describe: 'The kind of bug; by default logic if the corpus has tests',
} as const;

export const systemOptions = {
  backend: {
    choices: SYSTEM_BACKENDS,
    describe: 'The system; by default transfer for logic bugs, and neural otherwise',
  },
  ...cascadeOptions,
  module: text('A JavaScript file that exports a back end'),
  task: taskOption,
  set: searchOptions.set,
  'min-confidence': searchOptions['min-confidence'],
  top: number('Candidates to ask for, for pass@k (5 where there are fixes or tests)'),
  'hold-back': number("Hide this share of each problem's tests from the system, to measure `correct` by"),
  measure: { ...text('A JavaScript file that exports a measure; repeat for several'), array: true },
  ...toolchainOptions,
  ...commandOptions,
  ...llmOptions,
  ...retryOptions,
  ...tutorOptions,
  'judge-endpoint': {
    ...text("An LLM's server, to measure descriptions against the corpus's"),
    implies: 'judge-model',
    group,
  },
  'judge-model': { ...text("That model's name"), implies: 'judge-endpoint', group },
} as const;

export interface SystemArguments
  extends
    Omit<LlmArguments, 'backend' | 'set'>,
    Omit<CommandArguments, 'backend'>,
    Omit<SearchArguments, 'trace'>,
    TutorArguments,
    Toolchain,
    Pick<SystemSpec, 'backend' | 'checkpoint' | 'module' | 'unsureBelow'>,
    Pick<Environment, 'task'> {
  cascade?: string;
  top?: number;
  holdBack?: number;
  measure?: string[];
  judgeEndpoint?: string;
  judgeModel?: string;
}

/** Each option goes to the stage that reads it. */
function cascadeFrom(names: readonly string[], all: StageSpec): StageSpec[] {
  const unknown = names.find((name) => !SYSTEM_BACKENDS.includes(name as AnyBackend));
  if (unknown !== undefined || names.length < 2)
    throw new TutorfixError(`--cascade takes two or more of ${SYSTEM_BACKENDS.join(', ')}, with commas between`);
  const { checkpoint, config, llm, tutor, command, timeout, module } = all;
  const keys: Record<string, StageSpec> = {
    transfer: { config },
    neural: { checkpoint, config, llm: proposesByLlm(all) ? llm : undefined },
    deepfix: { checkpoint, config },
    llm: { llm, tutor, checkpoint },
    command: { command, timeout },
    module: { module },
  };
  const stages = names.map((name) => ({
    backend: name as AnyBackend,
    tutor: names.includes('llm') ? undefined : tutor,
    ...keys[name],
  }));
  const stray = (['config', 'checkpoint', 'module'] as const).find(
    (key) => all[key] && !stages.some((stage) => stage[key]),
  );
  if (stray) throw new TutorfixError(`no stage of the cascade takes --${stray === 'config' ? 'set' : stray}`);
  return stages;
}

/** `base` is what `--set` is laid over. */
export async function systemFrom(args: SystemArguments, base?: unknown): Promise<SystemSpec> {
  const { backend, checkpoint, module, unsureBelow, minConfidence } = args;
  const config = await settingsFrom(args.set, base);
  const names: (string | undefined)[] = args.cascade?.split(',').map((name) => name.trim()) ?? [
    backend ?? (args.command && 'command'),
  ];
  const as = (name: string, isUsed = names.includes(name)): { backend?: string } => ({
    backend: isUsed ? name : backend,
  });
  const { command, timeout } = commandFrom({ ...args, ...as('command') });
  const llm = llmFrom({ ...args, ...as('llm', names.includes('llm') || proposesByLlm({ config })) });
  const stage = { backend, checkpoint, config, llm, tutor: tutorFrom(args), command, timeout, module };
  if (args.cascade === undefined) return { ...stage, minConfidence };
  return { cascade: cascadeFrom(names as string[], stage), unsureBelow, minConfidence };
}

export function environmentFrom(args: SystemArguments): Pick<Environment, 'task' | 'judge' | 'toolchain'> {
  const { task, judgeEndpoint: endpoint, judgeModel: model } = args;
  return { task, toolchain: toolchainFrom(args), judge: endpoint && model ? { endpoint, model } : undefined };
}
