import tf = require('@tensorflow/tfjs-core');
import type { Config } from '../model/config.js';
import type { Weights } from '../model/weights.js';

const [BETA1, BETA2, EPSILON] = [0.9, 0.99, 1e-8];

/** The quintic Newton-Schulz coefficients published with Muon (Jordan et al., 2024). */
const NEWTON_SCHULZ = [3.4445, -4.775, 2.0315];
/** Brings an orthogonal update to about the size of Adam's, so that one learning rate serves both. */
const ADAM_RMS = 0.2;

export function flatten(tensors: tf.Tensor[]): tf.Tensor {
  return tf.concat(tensors.map((tensor) => tf.reshape(tensor, [-1])));
}

function learningRateAt(step: number, { learningRate, warmupSteps, schedule, steps }: Config['training']): number {
  const decay = schedule === 'linear' ? 1 - step / steps : 1;
  return learningRate * decay * Math.min(1, (step + 1) / (warmupSteps + 1));
}

/** Brings the singular values of each matrix of [matrices, rows, columns] near to 1. */
export function orthogonalize(matrices: tf.Tensor): tf.Tensor {
  const [a, b, c] = NEWTON_SCHULZ;
  const isTall = matrices.shape[1]! > matrices.shape[2]!;
  let x = tf.div(matrices, tf.add(tf.sqrt(tf.sum(tf.square(matrices), [1, 2], true)), EPSILON));
  for (let round = 0; round < 5; round++) {
    const gram = tf.matMul(x, x, isTall, !isTall);
    const polynomial = tf.add(tf.mul(gram, b), tf.mul(tf.matMul(gram, gram), c));
    x = tf.add(tf.mul(x, a), isTall ? tf.matMul(x, polynomial) : tf.matMul(polynomial, x));
  }
  return x;
}

/** Muon's directions for the matrices of the encoder's and decoder's layers, a batch for each shape. */
function muonDirections(momentum: Weights): Weights {
  const names = Object.keys(momentum).filter((name) => /^\w+\.\d+\./.test(name));
  const directions: Weights = {};
  for (const shape of new Set(names.map((name) => String(momentum[name].shape)))) {
    const group = names.filter((name) => String(momentum[name].shape) === shape);
    const stacked = tf.stack(group.map((name) => momentum[name]));
    const scaled = tf.mul(orthogonalize(stacked), ADAM_RMS * Math.sqrt(Math.max(...stacked.shape.slice(1))));
    tf.unstack(scaled).forEach((direction, i) => (directions[group[i]] = direction));
  }
  return directions;
}

/** One step of AdamW, or of Muon with AdamW for the rest. The gradient and moments hold all the weights end to end. */
export function update(
  weights: Weights,
  moments: Weights,
  gradient: tf.Tensor,
  step: number,
  settings: Config['training'],
): Record<'weights' | 'moments', Weights> {
  const entries = Object.entries(weights);
  const unflatten = (vector: tf.Tensor): Weights => {
    const parts = tf.split(
      vector,
      entries.map(([, tensor]) => tensor.size),
    );
    return Object.fromEntries(entries.map(([name, { shape }], i) => [name, tf.reshape(parts[i], shape)]));
  };
  const blend = (old: tf.Tensor, fresh: tf.Tensor, beta: number): tf.Tensor =>
    tf.add(tf.mul(old, beta), tf.mul(fresh, 1 - beta));

  if (settings.clipNorm !== null) {
    gradient = tf.div(gradient, tf.maximum(1, tf.div(tf.sqrt(tf.sum(tf.square(gradient))), settings.clipNorm)));
  }
  const mean = blend(moments.mean, gradient, BETA1);
  const square = blend(moments.square, tf.square(gradient), BETA2);
  const [meanBias, squareBias] = [BETA1, BETA2].map((beta) => 1 - beta ** (step + 1));
  let direction = tf.div(tf.div(mean, meanBias), tf.add(tf.sqrt(tf.div(square, squareBias)), EPSILON));
  if (settings.optimizer === 'muon') {
    const nesterov = unflatten(blend(mean, gradient, BETA1));
    direction = flatten(Object.values({ ...unflatten(direction), ...muonDirections(nesterov) }));
  }
  const rate = learningRateAt(step, settings);
  const updated = tf.sub(
    tf.mul(flatten(Object.values(weights)), 1 - rate * settings.weightDecay),
    tf.mul(direction, rate),
  );
  return { weights: unflatten(updated), moments: { mean, square } };
}
