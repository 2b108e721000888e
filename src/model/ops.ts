/** The Transformer's building blocks, with gradients written by hand where tfjs's own pass over the data too often. */
import tf = require('@tensorflow/tfjs-core');

type Tensor = tf.Tensor;

interface Differentiated {
  value: Tensor;
  /** What the backward pass needs. */
  keep: Tensor[];
  backward: (upstream: Tensor, kept: Tensor[]) => Tensor[];
}

export function withGradient(inputs: Tensor[], forward: () => Differentiated): Tensor {
  return tf.customGrad((...args) => {
    const { value, keep, backward } = forward();
    (args.at(-1) as tf.GradSaveFunc)(keep);
    return { value, gradFunc: backward };
  })(...inputs);
}

/** The values of the tensors that a function makes. `tf.tidy` would walk through each number if it returned them. */
export async function compute(make: () => Tensor[]): Promise<Float32Array[]> {
  const tensors = tf.tidy(make);
  try {
    return await Promise.all(tensors.map((tensor) => tensor.data<'float32'>()));
  } finally {
    tf.dispose(tensors);
  }
}

/** [rows, width] → [indices, width] */
export function gatherRows(table: Tensor, indices: ArrayLike<number>): Tensor {
  const ids = tf.tensor1d(Int32Array.from(indices), 'int32');
  const rows = table.shape[0];
  return withGradient([table], () => ({
    value: tf.gather(table, ids),
    keep: [ids],
    backward: (upstream, [kept]) => [tf.unsortedSegmentSum(upstream, kept as tf.Tensor1D, rows)],
  }));
}

/** Scales each row of [rows, width] to a root mean square of 1. The weights that follow supply any gain. */
export function rmsNorm(x: Tensor): Tensor {
  return withGradient([x], () => {
    const scale = tf.rsqrt(tf.add(tf.mean(tf.square(x), 1, true), 1e-5));
    const value = tf.mul(x, scale);
    return {
      value,
      keep: [value, scale],
      backward: (upstream, [y, kept]) => [
        tf.mul(tf.sub(upstream, tf.mul(y, tf.mean(tf.mul(upstream, y), 1, true))), kept),
      ],
    };
  });
}

/** relu(x·up)²·down, for x of [rows, width]. */
export function feedForward(x: Tensor, up: Tensor, down: Tensor): Tensor {
  return withGradient([x, up, down], () => {
    const rectified = tf.relu(tf.matMul(x, up));
    const hidden = tf.square(rectified);
    return {
      value: tf.matMul(hidden, down),
      keep: [x, up, down, rectified, hidden],
      backward: (upstream, [x, up, down, rectified, hidden]) => {
        const inner = tf.mul(tf.matMul(upstream, tf.mul(down, 2), false, true), rectified);
        return [tf.matMul(inner, up, false, true), tf.matMul(x, inner, true), tf.matMul(hidden, upstream, true)];
      },
    };
  });
}

/** softmax(queries·keysᵀ + mask)·values, all of [batch × heads, length, headWidth]. The queries come scaled. */
export function attend(queries: Tensor, keys: Tensor, values: Tensor, mask?: Tensor): Tensor {
  return withGradient([queries, keys, values], () => {
    const scores = tf.matMul(queries, keys, false, true);
    const weights = tf.softmax(mask ? tf.add(scores, mask) : scores);
    const value = tf.matMul(weights, values);
    return {
      value,
      keep: [queries, keys, values, weights, value],
      backward: (upstream, [queries, keys, values, weights, output]) => {
        const expected = tf.sum(tf.mul(upstream, output), 2, true);
        const inner = tf.mul(weights, tf.sub(tf.matMul(upstream, values, false, true), expected));
        return [tf.matMul(inner, keys), tf.matMul(inner, queries, true), tf.matMul(weights, upstream, true)];
      },
    };
  });
}

/** [batch × length, width] → [batch × heads, length, headWidth] */
export function splitHeads(x: Tensor, batch: number, heads: number): Tensor {
  const [length, headWidth] = [x.shape[0] / batch, x.shape[1]! / heads];
  const byHead = tf.transpose(tf.reshape(x, [batch, length, heads, headWidth]), [0, 2, 1, 3]);
  return tf.reshape(byHead, [batch * heads, length, headWidth]);
}

/** [batch × heads, length, headWidth] → [batch × length, width] */
export function joinHeads(x: Tensor, heads: number): Tensor {
  const [, length, headWidth] = x.shape;
  return tf.reshape(tf.transpose(tf.reshape(x, [-1, heads, length, headWidth]), [0, 2, 1, 3]), [-1, heads * headWidth]);
}

/** [rows, columns], filled by a function. */
export function tabulate(rows: number, columns: number, cell: (row: number, column: number) => number): Tensor {
  const values = new Float32Array(rows * columns);
  for (let i = 0; i < values.length; i++) values[i] = cell(Math.floor(i / columns), i % columns);
  return tf.tensor2d(values, [rows, columns]);
}

/** [length, width] The angle of each position, at a wavelength for each pair of columns. */
function angles(length: number, width: number): Tensor {
  const frequencies = tabulate(1, width, (_, column) => 10_000 ** (-(column - (column % 2)) / width));
  return tf.mul(
    tabulate(length, 1, (position) => position),
    frequencies,
  );
}

/** [length, width] Sines in the even columns and cosines in the odd ones. */
export function sinusoids(length: number, width: number): Tensor {
  return tf.sin(
    tf.add(
      angles(length, width),
      tabulate(1, width, (_, column) => ((column % 2) * Math.PI) / 2),
    ),
  );
}

/** Rotary positions: turns each pair of columns of [batch × heads, length, headWidth] by its position's angle. */
export function rotation(length: number, headWidth: number): (x: Tensor) => Tensor {
  const turns = angles(length, headWidth);
  const quarterTurn = tabulate(headWidth, headWidth, (row, column) => (column === (row ^ 1) ? column - row : 0));
  const turn = (x: Tensor, [cosines, sines, quarterTurn]: Tensor[], combine: typeof tf.add): Tensor =>
    combine(
      tf.mul(x, cosines),
      tf.mul(tf.reshape(tf.matMul(tf.reshape(x, [-1, headWidth]), quarterTurn), x.shape), sines),
    );
  const keep = [tf.cos(turns), tf.sin(turns), quarterTurn];
  return (x) =>
    withGradient([x], () => ({
      value: turn(x, keep, tf.add),
      keep,
      backward: (upstream, kept) => [turn(upstream, kept, tf.sub)],
    }));
}
