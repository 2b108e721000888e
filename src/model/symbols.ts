import tf = require('@tensorflow/tfjs-core');
import { slotOf } from './features.js';
import type { Target } from './input.js';
import { gatherRows } from './ops.js';
import type { Vocabulary } from './vocabulary.js';

/** What a decoder reads at each step of each edit: the symbol before. */
export function previousSymbols(edits: readonly Target[], steps: number, { words }: Vocabulary): number[] {
  const start = words.indexOf('[start]');
  return edits.flatMap(({ symbols }) => Array.from({ length: steps }, (_, i) => symbols[i - 1] ?? start));
}

/** [rows / 2, width] The sum of each two rows of a table. */
export function embedPairs(table: tf.Tensor, rows: ArrayLike<number>): tf.Tensor {
  return tf.sum(tf.reshape(gatherRows(table, rows), [rows.length / 2, 2, -1]), 1);
}

/** [symbols, width] Each symbol as its word and its slot, from a table of the words and then the slots. */
export function embedSymbols(table: tf.Tensor, symbols: readonly number[], words: number): tf.Tensor {
  return embedPairs(
    table,
    symbols.flatMap((symbol) => [symbol < words ? symbol : 0, words + slotOf(symbol, words)]),
  );
}
