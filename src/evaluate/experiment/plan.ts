/** What an experiment's config means: which runs there are, and the cells that make them. */
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { assignFolds, foldsOf, GROUPINGS } from '../../corpus/folds.js';
import { corpusHash, readCorpus, type Program } from '../../corpus/read.js';
import { testPrograms } from '../../corpus/split.js';
import { TutorfixError } from '../../errors.js';
import { BACKENDS, llmSchema, type Backend, type BackendOptions } from '../../infer/backends.js';
import { backendOf, configure, PRESET_NAMES, PRESETS, type Config } from '../../model/config.js';
import { check } from '../../schema.js';

const count = z.int().positive();
const distinct = z
  .array(z.int())
  .min(1)
  .refine((list) => new Set(list).size === list.length, 'a number stands twice');

const systemSchema = z.strictObject({
  preset: z.enum(PRESET_NAMES).optional(),
  config: z.record(z.string(), z.unknown()).optional(),
  seeds: distinct.optional(),
  backend: z.enum(BACKENDS).optional(),
  checkpoint: z.string().optional(),
  llm: llmSchema.optional(),
});

const experimentSchema = z.strictObject({
  corpus: z.string(),
  out: z.string().default('.'),
  split: z.strictObject({ folds: z.int().min(2).default(5), by: z.enum(GROUPINGS).optional() }).optional(),
  folds: distinct.optional(),
  seeds: distinct.optional(),
  sample: count.optional(),
  jobs: count.default(1),
  examples: z.string().optional(),
  slurm: z.record(z.string().regex(/^[a-z][a-z-]*$/), z.union([z.string(), z.number(), z.literal(true)])).default({}),
  systems: z.record(z.string(), systemSchema).refine((systems) => Object.keys(systems).length > 0, 'name at least one'),
});

export type SystemSpec = z.input<typeof systemSchema>;
export type ExperimentSpec = z.input<typeof experimentSchema>;

/** One system with one seed, over all the folds. `config` is there if each fold trains a model. */
export interface PlannedRun extends BackendOptions {
  name: string;
  folder: string;
  backend: Backend;
  config?: Config;
}

/** A plan is plain data with absolute paths, so that any process or node can carry out a part of it. */
export interface Plan extends Pick<
  z.output<typeof experimentSchema>,
  'corpus' | 'out' | 'split' | 'sample' | 'jobs' | 'slurm'
> {
  corpusHash: string;
  examples: string;
  /** null stands for the corpus's own test part. */
  folds: (number | null)[];
  runs: PlannedRun[];
}

export interface Cell {
  run: PlannedRun;
  fold: number | null;
  folder: string;
}

const SYSTEM_NAME = /^(?!examples$|logs$|report\.|plan\.)[\w][\w.+-]*$/;

function runsOf(
  name: string,
  system: z.output<typeof systemSchema>,
  plan: Pick<Plan, 'out' | 'folds'>,
  base: string,
  seeds?: number[],
): PlannedRun[] {
  const where = `systems.${name}`;
  const refuse = (reason: string): never => {
    throw new TutorfixError(`${where}: ${reason}`);
  };
  if (!SYSTEM_NAME.test(name)) refuse('choose a name of letters, digits, dots and dashes, other than examples or logs');
  const folder = join(plan.out, name);
  const { preset, checkpoint, llm, backend = llm ? 'llm' : 'neural' } = system;
  const needsModel = backend === 'neural' || backend === 'deepfix';
  if (needsModel && checkpoint === undefined) {
    const config = configure(
      PRESETS[preset ?? (backend === 'deepfix' ? backend : 'fast')],
      system.config,
      `${where}.config`,
    );
    if (system.backend && system.backend !== backendOf(config))
      refuse(`that preset is for the back end ${backendOf(config)}`);
    return (system.seeds ?? seeds ?? [config.seed]).map((seed) => ({
      name,
      folder: join(folder, `seed-${seed}`),
      backend: backendOf(config),
      config: { ...config, seed },
    }));
  }
  if (preset || system.config || system.seeds) refuse('it trains nothing, so it takes no preset, config or seeds');
  if ((backend === 'llm') !== (llm !== undefined)) refuse('the back end llm and the settings under `llm` go together');
  if ((needsModel || llm?.neighbours) && plan.folds.length > 1 && !checkpoint?.includes('{fold}')) {
    refuse('one checkpoint has seen some of the folds; name one for each, with {fold} in its path');
  }
  const cache = llm?.cache && resolve(base, llm.cache);
  return [
    { name, folder, backend, checkpoint: checkpoint && resolve(base, checkpoint), llm: llm && { ...llm, cache } },
  ];
}

function readInFolds({ corpus, split }: Pick<Plan, 'corpus' | 'split'>): Program[] {
  const programs = readCorpus(corpus);
  return split ? assignFolds(programs, split.folds, split.by) : programs;
}

/** The corpus in the plan's folds. */
export function programsOf(plan: Plan): Program[] {
  const programs = readInFolds(plan);
  if (corpusHash(programs) !== plan.corpusHash)
    throw new TutorfixError(`${plan.corpus} changed while the experiment ran`);
  return programs;
}

/** Checks a config. Its paths count from `base`, and `where` names it in an error. */
export function makePlan(spec: unknown, base: string, where = 'experiment'): Plan {
  const { systems, seeds, ...settings } = check(experimentSchema, spec, where);
  const [corpus, out] = [resolve(base, settings.corpus), resolve(base, settings.out)];
  let { split } = settings;
  let programs = readInFolds({ corpus, split });
  if (programs.every(({ fold, split }) => fold === undefined && split !== 'test')) {
    split = { folds: 5 };
    programs = assignFolds(programs, split.folds);
  }
  const present = foldsOf(programs);
  const folds = settings.folds ?? (present.length > 0 ? present : [null]);
  const empty = folds.find((fold) => testPrograms(programs, fold ?? undefined).length === 0);
  if (empty !== undefined)
    throw new TutorfixError(`fold ${empty ?? 'test'} of ${corpus} has no broken program; use fewer folds`);
  return {
    ...settings,
    corpus,
    corpusHash: corpusHash(programs),
    out,
    split,
    folds,
    examples: settings.examples === undefined ? join(out, 'examples') : resolve(base, settings.examples),
    runs: Object.entries(systems).flatMap(([name, system]) => runsOf(name, system, { out, folds }, base, seeds)),
  };
}

/** A system's folds stand together, so that cells side by side seldom make the same examples. */
export function cellsOf({ runs, folds }: Plan): Cell[] {
  return runs.flatMap((run) =>
    folds.map((fold) => ({ run, fold, folder: join(run.folder, fold === null ? 'test' : `fold-${fold}`) })),
  );
}
