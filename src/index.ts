export { readCorpus, type Program } from './corpus/read.js';
export { ProgramError, TutorfixError } from './errors.js';
export { evaluate, type EvaluateOptions, type Summary } from './evaluate/evaluate.js';
export type { Measures, Share } from './evaluate/measures.js';
export { openRepairer, type Backend } from './infer/backends.js';
export type { NeuralOptions } from './infer/neural.js';
export {
  predict,
  type BrokenProgram,
  type Change,
  type Prediction,
  type Repair,
  type Repairer,
} from './infer/repairer.js';
export { Compiler, withCompiler, type CompilerOptions } from './judge/compiler.js';
export type { Diagnostic } from './judge/diagnostics.js';
export { configure, PRESETS, type Config } from './model/config.js';
export type { Runtime } from './model/runtime.js';
export type { OnProgress } from './progress.js';
export { train, type LogEntry, type TrainOptions } from './train/train.js';
