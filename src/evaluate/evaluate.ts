import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { corpusHash, type Program } from '../corpus/read.js';
import { sampleOf, testPrograms } from '../corpus/split.js';
import { ProgramError, TutorfixError } from '../errors.js';
import { claimFolder } from '../files.js';
import { predict, type Prediction, type Repairer } from '../infer/repairer.js';
import type { Compiler } from '../judge/compiler.js';
import { toLine, writeJsonLines } from '../lines.js';
import type { OnProgress } from '../progress.js';
import { scoreOf, TOP, type Exclusion } from './measures.js';
import { readPredictionsSoFar } from './predictions.js';
import { currentCommit, readSummary, reopenRun, RUN_FILES, RUN_FORMAT, writeRun, type Summary } from './run.js';

export interface EvaluateOptions {
  programs: readonly Program[];
  fold?: number;
  /** Only this many of the programs: the same ones for every system. */
  sample?: number;
  repairer: Repairer;
  compiler: Compiler;
  /** The run's folder. A run that stopped there is resumed. */
  out: string;
  onProgress?: OnProgress;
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

/** Repairs a corpus's test programs, and writes a run. */
export async function evaluate(options: EvaluateOptions): Promise<Summary> {
  const { fold, repairer, compiler, out, onProgress } = options;
  const programs = sampleOf(testPrograms(options.programs, fold), options.sample);
  if (programs.length === 0)
    throw new TutorfixError('there is nothing to evaluate: every program is marked as compiling');
  const path = join(out, RUN_FILES.predictions);
  if (existsSync(path) && !existsSync(join(out, RUN_FILES.claim))) {
    throw new TutorfixError(`${out} holds predictions that \`evaluate\` did not make; choose a new --out`);
  }
  const identity = { backend: repairer.name, config: repairer.settings, gcc: compiler.version };
  claimFolder(join(out, RUN_FILES.claim), { format: RUN_FORMAT, ...identity, corpus: corpusHash(programs) });

  const earlier = readSummary(out);
  const done = new Map(
    readPredictionsSoFar(path).flatMap((row) => (row.status === 'error' ? [] : [[row.id, row] as const])),
  );
  const left = programs.filter(({ id }) => !done.has(id));
  if (left.length > 0) reopenRun(out);
  writeJsonLines(path, done.values());
  const started = performance.now();
  const repair = async (program: Program): Promise<void> => {
    const prediction = await predict(repairer, compiler, program, program.fixed === undefined ? 1 : TOP);
    appendFileSync(path, toLine(prediction));
    done.set(program.id, prediction);
    onProgress?.({ stage: 'Repairing', done: done.size, total: programs.length });
  };
  await compiler.map(left, repair, repairer.concurrency);
  const pace = left.length > 0 ? Math.round((performance.now() - started) / left.length) : null;

  const predictions = programs.map(({ id }) => done.get(id)!);
  const scores = await compiler.map(programs, async (program) => ({
    ...scoreOf(done.get(program.id)!, program),
    leftOut: await exclusionOf(program, done.get(program.id)!, compiler),
  }));
  const setting = {
    // A retry of a few errors says little of a finished run's pace.
    millisecondsPerProgram: earlier?.outages === 0 ? earlier.millisecondsPerProgram : pace,
    prices: repairer.prices,
    seed: repairer.settings.seed ?? null,
    fold: fold ?? null,
    commit: left.length === 0 && earlier ? earlier.commit : currentCommit(),
    ...identity,
    training: repairer.training ? [{ fold: fold ?? null, ...repairer.training }] : [],
  };
  return writeRun(out, setting, { programs, predictions, scores });
}

/** Fails if an outage left a run unfinished. */
export function checkOutages({ outages }: Summary, out: string): void {
  if (outages === 0) return;
  const { message } = readPredictionsSoFar(join(out, RUN_FILES.predictions)).find(({ outage }) => outage)!;
  throw new TutorfixError(`${outages} of the programs got no answer (${message}); run this again to resume`);
}
