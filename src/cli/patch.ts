/** What `repair` and `tutor` do with their predictions. */
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { Program } from '../corpus/read.js';
import { TutorfixError } from '../errors.js';
import { readText, writeAtomically } from '../files.js';
import type { Prediction } from '../infer/repairer.js';
import { toLine } from '../lines.js';
import { printable } from './output.js';

export const patchOptions = {
  write: { type: 'boolean', default: false, describe: 'Save each repair over its file' },
  json: { type: 'boolean', default: false, describe: 'Print one prediction a line' },
} as const;

export interface PatchArguments {
  files: string[];
  write: boolean;
  json: boolean;
}

const EXIT_STATUS = { unchanged: 0, repaired: 0, unrepaired: 1, error: 2 };

function print(
  { id, source }: Program,
  { status, repaired, changes = [], descriptions = [], message }: Prediction,
  words: Words,
): void {
  const say = (text: string): void => console.error(printable(text));
  if (status === 'unchanged') say(`${id}: ${words.fine}`);
  if (status === 'unrepaired') say(`${id}: ${words.failed} ${message}`);
  if (status === 'error') say(`${id}: ${message}`);
  if (repaired === null) return;
  for (const { line, description, error } of changes) say(`${id}:${line}: ${description}, to mend: ${error}`);
  for (const description of descriptions) say(`${id}: ${description}`);
  const patch = createTwoFilesPatch(id, id, source, repaired, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
  process.stdout.write(process.stdout.isTTY ? printable(patch) : patch);
}

function save({ id, source }: Program, repaired: string): void {
  if (readText(id) !== source) throw new TutorfixError(`${id} changed while it was being repaired, and was left alone`);
  writeAtomically(id, repaired);
}

/** What to say of a program that needs no repair, and before the fault of one that got none. */
type Words = Record<'fine' | 'failed', string>;

/** Saves and prints as asked, and sets the exit status. */
export function deliver(
  programs: readonly Program[],
  predictions: readonly Prediction[],
  { write, json }: PatchArguments,
  words: Words,
): void {
  predictions.forEach((prediction, i) => {
    if (write && prediction.repaired !== null) save(programs[i], prediction.repaired);
    if (json) process.stdout.write(toLine(prediction));
    else print(programs[i], prediction, words);
    process.exitCode = Math.max(Number(process.exitCode ?? 0), EXIT_STATUS[prediction.status]);
  });
}
