import { join } from 'node:path';
import { FILES } from '../model/checkpoint.js';
import { grownWeights } from '../model/grow.js';
import { TrainedOn } from '../model/trained-on.js';
import { corpusHash, writeCorpus, type Program } from '../corpus/read.js';
import { splitCorpus } from '../corpus/split.js';
import { TutorfixError } from '../util/errors.js';
import { withCompiler } from '../judge/compiler.js';
import { gccVersion, type Toolchain } from '../judge/toolchain.js';
import { taskOf, type Config } from '../model/config.js';
import type { LogEntry } from '../model/log.js';
import type { Device } from '../runtime/placement.js';
import { findBpeTrainer } from '../runtime/setup.js';
import type { OnProgress } from '../util/progress.js';
import { isSmallChange } from '../tokenize/distance.js';
import { shardsInBackground } from './background.js';
import { loadBase, type Base } from './base.js';
import { encodeExample, prepareInputs, type Encoded } from './dataset.js';
import { encodeForDeepFix } from './deepfix.js';
import { gatherExamples, makeExamples, takeShards, type Example } from './examples.js';
import { exampleJobs, requireExamples } from './split-examples.js';
import { fit, openTrainingDevice, type Dataset } from './fit.js';
import { startCheckpoint, inCheckpoint, workFile } from './folder.js';

export interface TrainOptions {
  programs: readonly Program[];
  config: Config;
  /** The fold to hold out. */
  fold?: number;
  /** A checkpoint to go on from, with its weights and vocabulary. */
  from?: string;
  /** Some system's answers. The small, sure ones stand in as fixes for the training side's broken programs that have none. */
  repairs?: readonly Answer[];
  /** The checkpoint's folder. A run that stopped there is resumed. */
  out: string;
  /** Where to keep the examples, so that runs on the same corpus, fold and seed make them only once. */
  examples?: string;
  /** How many programs compile at once. The default keeps every core busy. */
  workers?: number;
  toolchain?: Toolchain;
  device?: Device;
  onProgress?: OnProgress;
}

interface Answer {
  id: string;
  repaired: string | null;
  confidence?: number;
}

/** A model learns its own mistakes from a repair that is less sure than this. */
const SURE = 0.9;

function withRepairs(programs: readonly Program[], repairs: readonly Answer[]): Program[] {
  const answers = new Map(
    repairs.flatMap(({ id, repaired, confidence = 1 }) =>
      repaired === null || confidence < SURE ? [] : [[id, repaired]],
    ),
  );
  let taken = 0;
  const paired = programs.map((program) => {
    const fixed = answers.get(program.id);
    if (fixed === undefined || program.fixed !== undefined || !isSmallChange(program.source, fixed)) return program;
    taken++;
    return { ...program, fixed };
  });
  if (taken === 0)
    throw new TutorfixError('--repairs has no small, sure repair of a training program that lacks a fix');
  return paired;
}

/** The steps start once this many corruptions are made, and take the rest in parts of this size. */
const PART_SIZE = 10_000;

/** The vocabulary and the retrieval pool come from the real pairs and the first part. */
async function makeDataset(
  shards: AsyncIterator<Example[]>,
  { train, validation }: Record<'train' | 'validation', Example[]>,
  { config, out, onProgress }: TrainOptions & { onProgress: OnProgress },
  base?: Base,
): Promise<Dataset> {
  const { vocabulary, builder } = await prepareInputs(train, config, out, base);
  const encoder = config.model.architecture === 'recurrent' ? encodeForDeepFix : encodeExample;
  const encode = (example: Example): Encoded | [] => encoder(example, builder, config) ?? [];
  let done = 0;
  const encodeInView = (example: Example): Encoded | [] => {
    onProgress({ stage: 'Retrieving and encoding', done: ++done, total: train.length + validation.length });
    return encode(example);
  };
  const dataset: Dataset = {
    vocabulary,
    train: train.flatMap(encodeInView),
    validation: validation.flatMap(encodeInView),
    nextPart: async () => (await takeShards(shards, PART_SIZE)).flatMap(encode),
  };
  if (dataset.train.length === 0) {
    throw new TutorfixError('no example fits the model; raise edit.maxSpan, edit.maxInsert or input.programTokens');
  }
  return dataset;
}

async function trainLocked(options: TrainOptions): Promise<LogEntry[]> {
  const { programs, config, fold, from, repairs, out, onProgress = () => {} } = options;
  if (taskOf(config) === 'logic') throw new TutorfixError('a model for logic bugs is made by fineTune');
  await openTrainingDevice(config, options.device, onProgress);
  // Now, and not after the examples have been made.
  if (from === undefined) findBpeTrainer();
  const split = splitCorpus(programs, fold, config.data.validationShare);
  const base = from === undefined ? undefined : await loadBase(from, config, split.test);
  if (repairs) split.train = withRepairs(split.train, repairs);
  const gcc = await gccVersion(options.toolchain);
  const compilerOptions = { ...options.toolchain, workers: options.workers };
  const jobs = exampleJobs(split, { config, gcc, cache: options.examples, folder: workFile(out, '.') });
  const validation = await withCompiler((compiler) => {
    startCheckpoint(out, config, {
      corpus: corpusHash(programs),
      fold: fold ?? null,
      gcc,
      base: base?.digest,
      repairs: repairs && corpusHash(split.train),
    });
    (base?.trainedOn ?? new TrainedOn()).writeWith(join(out, FILES.trainedOn), split.train);
    writeCorpus(
      workFile(out, 'validation.jsonl'),
      split.validation.filter((program) => program.compiles !== true),
    );
    return makeExamples(jobs.validation, compiler, onProgress);
  }, compilerOptions);

  return shardsInBackground(jobs.train, compilerOptions, async (shards) => {
    const train = requireExamples(await gatherExamples(jobs.train, shards, onProgress, PART_SIZE));
    const dataset = await makeDataset(shards, { train, validation }, { ...options, onProgress }, base);
    return fit(dataset, { config, out, onProgress, weights: base && grownWeights(base, config, dataset.vocabulary) });
  });
}

/** Trains a model and writes its checkpoint. Stopped and run again, it ends with the same weights. */
export const train = (options: TrainOptions): Promise<LogEntry[]> =>
  inCheckpoint(options.out, () => trainLocked(options));
