import * as tf from '@tensorflow/tfjs-core';
import type { Diagnostic } from '../judge/diagnostics.js';
import { namedLine, type InputBuilder, type ProgramInput } from '../model/input.js';
import type { Memory, Network } from '../model/network.js';
import { END } from '../tokenize/abstraction.js';
import type { Edit } from '../tokenize/diff.js';
import type { Tokenized } from '../tokenize/tokens.js';
import { beamSearch, type Hypothesis, type NextSymbols } from './beam.js';

export interface Proposal {
  edit: Edit;
  /** Minus the log of its chance. */
  cost: number;
  /** The program after the edit, from a proposer that rewrites whole programs. */
  written?: Tokenized;
}

/** Edits that may mend a program's first error, best first. */
export type Propose = (program: Tokenized, diagnostics: Diagnostic[]) => Proposal[] | Promise<Proposal[]>;

/** The values of the tensors that a function makes. `tf.tidy` would walk through each number if it returned them. */
function compute(make: () => tf.Tensor[]): Float32Array[] {
  const tensors = tf.tidy(make);
  const values = tensors.map((tensor) => tensor.dataSync<'float32'>());
  tf.dispose(tensors);
  return values;
}

/** Every span that lies inside the program, with the model's cost for it. */
export function scoredSpans(model: Network, memory: Memory, tokenCount: number): Hypothesis[] {
  const [scores] = compute(() => [model.spanScores(memory)]);
  const lengths = scores.length / memory.length;
  const spans: Hypothesis[] = [];
  for (let start = 0; start <= tokenCount; start++) {
    for (let length = 0; length < lengths && start + length <= tokenCount; length++) {
      spans.push({ start, length, symbols: [], cost: -scores[start * lengths + length] });
    }
  }
  return spans;
}

/** Mixes the pointer's and the generator's chances into one for each symbol. */
export function nextSymbols(model: Network, memory: Memory, input: Pick<ProgramInput, 'symbols'>): NextSymbols {
  const words = model.vocabulary.words.length;
  const symbolCount = Math.max(words - 1, ...input.symbols) + 1;
  return (edits) => {
    const steps = edits[0].symbols.length + 1;
    const [generated, copied, gate] = compute(() => {
      const prediction = model.decode(memory, edits, steps);
      return [prediction.generated, prediction.copied, prediction.gate];
    });
    return edits.map((_, i) => {
      const row = (i + 1) * steps - 1;
      const chances = new Float64Array(symbolCount);
      for (let word = 0; word < words; word++) chances[word] = (1 - gate[row]) * generated[row * words + word];
      input.symbols.forEach((symbol, at) => {
        if (symbol > END) chances[symbol] += gate[row] * copied[row * memory.length + at];
      });
      return chances;
    });
  };
}

export function modelProposer(model: Network, builder: InputBuilder): Propose {
  const { edit: limits, search } = model.config;
  return (program, diagnostics) => {
    const input = builder.build(program, diagnostics);
    const line = namedLine(program.tokens, diagnostics[0]);
    const lineFits = line.length <= limits.maxSpan && line.start >= input.from && line.start + line.length <= input.to;
    if (limits.span === 'line' && !lineFits) return [];

    const memory = tf.tidy(() => model.encode([input]));
    const spans =
      limits.span === 'line'
        ? [{ start: line.start - input.from, length: line.length, symbols: [], cost: 0 }]
        : scoredSpans(model, memory, input.to - input.from);
    const found = beamSearch(spans, nextSymbols(model, memory, input), search.candidates, limits.maxInsert);
    tf.dispose(memory);
    return found.flatMap(({ start, length, symbols, cost }) => {
      const insert = symbols.map((symbol) => builder.abstraction.restore(symbol, input.own));
      return insert.every((text) => text !== undefined)
        ? { edit: { start: input.from + start, length, insert }, cost }
        : [];
    });
  };
}
