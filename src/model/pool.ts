/** A checkpoint's retrieval pool as a file. */
import type { Neighbour } from '../retrieve/neighbours.js';
import { readJson, writeJson } from '../util/files.js';

/** A program's classes are stored as a character each, since millions of JSON numbers take a cold start a tenth of a second. */
const FIRST_CHARACTER = 0x30;

/** Format 1 has them as a list. */
type Stored = Omit<Neighbour, 'classes'> & { classes: string | number[] };

function unpacked(stored: Stored['classes']): Uint16Array {
  if (typeof stored !== 'string') return Uint16Array.from(stored);
  const classes = new Uint16Array(stored.length);
  for (let i = 0; i < classes.length; i++) classes[i] = stored.charCodeAt(i) - FIRST_CHARACTER;
  return classes;
}

export const readPool = (path: string): Neighbour[] =>
  (readJson(path) as Stored[]).map((entry) => ({ ...entry, classes: unpacked(entry.classes) }));

export function writePool(path: string, pool: readonly Neighbour[]): void {
  const packed = (classes: Uint16Array): string =>
    Array.from(classes, (id) => String.fromCharCode(id + FIRST_CHARACTER)).join('');
  writeJson(
    path,
    pool.map((entry): Stored => ({ ...entry, classes: packed(entry.classes) })),
  );
}
