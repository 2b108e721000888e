import { diffArrays } from 'diff';
import { z } from 'zod';
import { mean } from '../collections.js';
import type { Program } from '../corpus/read.js';
import { STATUSES, type Prediction } from '../infer/repairer.js';
import { editDistance } from '../tokenize/distance.js';
import { LINE_END, textsOf, tokenize } from '../tokenize/tokens.js';

const SMALL_DISTANCE = 5;
/** How many answers `exactTop5` looks at. */
export const TOP = 5;

/** The measures that a program either meets or does not. */
export const SHARES = ['compiles', 'small', 'exact', 'exactTop5'] as const;

export interface Share {
  count: number;
  total: number;
  /** From 0 to 1; null where the total is 0. */
  share: number | null;
}

/** `kept` is the mean, over the repairs, of the share of the student's lines that they keep. */
export type Measures = Record<(typeof SHARES)[number], Share> & { kept: number | null };

export const usageSchema = z.object({ inputTokens: z.number(), outputTokens: z.number() });

export const scoreSchema = z.object({
  id: z.string(),
  problem: z.string().optional(),
  fold: z.int().optional(),
  status: z.enum(STATUSES),
  errorKind: z.string().optional(),
  /** Why the program has a prediction but is in no measure. */
  leftOut: z.enum(['alreadyCompiles', 'nearTrain', 'fixDoesNotCompile']).optional(),
  compiles: z.boolean(),
  small: z.boolean().optional(),
  exact: z.boolean().optional(),
  exactTop5: z.boolean().optional(),
  kept: z.number().optional(),
  usage: usageSchema.optional(),
});

/** How a system did on one program, with none of its text. A measure that cannot be taken is absent. */
export type Score = z.infer<typeof scoreSchema>;

export type Exclusion = NonNullable<Score['leftOut']>;

function withinDistance(a: string, b: string, limit: number): boolean {
  return editDistance(textsOf(tokenize(a).tokens), textsOf(tokenize(b).tokens), limit) <= limit;
}

/** The share of the source's lines that stand unchanged in the repair. Blank lines and indents do not count. */
export function keptShare(source: string, repaired: string): number {
  const [before, after] = [source, repaired].map((text) =>
    text
      .split(LINE_END)
      .map((line) => line.trim())
      .filter(Boolean),
  );
  const lost = diffArrays(before, after).reduce((sum, part) => sum + (part.removed ? part.value.length : 0), 0);
  return before.length === 0 ? 1 : 1 - lost / before.length;
}

/** Without the program, only `compiles` can be taken. The status `error` counts as not repaired. */
export function scoreOf(
  { id, status, repaired, alternatives = [], errorKind, usage }: Prediction,
  program?: Program,
): Score {
  const compiles = status === 'repaired';
  if (!program) return { id, status, errorKind, compiles, usage };
  const { source, fixed, problem, fold } = program;
  const repairs = repaired === null ? [] : [repaired, ...alternatives];
  const exactWithin = (top: number): boolean | undefined =>
    fixed === undefined ? undefined : repairs.slice(0, top).some((repair) => withinDistance(fixed, repair, 0));
  return {
    id,
    problem,
    fold,
    status,
    errorKind,
    compiles,
    small: repaired !== null && withinDistance(source, repaired, SMALL_DISTANCE),
    exact: exactWithin(1),
    exactTop5: exactWithin(TOP),
    kept: repaired === null ? undefined : keptShare(source, repaired),
    usage,
  };
}

export function measure(scores: readonly Score[]): Measures {
  const counted = scores.filter((score) => !score.leftOut);
  const shareOf = (name: (typeof SHARES)[number]): Share => {
    const marks = counted.flatMap((score) => score[name] ?? []);
    const count = marks.filter(Boolean).length;
    return { count, total: marks.length, share: marks.length === 0 ? null : count / marks.length };
  };
  const kept = counted.flatMap((score) => score.kept ?? []);
  return {
    compiles: shareOf('compiles'),
    small: shareOf('small'),
    exact: shareOf('exact'),
    exactTop5: shareOf('exactTop5'),
    kept: kept.length === 0 ? null : mean(kept),
  };
}
