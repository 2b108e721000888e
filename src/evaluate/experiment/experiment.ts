import { dirname, resolve } from 'node:path';
import { groupBy } from '../../collections.js';
import { foldsOf, type Grouping } from '../../corpus/folds.js';
import { readCorpus } from '../../corpus/read.js';
import { alone } from '../../lock.js';
import type { OnProgress } from '../../progress.js';
import { readYaml } from '../../yaml.js';
import type { Report } from '../compare/analyse.js';
import { mergeRuns } from '../run.js';
import { checkCell, stagesLeft } from './cell.js';
import { runCells } from './local.js';
import { cellsOf, makePlan, programsOf, type Cell, type Plan } from './plan.js';
import type { ExperimentSpec, SystemSpec } from './spec.js';

/** Reads an experiment's YAML config. */
export function readPlan(path: string): Plan {
  return makePlan(readYaml(path), dirname(resolve(path)), path);
}

/** The cells that are not finished. A cell that was started with other settings is refused before any work. */
export function cellsLeft(plan: Plan): Cell[] {
  const cells = cellsOf(plan);
  for (const cell of cells) checkCell(plan, cell);
  return cells.filter((cell) => stagesLeft(cell).length > 0);
}

/** Joins each system's folds into a run, and compares the systems. */
export async function reportOn(plan: Plan): Promise<Report> {
  const corpus = new Map(programsOf(plan).map((program) => [program.id, program]));
  for (const [run, cells] of groupBy(cellsOf(plan), (cell) => cell.run)) {
    mergeRuns(
      cells.map(({ folder }) => folder),
      corpus,
      run.folder,
    );
  }
  const runs = [...groupBy(plan.runs, ({ name }) => name)].map(([name, seeds]) => {
    const [path, ...otherSeeds] = seeds.map(({ folder }) => folder);
    return { name, path, otherSeeds };
  });
  return (await import('../compare/compare.js')).compare({ runs, out: plan.out });
}

/** Runs on this machine whatever of a plan is not finished, and writes its report. */
export function runExperiment(plan: Plan, onProgress: OnProgress = () => {}): Promise<Report> {
  return alone(plan.out, async () => {
    await runCells(plan, cellsLeft(plan), onProgress);
    return reportOn(plan);
  });
}

export interface CrossvalOptions extends Pick<
  ExperimentSpec,
  'corpus' | 'task' | 'judge' | 'cc' | 'cflags' | 'sample' | 'jobs' | 'device'
> {
  system: SystemSpec;
  out: string;
  /** With neither of these, a corpus that has folds keeps them. */
  folds?: number;
  by?: Grouping;
}

/** An experiment of one system and one seed, whose folder is itself the run over all the folds. */
export function crossvalPlan({ system, folds, by, ...settings }: CrossvalOptions): Plan {
  const keepsFolds = folds === undefined && by === undefined && foldsOf(readCorpus(settings.corpus)).length > 1;
  const name = system.preset ?? system.backend ?? 'default';
  const plan = makePlan(
    { ...settings, split: keepsFolds ? undefined : { folds, by }, systems: { [name]: system } },
    '.',
    'crossval',
  );
  return { ...plan, runs: [{ ...plan.runs[0], folder: plan.out }] };
}
