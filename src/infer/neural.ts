import * as tf from '@tensorflow/tfjs-core';
import { loadCheckpoint } from '../model/checkpoint.js';
import { InputBuilder } from '../model/input.js';
import { useRuntime, type Runtime } from '../model/runtime.js';
import { Transformer } from '../model/transformer.js';
import { toTensors } from '../model/weights.js';
import { loadParser } from '../tokenize/syntax.js';
import { modelProposer } from './propose.js';
import type { Repairer } from './repairer.js';
import { searchRepairs } from './search.js';

export interface NeuralOptions {
  /** A checkpoint's folder; the shipped one by default. */
  checkpoint?: string;
  runtime?: Runtime;
}

/** The trained Transformer in the compile-retry loop. */
export async function neuralRepairer(options: NeuralOptions = {}): Promise<Repairer> {
  const [checkpoint, parse, runtime] = await Promise.all([
    loadCheckpoint(options.checkpoint),
    loadParser(),
    useRuntime(options.runtime),
  ]);
  const { config, vocabulary, bpe, pool, step, digest } = checkpoint;
  const weights = toTensors(checkpoint.weights);
  const propose = modelProposer(
    new Transformer(config, vocabulary, weights),
    new InputBuilder(config, vocabulary, parse, bpe, pool),
  );
  return {
    name: 'neural',
    settings: { ...config, runtime, weights: { step, sha256: digest } },
    repair: (program, compiler, count) => searchRepairs(program, propose, compiler, config.search, count),
    close: () => tf.dispose(weights),
  };
}
