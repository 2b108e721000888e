/** Files with a record on each line. */
import type { z } from 'zod';
import { reasonOf, TutorfixError } from './errors.js';
import { readText, writeAtomically } from './files.js';
import { check } from './schema.js';

/** The lines of a text that are not blank, each with its number. */
export function filledLines(text: string): [text: string, line: number][] {
  const lines = text.split(/\r\n|\r|\n/);
  return lines.map((text, index): [string, number] => [text.trim(), index + 1]).filter(([text]) => text !== '');
}

/** Reads a JSON Lines file. An error names the file and the line. */
export function readJsonLines<T>(path: string, schema: z.ZodType<T>): T[] {
  return filledLines(readText(path)).map(([text, line]) => {
    let row: unknown;
    try {
      row = JSON.parse(text);
    } catch (error) {
      throw new TutorfixError(`${path}, line ${line}: not a JSON object (${reasonOf(error)})`);
    }
    return check(schema, row, `${path}, line ${line}`);
  });
}

export const toLine = (row: object): string => `${JSON.stringify(row)}\n`;

export function writeJsonLines(path: string, rows: Iterable<object>): void {
  writeAtomically(path, [...rows].map(toLine).join(''));
}

/** Refuses rows that share an id. */
export function checkIds(rows: readonly { id: string }[], where: string): void {
  const seen = new Set<string>();
  for (const { id } of rows) {
    if (seen.has(id)) throw new TutorfixError(`${where} has the id ${JSON.stringify(id)} twice`);
    seen.add(id);
  }
}
