/** Where `tutorfix setup` puts the native back end, and how it is loaded from there. */
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import util from 'node:util';
import * as tf from '@tensorflow/tfjs-core';

export const NATIVE_PACKAGE = '@tensorflow/tfjs-node-gpu';

export interface NativePaths {
  home: string;
  /** The conda environment. */
  environment: string;
  package: string;
  binding: string;
}

/** It lives outside `node_modules`, so that it outlasts a reinstall and needs no install script. */
export function nativePaths(): NativePaths {
  const home = resolve(process.env.TUTORFIX_HOME || join(homedir(), '.cache', 'tutorfix'));
  const environment = join(home, 'conda');
  const folder = join(home, 'node_modules', NATIVE_PACKAGE);
  return {
    home,
    environment,
    package: folder,
    binding: join(folder, 'lib', 'napi-v8', 'tfjs_binding.node'),
  };
}

export function isNativeSetUp(): boolean {
  return existsSync(nativePaths().binding);
}

interface NativeBackend {
  isUsingGpuDevice: boolean;
  binding: Record<'TF_ATTR_TYPE' | 'TF_ATTR_STRING' | 'TF_FLOAT' | 'TF_INT32', number>;
  executeSingleOutput(op: string, attributes: object[], inputs: tf.TensorInfo[]): tf.Tensor;
}

function nativeBackend(): NativeBackend {
  return tf.findBackend('tensorflow') as unknown as NativeBackend;
}

/** Runs one of TensorFlow's own ops. An attribute is a type or a text. */
function runOp(op: string, attributes: Record<string, string>, inputs: tf.TensorInfo[]): tf.Tensor {
  const backend = nativeBackend();
  const { TF_ATTR_TYPE, TF_ATTR_STRING, TF_FLOAT, TF_INT32 } = backend.binding;
  const types: Record<string, number> = { float32: TF_FLOAT, int32: TF_INT32 };
  const typed = Object.entries(attributes).map(([name, value]) =>
    value in types ? { name, type: TF_ATTR_TYPE, value: types[value] } : { name, type: TF_ATTR_STRING, value },
  );
  return backend.executeSingleOutput(op, typed, inputs);
}

/** Numbers in [0, 1), drawn by TensorFlow: tfjs would draw them one by one in JavaScript. */
export function nativeUniform(shape: number[], seed: [number, number]): tf.Tensor {
  const inputs = [tf.tensor1d(shape, 'int32'), tf.tensor1d(seed, 'int32')];
  return runOp('StatelessRandomUniform', { dtype: 'float32', T: 'int32', Tseed: 'int32' }, inputs);
}

/** TensorFlow leaves oneDNN's softmax unused outside graphs, though it is four times as fast. Not every build has it. */
function preferOneDnnSoftmax(): void {
  const softmax = (logits: tf.TensorInfo): tf.Tensor =>
    runOp('_MklSoftmax', { T: 'float32', _kernel: 'MklNameChangeOp' }, [logits]);
  try {
    tf.tidy(() => void softmax(tf.zeros([1, 2])));
  } catch {
    return;
  }
  tf.unregisterKernel('Softmax', 'tensorflow');
  tf.registerKernel({
    kernelName: 'Softmax',
    backendName: 'tensorflow',
    kernelFunc: ({ inputs }) => softmax(inputs.logits!),
  });
}

/**
 * TensorFlow reads these once a process. Repair's tensors are small and ever of new shapes, so compiling a oneDNN
 * kernel for each and handing it to other threads costs more than it saves, and GCC has a use for the other cores.
 */
const TUNING = {
  training: { TF_ENABLE_ONEDNN_OPTS: '1' },
  repair: { TF_ENABLE_ONEDNN_OPTS: '0', TF_NUM_INTRAOP_THREADS: '1' },
};

export type Workload = keyof typeof TUNING;

/** Registers the `tensorflow` back end. A setting in the user's environment wins over the workload's. */
export function loadNative(workload: Workload): void {
  for (const [name, value] of Object.entries({ TF_CPP_MIN_LOG_LEVEL: '2', ...TUNING[workload] }))
    process.env[name] ??= value;
  // The package still calls these, which Node 23 removed.
  Object.assign(util, { isNullOrUndefined: (value: unknown) => value == null, isArray: Array.isArray });
  const ours = createRequire(import.meta.url);
  const theirs = createRequire(join(nativePaths().package, 'package.json'));
  // It has a tfjs-core of its own beside it; both sides must share one engine.
  ours('@tensorflow/tfjs-core');
  theirs.cache[theirs.resolve('@tensorflow/tfjs-core')] = ours.cache[ours.resolve('@tensorflow/tfjs-core')];
  theirs(nativePaths().package);
  if (workload === 'training' && !nativeBackend().isUsingGpuDevice) preferOneDnnSoftmax();
}
