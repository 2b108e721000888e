import { existsSync, readFileSync } from 'node:fs';
import { TutorfixError } from '../errors.js';
import { writeAtomically } from '../files.js';
import type { Prediction } from '../infer/repairer.js';

export const toLine = (prediction: Prediction): string => `${JSON.stringify(prediction)}\n`;

/** Reads a `predictions.jsonl`, less a last line that a killed run left unfinished. */
export function readPredictions(path: string): Prediction[] {
  if (!existsSync(path)) return [];
  return readFileSync(path, 'utf8')
    .split('\n')
    .slice(0, -1)
    .map((line, index) => {
      try {
        return JSON.parse(line) as Prediction;
      } catch {
        throw new TutorfixError(
          `${path}, line ${index + 1}: not JSON; delete that line to have its program repaired again`,
        );
      }
    });
}

export function writePredictions(path: string, predictions: Iterable<Prediction>): void {
  writeAtomically(path, [...predictions].map(toLine).join(''));
}
