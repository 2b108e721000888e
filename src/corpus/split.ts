import { TutorfixError } from '../errors.js';
import { seeded } from '../random.js';
import { overlapAllowance, overlapsAbove } from '../tokenize/distance.js';
import { textsOf, tokenize } from '../tokenize/tokens.js';
import type { Program } from './read.js';

export interface Split {
  train: Program[];
  validation: Program[];
  test: Program[];
}

/** The overlap above which a program counts as a copy of a test program. */
const COPY_OVERLAP = 0.9;
const BUCKETS = 64;

function checkFold(programs: readonly Program[], fold: number | undefined): void {
  if (fold === undefined || programs.some((program) => program.fold === fold)) return;
  const folds = [...new Set(programs.flatMap((program) => program.fold ?? []))].sort();
  throw new TutorfixError(
    `no program is in fold ${fold}; ${folds.length ? `the folds are ${folds.join(', ')}` : 'leave out --fold'}`,
  );
}

/** The programs to evaluate on: not those marked as compiling, nor the training part of a corpus with a test part. */
export function testPrograms(programs: readonly Program[], fold?: number): Program[] {
  checkFold(programs, fold);
  const hasTestPart = programs.some((program) => program.split === 'test');
  return programs.filter(
    (program) =>
      program.compiles !== true &&
      (fold === undefined || program.fold === fold) &&
      !(hasTestPart && program.split === 'train'),
  );
}

/** Tells whether a text is a near copy of any of the given ones. */
function copyDetector(originals: readonly string[]): (source: string) => boolean {
  const ids = new Map<string, number>();
  const profile = (source: string): { tokens: number[]; counts: Int32Array } => {
    const counts = new Int32Array(BUCKETS);
    const tokens = textsOf(tokenize(source).tokens).map((text) => ids.get(text) ?? ids.set(text, ids.size).size - 1);
    for (const id of tokens) counts[id % BUCKETS]++;
    return { tokens, counts };
  };
  const profiles = originals.map(profile);
  return (source) => {
    const { tokens, counts } = profile(source);
    return profiles.some((original) => {
      // The difference in token counts is a cheap lower bound on the distance.
      let allowance = overlapAllowance(tokens.length, original.tokens.length, COPY_OVERLAP);
      for (let i = 0; i < BUCKETS && allowance >= 0; i++) allowance -= Math.abs(counts[i] - original.counts[i]);
      return allowance >= 0 && overlapsAbove(tokens, original.tokens, COPY_OVERLAP);
    });
  };
}

/**
 * Holds out a fold and the corpora's own test parts, drops near copies of the held-out broken programs from the rest,
 * and sets a share of that aside for validation, by problem where programs name one.
 */
export function splitCorpus(programs: readonly Program[], fold: number | undefined, validationShare: number): Split {
  checkFold(programs, fold);
  const isTest = (program: Program): boolean =>
    program.split === 'test' || (fold !== undefined && program.fold === fold);
  const test = programs.filter(isTest);
  const isCopy = copyDetector(test.filter((program) => program.compiles !== true).map((program) => program.source));
  const split: Split = { train: [], validation: [], test };
  for (const program of programs) {
    if (isTest(program) || isCopy(program.source) || (program.fixed !== undefined && isCopy(program.fixed))) continue;
    const isValidation = seeded('validation', program.problem ?? program.id)() < validationShare;
    split[isValidation ? 'validation' : 'train'].push(program);
  }
  return split;
}
