import { isUtf8 } from 'node:buffer';
import { readdirSync, readFileSync } from 'node:fs';
import type { Problem, Program } from '../read.js';

/** What an importer found. A corpus with `problems` is one of submissions to be judged by tests. */
export interface Imported {
  programs: Program[];
  problems?: Problem[];
  /** Source files that are not UTF-8, and so cannot be held in a corpus. */
  skipped?: string[];
}

/** Every path under a folder, relative to it, in order. Archivers' and editors' hidden files are passed over. */
export function pathsUnder(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return paths.filter((path) => !/(?:^|\/)(?:\.|__MACOSX)/.test(path)).sort();
}

/** Reads the source of each entry from its file. */
export function withSources(entries: readonly (Omit<Program, 'source'> & { path: string })[]): Imported {
  const [programs, skipped]: [Program[], string[]] = [[], []];
  for (const { path, ...fields } of entries) {
    const bytes = readFileSync(path);
    if (isUtf8(bytes)) programs.push({ ...fields, source: bytes.toString() });
    else skipped.push(fields.id);
  }
  return { programs, skipped };
}
