/** One system, seed and fold: a model, if the system trains one, and a run. */
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { claimFolder } from '../../files.js';
import { openRepairer } from '../../infer/backends.js';
import { withCompiler } from '../../judge/compiler.js';
import { FILES } from '../../model/checkpoint.js';
import { readTrainingLog } from '../../model/log.js';
import type { OnProgress } from '../../progress.js';
import { checkOutages, evaluate } from '../evaluate.js';
import { isFinished, RUN_FORMAT } from '../run.js';
import { programsOf, type Cell, type Plan } from './plan.js';

/** Each has a process of its own, since TensorFlow is tuned for one or the other when it loads. */
export type Stage = 'train' | 'evaluate';

const CLAIM = 'cell.json';

const modelFolder = ({ folder }: Cell): string => join(folder, 'model');

/** Refuses a cell that was started, or finished, as something else. A cell not yet started is left free. */
export function checkCell(plan: Plan, cell: Cell): void {
  if (existsSync(join(cell.folder, CLAIM))) claim(plan, cell);
}

function claim(plan: Plan, { run: { backend, config, checkpoint, llm }, folder }: Cell): void {
  claimFolder(join(folder, CLAIM), {
    format: RUN_FORMAT,
    corpus: plan.corpusHash,
    sample: plan.sample ?? null,
    backend,
    config: config ?? null,
    checkpoint: checkpoint === undefined ? null : relative(plan.out, checkpoint),
    llm: llm ? { ...llm, concurrency: undefined, retries: undefined, cache: undefined } : null,
  });
}

export function stagesLeft(cell: Cell): Stage[] {
  if (isFinished(cell.folder)) return [];
  const steps = cell.run.config?.training.steps;
  const hasWeights = existsSync(join(modelFolder(cell), FILES.weights));
  const isTrained = hasWeights && readTrainingLog(modelFolder(cell))?.log.at(-1)?.step === steps;
  return steps === undefined || isTrained ? ['evaluate'] : ['train', 'evaluate'];
}

export async function runStage(
  plan: Plan,
  cell: Cell,
  stage: Stage,
  workers: number,
  onProgress: OnProgress,
): Promise<void> {
  claim(plan, cell);
  const { backend, config, llm } = cell.run;
  const common = { programs: programsOf(plan), fold: cell.fold ?? undefined, onProgress };
  if (stage === 'train') {
    const { train } = await import('../../train/train.js');
    await train({ ...common, config: config!, out: modelFolder(cell), examples: plan.examples, workers });
    return;
  }
  const checkpoint = config ? modelFolder(cell) : cell.run.checkpoint?.replaceAll('{fold}', String(cell.fold));
  const repairer = await openRepairer(backend, { checkpoint, llm });
  const summary = await withCompiler(
    (compiler) => evaluate({ ...common, sample: plan.sample, repairer, compiler, out: cell.folder }),
    { workers },
  );
  checkOutages(summary, cell.folder);
}
