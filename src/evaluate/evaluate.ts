import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { corpusHash, type Program } from '../corpus/read.js';
import { testPrograms } from '../corpus/split.js';
import { ProgramError, TutorfixError } from '../errors.js';
import { claimFolder, writeJson } from '../files.js';
import { predict, type Prediction, type Repairer } from '../infer/repairer.js';
import type { Compiler } from '../judge/compiler.js';
import type { OnProgress } from '../progress.js';
import { measure, TOP, type Measures } from './measures.js';
import { readPredictions, toLine, writePredictions } from './predictions.js';

export const RUN_FORMAT = 1;

export interface EvaluateOptions {
  programs: readonly Program[];
  fold?: number;
  repairer: Repairer;
  compiler: Compiler;
  /** The run's folder. A run that stopped there is resumed. */
  out: string;
  onProgress?: OnProgress;
}

/** Why a program has a prediction but is in no measure. */
type Exclusion = 'alreadyCompiles' | 'nearTrain' | 'fixDoesNotCompile';

export interface Summary {
  format: number;
  backend: string;
  measures: Measures;
  statuses: Partial<Record<Prediction['status'], number>>;
  leftOut: Partial<Record<Exclusion, number>>;
  /** Wall time over the programs that this invocation repaired; null if all were done before. */
  millisecondsPerProgram: number | null;
  config: Record<string, unknown>;
  seed: unknown;
  fold: number | null;
  commit: string | null;
  gcc: string;
  corpusHash: string;
}

/** tutorfix's own commit, where it runs from a checkout. */
function commit(): string | null {
  const cwd = fileURLToPath(new URL('../..', import.meta.url));
  if (!existsSync(join(cwd, '.git'))) return null;
  return (
    spawnSync('git', ['describe', '--always', '--dirty', '--exclude=*', '--abbrev=40'], {
      cwd,
      encoding: 'utf8',
    }).stdout?.trim() || null
  );
}

async function exclusionOf(
  { nearTrain, fixed, folder }: Program,
  { status }: Prediction,
  compiler: Compiler,
): Promise<Exclusion | undefined> {
  if (status === 'unchanged') return 'alreadyCompiles';
  if (nearTrain) return 'nearTrain';
  try {
    return fixed === undefined || (await compiler.compiles(fixed, folder)) ? undefined : 'fixDoesNotCompile';
  } catch (error) {
    if (error instanceof ProgramError) return 'fixDoesNotCompile';
    throw error;
  }
}

function tally<T extends string>(items: (T | undefined)[]): Partial<Record<T, number>> {
  const counts: Partial<Record<T, number>> = {};
  for (const item of items) if (item) counts[item] = (counts[item] ?? 0) + 1;
  return counts;
}

/** Repairs a corpus's test programs, and writes `predictions.jsonl` and `summary.json`. */
export async function evaluate(options: EvaluateOptions): Promise<Summary> {
  const { fold, repairer, compiler, out, onProgress } = options;
  const programs = testPrograms(options.programs, fold);
  if (programs.length === 0)
    throw new TutorfixError('there is nothing to evaluate: every program is marked as compiling');
  const path = join(out, 'predictions.jsonl');
  if (existsSync(path) && !existsSync(join(out, 'run.json'))) {
    throw new TutorfixError(`${out} holds predictions that tutorfix did not make; choose a new --out`);
  }
  const corpus = corpusHash(programs);
  claimFolder(join(out, 'run.json'), {
    format: RUN_FORMAT,
    backend: repairer.name,
    config: repairer.settings,
    corpus,
    gcc: compiler.version,
  });

  const done = new Map(
    readPredictions(path).flatMap((row) => (row.status === 'error' ? [] : [[row.id, row] as const])),
  );
  writePredictions(path, done.values());
  const left = programs.filter(({ id }) => !done.has(id));
  const started = performance.now();
  await compiler.map(left, async (program) => {
    const prediction = await predict(repairer, compiler, program, program.fixed === undefined ? 1 : TOP);
    appendFileSync(path, toLine(prediction));
    done.set(program.id, prediction);
    onProgress?.({ stage: 'Repairing', done: done.size, total: programs.length });
  });
  const elapsed = performance.now() - started;

  const rows = programs.map((program) => ({ program, prediction: done.get(program.id)! }));
  writePredictions(
    path,
    rows.map((row) => row.prediction),
  );
  const exclusions = await compiler.map(rows, (row) => exclusionOf(row.program, row.prediction, compiler));
  const summary: Summary = {
    format: RUN_FORMAT,
    backend: repairer.name,
    measures: measure(rows.filter((_, i) => !exclusions[i])),
    statuses: tally(rows.map((row) => row.prediction.status)),
    leftOut: tally(exclusions),
    millisecondsPerProgram: left.length > 0 ? Math.round(elapsed / left.length) : null,
    config: repairer.settings,
    seed: repairer.settings.seed ?? null,
    fold: fold ?? null,
    commit: commit(),
    gcc: compiler.version,
    corpusHash: corpus,
  };
  writeJson(join(out, 'summary.json'), summary);
  return summary;
}
