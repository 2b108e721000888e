/** LSGen's edit-driven and iterative retrieval, over the pairs of one problem. */

function dot(vector: Float32Array, rows: Float32Array, row = 0): number {
  let total = 0;
  for (let i = 0, at = row * vector.length; i < vector.length; i++) total += vector[i] * rows[at + i];
  return total;
}

export const cosine = (a: Float32Array, b: Float32Array): number => dot(a, b) / (Math.sqrt(dot(a, a) * dot(b, b)) || 1);

/** The indices of the highest scores, best first, among those that `admits` lets in. */
export function topOf(scores: ArrayLike<number>, count: number, admits: (index: number) => boolean): number[] {
  const best: number[] = [];
  for (let i = 0; i < scores.length && count > 0; i++) {
    if ((best.length === count && scores[i] <= scores[best[count - 1]]) || !admits(i)) continue;
    best.splice(best.findLastIndex((other) => scores[other] >= scores[i]) + 1, 0, i);
    best.length = Math.min(best.length, count);
  }
  return best;
}

/** Every vector has length 1, so each score comes from two dot products and no sum of vectors is ever made. */
export class EditIndex {
  private readonly wrong: Float32Array;
  private readonly right: Float32Array;
  /** wrong · right, for each pair. */
  private readonly overlaps: Float32Array;

  constructor(pairs: readonly { wrong: Float32Array; right: Float32Array }[]) {
    const width = pairs[0]?.wrong.length ?? 0;
    [this.wrong, this.right] = [new Float32Array(pairs.length * width), new Float32Array(pairs.length * width)];
    pairs.forEach(({ wrong, right }, i) => {
      this.wrong.set(wrong, i * width);
      this.right.set(right, i * width);
    });
    this.overlaps = Float32Array.from(pairs, ({ wrong, right }) => dot(wrong, right));
  }

  /** The plain cosine between a program and each pair's wrong or accepted side. */
  likeness(program: Float32Array, side: 'wrong' | 'right'): Float32Array {
    return this.overlaps.map((_, i) => dot(program, this[side], i));
  }

  /** Eq. 4-6: the cosine between the program, moved by each pair's edit, and that pair's accepted side. */
  editScores(program: Float32Array): Float32Array {
    return this.overlaps.map((overlap, i) => {
      const [toWrong, toRight] = [dot(program, this.wrong, i), dot(program, this.right, i)];
      return (toRight + 1 - overlap) / (Math.sqrt(3 + 2 * (toRight - toWrong - overlap)) || 1);
    });
  }

  /** Eq. 10-11: how badly the edit of a failed attempt would do for each pair. Eq. 12 adds this to the scores above. */
  deviations(program: Float32Array, failed: Float32Array): Float32Array {
    const edit = failed.map((value, i) => value - program[i]);
    const square = dot(edit, edit);
    return this.overlaps.map((overlap, i) => {
      const length = Math.sqrt(1 + 2 * dot(edit, this.wrong, i) + square) || 1;
      return 1 - (overlap + dot(edit, this.right, i)) / length;
    });
  }
}
