/** What `repair` and `tutor` do with their predictions. */
import { realpathSync } from 'node:fs';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { bytesOf } from '../util/bytes.js';
import type { Program } from '../corpus/read.js';
import { reasonOf, TutorfixError } from '../util/errors.js';
import { readSourceText, replaceUserFile } from '../util/files.js';
import type { Prediction } from '../infer/repairer.js';
import { toLine } from '../util/json-lines.js';
import { printable } from './printable.js';

export const patchOptions = {
  write: { type: 'boolean', default: false, describe: 'Save each repair over its file' },
  json: { type: 'boolean', default: false, describe: 'Print one prediction a line' },
} as const;

export interface PatchArguments {
  _: (string | number)[];
  write: boolean;
  json: boolean;
}

export interface Input extends Program {
  /** Why the file could not be read. */
  unreadable?: string;
}

interface Words {
  /** Said of a program that needs no repair. */
  fine: string;
  /** Said in its place where notes follow. */
  noted?: string;
  /** Said before the fault of a program that got no repair. */
  failed: string;
}

const EXIT_STATUS = { unchanged: 0, repaired: 0, unrepaired: 1, error: 2 };

/** Rounded down, and never to certainty. */
const percent = (probability: number): string => `${Math.min(99, Math.floor(100 * probability))}%`;

/** JSON leaves DEL and the C1 controls as they are, and a terminal obeys some of them. */
const safeLine = (prediction: Prediction): string =>
  toLine(prediction).replace(
    /[\x7f-\x9f\u2028\u2029]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

function print({ id, source }: Program, prediction: Prediction & { stage?: string }, words: Words): void {
  const { status, repaired, confidence, message, stage } = prediction;
  const { changes = [], alternatives = [], descriptions = [], notes = [] } = prediction;
  const say = (text: string): void => console.error(printable(text));
  const patchTo = (text: string): string =>
    createTwoFilesPatch(id, id, source, text, undefined, undefined, { context: 3, headerOptions: FILE_HEADERS_ONLY });
  const isGuess = repaired === null && alternatives.length > 0;
  if (status === 'unchanged') say(`${id}: ${(notes.length > 0 && words.noted) || words.fine}`);
  if (status === 'unrepaired')
    say(`${id}: ${isGuess ? words.failed.replace('no repair', 'no sure repair') : words.failed} ${message}`);
  if (status === 'error') say(`${id}: ${message}`);
  if (repaired !== null) {
    for (const { line, description, error } of changes) say(`${id}:${line}: ${description}, to fix: ${error}`);
    for (const description of descriptions) say(`${id}: ${description}`);
    if (stage !== undefined) say(`${id}: repaired by ${stage}`);
    if (confidence !== undefined) say(`${id}: confidence ${percent(confidence)}`);
  }
  for (const note of notes) say(`${id}: ${note}`);
  if (repaired !== null)
    process.stdout.write(process.stdout.isTTY ? printable(patchTo(repaired)) : bytesOf(patchTo(repaired)));
  // Standard output stays one patch that applies, and holds no guess.
  alternatives.forEach((other, i) => {
    const sureness = i === 0 && confidence !== undefined ? ` (confidence ${percent(confidence)})` : '';
    const title = isGuess ? `${i === 0 ? 'only a' : 'another'} guess${sureness}, not applied` : `answer ${i + 2}`;
    say(`${id}: ${title}:\n${patchTo(other).trimEnd()}`);
  });
}

/** Gives a function that saves a repair. A file that cannot be saved gets the status `error`, and costs no other. */
function saver(): (program: Program, prediction: Prediction) => Prediction {
  const saved = new Map<string, string>();
  return ({ id, source }, prediction) => {
    if (prediction.repaired === null) return prediction;
    try {
      const path = realpathSync(id);
      if (saved.has(path)) throw new TutorfixError(`it is the same file as ${saved.get(path)}, whose repair is saved`);
      if (readSourceText(id) !== source)
        throw new TutorfixError('it changed while it was being repaired, and was left alone');
      replaceUserFile(id, bytesOf(prediction.repaired));
      saved.set(path, id);
      return prediction;
    } catch (error) {
      return { id, status: 'error', repaired: null, message: reasonOf(error) };
    }
  };
}

/** Gives a function that saves each repair at once, prints in the programs' order, and sets the exit status. */
export function deliverer(
  programs: readonly Program[],
  { write, json }: PatchArguments,
  words: Words,
): (program: Input, prediction: Prediction) => void {
  const ready = new Map<Program, Prediction>();
  const save = saver();
  let next = 0;
  return (program, found) => {
    const { id, unreadable } = program;
    if (unreadable) found = { id, status: 'error', repaired: null, message: unreadable };
    const prediction = write ? save(program, found) : found;
    process.exitCode = Math.max(Number(process.exitCode ?? 0), EXIT_STATUS[prediction.status]);
    for (ready.set(program, prediction); ready.has(programs[next]); next++) {
      if (json) process.stdout.write(safeLine(ready.get(programs[next])!));
      else print(programs[next], ready.get(programs[next])!, words);
    }
  };
}
