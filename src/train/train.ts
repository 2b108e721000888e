import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { corpusHash, writeCorpus, type Program } from '../corpus/read.js';
import { splitCorpus, type Split } from '../corpus/split.js';
import { reasonOf, TutorfixError } from '../errors.js';
import { claimFolder, sha256, writeJson } from '../files.js';
import { withCompiler, type Compiler } from '../judge/compiler.js';
import { CHECKPOINT_FORMAT, FILES, writeConfig, writeWeights } from '../model/checkpoint.js';
import type { Config } from '../model/config.js';
import { LOG_FILE, type LogEntry, type TrainingLog } from '../model/log.js';
import { summaryWriter, type SummaryWriter } from '../model/native.js';
import { useRuntime } from '../model/runtime.js';
import { readTensors, writeTensors } from '../model/safetensors.js';
import { findBpeTrainer } from '../model/setup.js';
import type { Vocabulary } from '../model/vocabulary.js';
import type { OnProgress } from '../progress.js';
import { batches, chunksOf } from './batches.js';
import { encodeExample, prepareInputs, type Encoded } from './dataset.js';
import { encodeForDeepFix } from './deepfix.js';
import { makeExamples, type Example } from './examples.js';
import { Trainer, type TrainerState } from './trainer.js';

export interface TrainOptions {
  programs: readonly Program[];
  config: Config;
  /** The fold to hold out. */
  fold?: number;
  /** The checkpoint's folder. A run that stopped there is resumed. */
  out: string;
  /** Where to keep the examples, so that runs on the same corpus, fold and seed make them only once. */
  examples?: string;
  /** How many programs compile at once. The default is one a core. */
  workers?: number;
  onProgress?: OnProgress;
}

interface Dataset {
  vocabulary: Vocabulary;
  train: Encoded[];
  validation: Encoded[];
}

const MAX_VALIDATION_CORRUPTIONS = 1000;

function readState(path: string): { state?: TrainerState; log: LogEntry[]; seconds: number } {
  if (!existsSync(path)) return { log: [], seconds: 0 };
  try {
    const { arrays, metadata } = readTensors(path);
    const { mean, square, ...weights } = arrays;
    return {
      state: { step: Number(metadata.step), weights, moments: { mean, square } },
      log: JSON.parse(metadata.log) as LogEntry[],
      seconds: Number(metadata.seconds),
    };
  } catch (error) {
    throw new TutorfixError(`cannot resume: ${reasonOf(error)}; delete that file to train from the first step`);
  }
}

async function makeDataset(
  split: Split,
  compiler: Compiler,
  { config, out, examples, onProgress }: Required<Pick<TrainOptions, 'config' | 'out' | 'examples' | 'onProgress'>>,
): Promise<Dataset> {
  const job = { seed: config.seed, compiler, folder: examples, onProgress };
  const { corruptions, validationShare } = config.data;
  const train = await makeExamples({ ...job, name: 'training', programs: split.train, corruptions });
  if (train.length === 0) {
    throw new TutorfixError(
      'the corpus gave no examples; training needs C programs that compile, or pairs with `fixed`',
    );
  }
  const validation = await makeExamples({
    ...job,
    name: 'validation',
    programs: split.validation,
    corruptions: Math.min(MAX_VALIDATION_CORRUPTIONS, Math.ceil(corruptions * validationShare)),
  });

  const { vocabulary, builder } = await prepareInputs(train, config, out);
  let done = 0;
  const encode = (example: Example): Encoded | [] => {
    onProgress({ stage: 'Retrieving and encoding', done: ++done, total: train.length + validation.length });
    const encoder = config.model.architecture === 'recurrent' ? encodeForDeepFix : encodeExample;
    return encoder(example, builder, config) ?? [];
  };
  const dataset = { vocabulary, train: train.flatMap(encode), validation: validation.flatMap(encode) };
  if (dataset.train.length === 0) {
    throw new TutorfixError('no example fits the model; raise edit.maxSpan, edit.maxInsert or input.programTokens');
  }
  return dataset;
}

/** Writes the losses of the steps since the last save, and the validation losses, for TensorBoard. */
function chart(board: SummaryWriter, losses: number[], { step, validationLoss, realValidationLoss }: LogEntry): void {
  losses.forEach((loss, i) => board.scalar('loss/training', loss, step - losses.length + i + 1));
  if (validationLoss !== undefined) board.scalar('loss/validation', validationLoss, step);
  if (realValidationLoss !== undefined) board.scalar('loss/real-validation', realValidationLoss, step);
  board.flush();
}

/** Trains a model and writes its checkpoint. Stopped and run again, it ends with the same weights. */
export async function train(options: TrainOptions): Promise<LogEntry[]> {
  const { programs, config, fold, out, onProgress = () => {} } = options;
  const work = (name: string): string => join(out, 'training', name);
  if (existsSync(join(out, FILES.config)) && !existsSync(work('run.json'))) {
    throw new TutorfixError(`${out} already has a ${FILES.config}, which training would overwrite; choose a new --out`);
  }
  await useRuntime('native', 'training');
  // Now, and not after the examples have been made.
  findBpeTrainer();
  const split = splitCorpus(programs, fold, config.data.validationShare);
  const dataset = await withCompiler(
    (compiler) => {
      const origin = {
        format: CHECKPOINT_FORMAT,
        corpus: corpusHash(programs),
        fold: fold ?? null,
        gcc: compiler.version,
      };
      claimFolder(work('run.json'), { ...origin, config: { ...config, search: undefined } });
      const key = sha256(JSON.stringify([origin, config.seed, config.data.corruptions, config.data.validationShare]));
      const examples = options.examples === undefined ? work('.') : join(options.examples, key.slice(0, 16));
      writeConfig(out, config);
      writeCorpus(
        work('validation.jsonl'),
        split.validation.filter((program) => program.compiles !== true),
      );
      return makeDataset(split, compiler, { config, out, examples, onProgress });
    },
    { workers: options.workers },
  );

  const { steps, saveEvery, chunkTokens } = config.training;
  const { state, log, ...earlier } = readState(work('state.safetensors'));
  const started = performance.now();
  let { seconds } = earlier;
  const board = summaryWriter(join(out, 'tensorboard'));
  const trainer = new Trainer(config, dataset.vocabulary, state);
  const validate = (real: boolean): number | undefined => {
    const examples = dataset.validation.filter((example) => example.real === real);
    return examples.length > 0 ? trainer.measure(chunksOf(examples, chunkTokens, Infinity)) : undefined;
  };
  const publish = ({ weights, step }: TrainerState): void => {
    writeWeights(out, weights, step);
    writeJson(join(out, LOG_FILE), { examples: dataset.train.length, seconds, log } satisfies TrainingLog);
  };
  try {
    if (state) publish(state);
    const order = batches(dataset.train, config);
    for (let step = 0; step < trainer.step; step++) order.next();
    let losses: number[] = [];
    while (trainer.step < steps) {
      losses.push(trainer.learn(order.next().value));
      const loss = losses.reduce((sum, value) => sum + value) / losses.length;
      if (trainer.step % saveEvery === 0 || trainer.step === steps) {
        log.push({ step: trainer.step, loss, validationLoss: validate(false), realValidationLoss: validate(true) });
        seconds = Math.round(earlier.seconds + (performance.now() - started) / 1000);
        chart(board, losses, log.at(-1)!);
        losses = [];
        const now = trainer.state();
        const metadata = { step: String(now.step), seconds: String(seconds), log: JSON.stringify(log) };
        writeTensors(work('state.safetensors'), { arrays: { ...now.weights, ...now.moments }, metadata });
        publish(now);
      }
      const note = `loss ${loss.toFixed(3)}, validation ${log.at(-1)?.validationLoss?.toFixed(3) ?? 'to come'}`;
      onProgress({ stage: 'Training', done: trainer.step, total: steps, note });
      await setImmediate();
    }
    return log;
  } finally {
    trainer.dispose();
  }
}
