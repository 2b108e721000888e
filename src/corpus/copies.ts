import { isOversize } from '../judge/limits.js';
import { overlapAllowance, overlapsAbove } from '../tokenize/distance.js';
import { textsOf, tokenize } from '../tokenize/tokens.js';
import type { Program } from './read.js';

const BUCKETS = 64;
/** The Transformer paper's filter (section 4.1). */
const DUPLICATE_OVERLAP = 0.95;

interface Profile {
  tokens: number[];
  counts: Int32Array;
}

/** A growing set of texts, which tells whether another overlaps one of them by more than a share of the tokens. */
export class CopyDetector {
  private readonly ids = new Map<string, number>();
  private readonly byLength: Profile[][] = [];

  constructor(private readonly overlap: number) {}

  add(source: string): void {
    const profile = this.profile(source);
    (this.byLength[profile.tokens.length] ??= []).push(profile);
  }

  has(source: string): boolean {
    if (this.byLength.length === 0) return false;
    const { tokens, counts } = this.profile(source);
    return this.byLength.some((originals, length) => {
      const allowance = overlapAllowance(tokens.length, length, this.overlap);
      if (Math.abs(tokens.length - length) > allowance) return false;
      return originals.some((original) => {
        // The difference in token counts is a cheap lower bound on the distance.
        let left = allowance;
        for (let i = 0; i < BUCKETS && left >= 0; i++) left -= Math.abs(counts[i] - original.counts[i]);
        return left >= 0 && overlapsAbove(tokens, original.tokens, this.overlap);
      });
    });
  }

  private profile(source: string): Profile {
    const { ids } = this;
    const counts = new Int32Array(BUCKETS);
    // A program past the limit is never repaired or trained on, and is not worth the memory.
    const tokens = textsOf(tokenize(isOversize(source) ? '' : source).tokens).map(
      (text) => ids.get(text) ?? ids.set(text, ids.size).size - 1,
    );
    for (const id of tokens) counts[id % BUCKETS]++;
    return { tokens, counts };
  }
}

/** Keeps the first of programs that overlap by more than 95%. A broken program is no duplicate of one that builds. */
export function deduplicate(programs: readonly Program[]): Program[] {
  const kept = [new CopyDetector(DUPLICATE_OVERLAP), new CopyDetector(DUPLICATE_OVERLAP)];
  return programs.filter(({ source, compiles }) => {
    const detector = kept[Number(compiles === true)];
    if (detector.has(source)) return false;
    detector.add(source);
    return true;
  });
}
