import type { Target } from '../model/input.js';
import { END } from '../tokenize/abstraction.js';

export interface Hypothesis extends Target {
  /** Minus the log of its chance so far. */
  cost: number;
}

/** For each unfinished edit, the chance of each symbol coming next. */
export type NextSymbols = (edits: readonly Target[]) => ArrayLike<number>[];

/** Edits less likely than this, about one in a million, are not worth a step of the decoder. */
const MAX_COST = 14;

const cheapest = (hypotheses: Hypothesis[], count: number): Hypothesis[] =>
  hypotheses.sort((a, b) => a.cost - b.cost).slice(0, count);

/** The `width` likeliest edits that grow from the given spans, best first. The whole beam takes each step as one batch. */
export function beamSearch(spans: Hypothesis[], next: NextSymbols, width: number, maxInsert: number): Hypothesis[] {
  let beam = cheapest([...spans], width);
  const finished = new Set<Hypothesis>();
  for (let live = beam; live.length > 0; live = beam.filter((hypothesis) => !finished.has(hypothesis))) {
    const grown = next(live).flatMap((chances, i) => {
      const { symbols, cost } = live[i];
      const children: Hypothesis[] = [];
      for (let symbol = 0; symbol < (symbols.length < maxInsert ? chances.length : END + 1); symbol++) {
        const child = cost - Math.log(chances[symbol]);
        if (child > cost + MAX_COST) continue;
        children.push({ ...live[i], symbols: symbol === END ? symbols : [...symbols, symbol], cost: child });
        if (symbol === END) finished.add(children.at(-1)!);
      }
      return children;
    });
    beam = cheapest([...beam.filter((hypothesis) => finished.has(hypothesis)), ...grown], width);
  }
  return beam;
}
