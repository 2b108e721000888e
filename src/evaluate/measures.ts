import { diffArrays } from 'diff';
import type { Program } from '../corpus/read.js';
import type { Prediction } from '../infer/repairer.js';
import { editDistance } from '../tokenize/distance.js';
import { LINE_END, textsOf, tokenize } from '../tokenize/tokens.js';

const SMALL_DISTANCE = 5;
/** How many answers `exactTop5` looks at. */
export const TOP = 5;

export interface Share {
  count: number;
  total: number;
  /** From 0 to 1; null where the total is 0. */
  share: number | null;
}

export interface Measures {
  compiles: Share;
  small: Share;
  /** Of the programs that come with the student's own fix. */
  exact: Share;
  exactTop5: Share;
  /** The mean, over the repairs, of the share of the student's lines that they keep. */
  kept: number | null;
}

export interface Scored {
  program: Program;
  prediction: Prediction;
}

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

function shareOf(rows: readonly Scored[], holds: (program: Program, repairs: string[]) => boolean): Share {
  const count = rows.filter(
    ({ program, prediction: { repaired, alternatives = [] } }) =>
      repaired !== null && holds(program, [repaired, ...alternatives]),
  ).length;
  return { count, total: rows.length, share: rows.length === 0 ? null : count / rows.length };
}

/** Every program given counts, so one with the status `error` counts as not repaired. */
export function measure(rows: readonly Scored[]): Measures {
  const paired = rows.filter(({ program }) => program.fixed !== undefined);
  const exactWithin = (top: number): Share =>
    shareOf(paired, ({ fixed }, repairs) => repairs.slice(0, top).some((repair) => withinDistance(fixed!, repair, 0)));
  const kept = rows.flatMap(({ program, prediction: { repaired } }) =>
    repaired === null ? [] : keptShare(program.source, repaired),
  );
  return {
    compiles: shareOf(rows, () => true),
    small: shareOf(rows, ({ source }, [repair]) => withinDistance(source, repair, SMALL_DISTANCE)),
    exact: exactWithin(1),
    exactTop5: exactWithin(TOP),
    kept: kept.length === 0 ? null : kept.reduce((sum, share) => sum + share) / kept.length,
  };
}
