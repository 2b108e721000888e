import * as tf from '@tensorflow/tfjs-core';
import { TutorfixError } from '../errors.js';
import { DEFAULT_CHECKPOINT, loadCheckpoint } from '../model/checkpoint.js';
import { backendOf } from '../model/config.js';
import { InputBuilder } from '../model/input.js';
import { readTrainingLog } from '../model/log.js';
import { createNetwork } from '../model/network.js';
import { useRuntime, type Runtime } from '../model/runtime.js';
import { toTensors } from '../model/weights.js';
import { loadParser } from '../tokenize/syntax.js';
import { deepFixRepairs, greedySuggester } from './deepfix.js';
import { modelProposer } from './propose.js';
import type { Repairer } from './repairer.js';
import { searchRepairs } from './search.js';

export interface NeuralOptions {
  /** A checkpoint's folder; the shipped one by default. */
  checkpoint?: string;
  runtime?: Runtime;
}

/** A trained model in its loop: the Transformer in the compile-retry search, or DeepFix's networks in theirs. */
export async function trainedRepairer(name: 'neural' | 'deepfix', options: NeuralOptions = {}): Promise<Repairer> {
  if (name === 'deepfix' && options.checkpoint === undefined) {
    throw new TutorfixError(
      'no deepfix model ships; make one with `tutorfix train --preset deepfix`, and give it as --checkpoint',
    );
  }
  if (name === 'deepfix' && options.runtime === 'wasm') throw new TutorfixError('deepfix needs the native runtime');
  const [checkpoint, parse, runtime] = await Promise.all([
    loadCheckpoint(options.checkpoint),
    loadParser(),
    useRuntime(name === 'deepfix' ? 'native' : options.runtime),
  ]);
  const { config, vocabulary, bpe, pool, step, digest } = checkpoint;
  const backend = backendOf(config);
  if (backend !== name) throw new TutorfixError(`${options.checkpoint} holds a model for --backend ${backend}`);

  const weights = toTensors(checkpoint.weights);
  const model = createNetwork(config, vocabulary, weights);
  const common = {
    name,
    settings: { ...config, runtime, weights: { step, sha256: digest } },
    training: readTrainingLog(options.checkpoint ?? DEFAULT_CHECKPOINT),
    close: () => tf.dispose(weights),
  };
  if (name === 'deepfix') {
    const suggest = greedySuggester(model);
    return {
      ...common,
      repair: (program, compiler) => deepFixRepairs(program, suggest, compiler, config.search.maxEdits),
    };
  }
  const propose = modelProposer(model, new InputBuilder(config, vocabulary, parse, bpe, pool));
  return {
    ...common,
    repair: (program, compiler, count) => searchRepairs(program, propose, compiler, config.search, count),
  };
}
