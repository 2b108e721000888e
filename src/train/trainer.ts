import * as tf from '@tensorflow/tfjs-core';
import { TutorfixError } from '../errors.js';
import type { Config } from '../model/config.js';
import { nativeUniform } from '../model/native.js';
import { createNetwork, type Dropout } from '../model/network.js';
import type { NamedArrays } from '../model/safetensors.js';
import type { Vocabulary } from '../model/vocabulary.js';
import { initialWeights, toArrays, toTensors, type Weights } from '../model/weights.js';
import { seeded } from '../random.js';
import type { Chunk } from './batches.js';
import { chunkLoss } from './loss.js';
import { flatten, update } from './optimizer.js';

/** All that a run needs to go on exactly where it stopped. */
export interface TrainerState {
  step: number;
  weights: NamedArrays;
  /** Adam's running means of the gradient and of its square, over all the weights end to end. */
  moments: NamedArrays;
}

/** A model in training. It needs the native runtime. */
export class Trainer {
  step: number;
  private weights: Weights;
  private moments: Weights;

  constructor(
    private readonly config: Config,
    private readonly vocabulary: Vocabulary,
    state?: Omit<TrainerState, 'moments'> & Partial<TrainerState>,
  ) {
    this.step = state?.step ?? 0;
    this.weights = toTensors(state?.weights ?? initialWeights(config, vocabulary));
    const size = Object.values(this.weights).reduce((sum, tensor) => sum + tensor.size, 0);
    this.moments = state?.moments ? toTensors(state.moments) : { mean: tf.zeros([size]), square: tf.zeros([size]) };
  }

  /** Takes one step, and returns the batch's loss for each example. */
  learn(batch: readonly Chunk[]): number {
    const size = batch.reduce((sum, chunk) => sum + chunk.length, 0);
    const dropout = this.dropout();
    const { loss, weights, moments } = tf.tidy(() => {
      let [loss, gradient]: tf.Tensor[] = [tf.scalar(0), tf.scalar(0)];
      for (const chunk of batch) {
        const before = [loss, gradient];
        [loss, gradient] = tf.tidy(() => {
          const part = this.differentiate(chunk, dropout);
          return [tf.add(loss, part.loss), tf.add(gradient, part.gradient)];
        });
        tf.dispose(before);
      }
      return {
        loss: loss.dataSync()[0] / size,
        ...update(this.weights, this.moments, tf.div(gradient, size), this.step, this.config.training),
      };
    });
    this.dispose();
    [this.weights, this.moments] = [weights, moments];
    this.step++;
    if (!Number.isFinite(loss))
      throw new TutorfixError(`the loss diverged at step ${this.step}; lower training.learningRate`);
    return loss;
  }

  /** The loss for each example, without dropout. */
  measure(chunks: readonly Chunk[]): number {
    const model = createNetwork(this.config, this.vocabulary, this.weights);
    const total = chunks.reduce((sum, chunk) => sum + tf.tidy(() => chunkLoss(model, chunk).dataSync()[0]), 0);
    return total / chunks.flat().length;
  }

  state(): TrainerState {
    return { step: this.step, weights: toArrays(this.weights), moments: toArrays(this.moments) };
  }

  dispose(): void {
    tf.dispose([this.weights, this.moments]);
  }

  private dropout(): Dropout | undefined {
    const rate = this.config.model.dropout;
    if (rate === 0) return;
    const random = seeded(this.config.seed, 'dropout', this.step);
    return (x) => {
      const noise = nativeUniform(x.shape, [Math.floor(random() * 2 ** 31), this.step]);
      return tf.mul(x, tf.div(tf.floor(tf.add(noise, 1 - rate)), 1 - rate));
    };
  }

  private differentiate(chunk: Chunk, dropout?: Dropout): Record<'loss' | 'gradient', tf.Tensor> {
    const tensors = Object.values(this.weights);
    const model = createNetwork(this.config, this.vocabulary, this.weights, dropout);
    const { value, grads } = tf.engine().gradients(() => chunkLoss(model, chunk), tensors);
    // Some weights take no part: the span's scores where GCC chooses the span, and the other of two networks.
    return { loss: value, gradient: flatten(tensors.map((tensor, i) => grads[i] ?? tf.zerosLike(tensor))) };
  }
}
