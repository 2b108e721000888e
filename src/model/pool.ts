/** A checkpoint's retrieval pool as a file. */
import type { Neighbour } from '../retrieve/neighbours.js';
import { sum } from '../util/collections.js';
import { readJson, writeJson } from '../util/files.js';

/** A program's classes are stored as a character each, since millions of JSON numbers take a cold start a tenth of a second. */
const FIRST_CHARACTER = 0x30;

/** Format 1 has them as a list. */
type Stored = Omit<Neighbour, 'classes'> & { classes: string | number[] };

export function readPool(path: string): Neighbour[] {
  const entries = readJson(path) as Stored[];
  // One buffer for all, since thousands of small ones are slow to make.
  const all = new Uint16Array(sum(entries.map(({ classes }) => classes.length)));
  let end = 0;
  return entries.map((entry) => {
    const { classes: stored } = entry;
    const classes = all.subarray(end, (end += stored.length));
    if (typeof stored !== 'string') classes.set(stored);
    else for (let i = 0; i < classes.length; i++) classes[i] = stored.charCodeAt(i) - FIRST_CHARACTER;
    return Object.assign(entry, { classes });
  });
}

export function writePool(path: string, pool: readonly Neighbour[]): void {
  const packed = (classes: Uint16Array): string =>
    Array.from(classes, (id) => String.fromCharCode(id + FIRST_CHARACTER)).join('');
  writeJson(
    path,
    pool.map((entry): Stored => ({ ...entry, classes: packed(entry.classes) })),
  );
}
