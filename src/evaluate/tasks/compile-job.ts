import type { Program } from '../../corpus/read.js';
import { sampleOf, testPrograms } from '../../corpus/split.js';
import { predict, type PredictOptions, type Repairer } from '../../infer/repairer.js';
import { traceFile } from '../../infer/trace.js';
import type { Compiler } from '../../judge/compiler.js';
import { TutorfixError } from '../../util/errors.js';
import { withRanks, type RunPrediction } from '../predictions.js';
import { DEFAULT_TOP, type Job, type RunOptions } from '../job.js';

export interface EvaluateOptions extends RunOptions {
  repairer: Repairer;
  compiler: Compiler;
}

/** `predict` keeps only what builds. This also notes what pass@k and `resolved` need to know of the rest. */
async function predictRanked(
  repairer: Repairer,
  compiler: Compiler,
  program: Program,
  options: PredictOptions,
): Promise<RunPrediction> {
  let candidates: string[] = [];
  let firstError: string | undefined;
  const watched = Object.create(repairer) as Repairer;
  watched.repair = async (...args) => {
    const [{ line, message }] = args[0].diagnostics;
    firstError = `line ${line}: ${message}`;
    const repairs = await repairer.repair(...args);
    candidates = repairs.map(({ source }) => source);
    return repairs;
  };
  const prediction = { ...(await predict(watched, compiler, program, options)), firstError };
  const isPartial = prediction.status === 'unrepaired' && !prediction.alternatives?.length;
  return isPartial ? { ...prediction, partial: candidates[0] } : withRanks(prediction, candidates);
}

export function compileJob({ repairer, compiler, ...options }: EvaluateOptions): Job {
  const programs = sampleOf(testPrograms(options.programs, options.fold), options.sample);
  if (options.programs.length === 0)
    throw new TutorfixError('there is nothing to evaluate: the corpus has no programs');
  if (programs.length === 0)
    throw new TutorfixError('there is nothing to evaluate: every program is marked as compiling');
  const tested = new Set(
    options.problems?.flatMap(({ id, tests }): (string | undefined)[] => (tests.length ? [id] : [])),
  );
  const canTellRight = programs.some(
    ({ fixed, output, problem }) => (fixed ?? output) !== undefined || tested.has(problem),
  );
  const top = options.top ?? (canTellRight ? DEFAULT_TOP : 1);
  const { minConfidence = 0, trace } = options;
  const asked = {
    count: top,
    minConfidence,
    isMeasured: true,
    onTrace: trace === undefined ? undefined : traceFile(trace),
  };
  return {
    ...options,
    task: 'compile',
    programs,
    backend: repairer,
    tools: { gcc: compiler.version },
    judges: { compiler, toolchain: compiler.toolchain, workers: compiler.workers },
    candidates: top,
    atOnce: 4 * compiler.workers,
    predict: (program) => predictRanked(repairer, compiler, program, asked),
  };
}
