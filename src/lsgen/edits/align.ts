import { commonLength } from '../../tokenize/lines.js';
import type { Statement, Word } from '../../tokenize/outline.js';
import { textsOf } from '../../tokenize/tokens.js';

/** A statement of the student's beside the other program's that does its job. */
export type Match = [ours: Statement, theirs: Statement];

/** Two statements that share less than this are different ones, and not one changed. */
const MIN_SHARED = 0.5;
/** In tokens: what it is worth to keep a statement as it is. */
const UNCHANGED_BONUS = 3;
/** A loop stands for a branch only if much else agrees. */
const OTHER_KIND_PENALTY = 10;

const isLoop = (keyword: string): boolean => keyword === 'for' || keyword === 'while';

/** Lines up two runs of statements so that they share the most tokens, their bodies' included. */
export function aligner(
  spell: (word: Word) => string,
): (ours: readonly Statement[], theirs: readonly Statement[]) => Match[] {
  const texts = new Map<Statement, string[]>();
  const textOf = (statement: Statement, make: (head: Word[]) => string[]): string[] =>
    texts.get(statement) ?? texts.set(statement, make(statement.head)).get(statement)!;
  const scores = new Map<Statement, Map<Statement, number>>();

  const score = (ours: Statement, theirs: Statement): number => {
    if (!ours.body !== !theirs.body || ours.type.startsWith('do_') !== theirs.type.startsWith('do_')) return 0;
    const [a, b] = [textOf(ours, textsOf), textOf(theirs, (head) => head.map(spell))];
    const shared = commonLength(a, b);
    const isSame = shared === a.length && shared === b.length;
    const own = shared + (isSame ? UNCHANGED_BONUS : 0) + Number(a[0] === b[0]);
    if (ours.body) {
      const penalty = isLoop(a[0]) === isLoop(b[0]) ? 0 : OTHER_KIND_PENALTY;
      return own - penalty + table(ours.body.statements, theirs.body!.statements)[0][0];
    }
    return a[0] === b[0] || 2 * shared > MIN_SHARED * (a.length + b.length) + 2 ? own : 0;
  };
  const scoreOnce = (ours: Statement, theirs: Statement): number => {
    const row = scores.get(ours) ?? scores.set(ours, new Map()).get(ours)!;
    return row.get(theirs) ?? row.set(theirs, score(ours, theirs)).get(theirs)!;
  };

  /** The best score of each pair of tails. */
  const table = (ours: readonly Statement[], theirs: readonly Statement[]): number[][] => {
    const best = Array.from({ length: ours.length + 1 }, () => Array<number>(theirs.length + 1).fill(0));
    for (let i = ours.length - 1; i >= 0; i--) {
      for (let j = theirs.length - 1; j >= 0; j--) {
        best[i][j] = Math.max(best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + scoreOnce(ours[i], theirs[j]));
      }
    }
    return best;
  };

  return (ours, theirs) => {
    const best = table(ours, theirs);
    const matches: Match[] = [];
    for (let [i, j] = [0, 0]; i < ours.length && j < theirs.length;) {
      const gain = scoreOnce(ours[i], theirs[j]);
      if (gain > 0 && best[i][j] === best[i + 1][j + 1] + gain) matches.push([ours[i++], theirs[j++]]);
      else if (best[i][j] === best[i + 1][j]) i++;
      else j++;
    }
    return matches;
  };
}
