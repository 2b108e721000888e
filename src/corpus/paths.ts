import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Every path under a folder, relative to it, in order. Archivers' and editors' hidden files are passed over. */
export function pathsUnder(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return paths.filter((path) => !/(?:^|\/)(?:\.|__MACOSX)/.test(path)).sort();
}

export function cFilesUnder(folder: string): string[] {
  return pathsUnder(folder).filter((path) => /\.c$/i.test(path) && !statSync(join(folder, path)).isDirectory());
}

/** A file of a folder by its name, in any letter case. Undefined if there is none, or no such folder. */
export function fileIn(folder: string, name: string): string | undefined {
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
  const found = names.find((other) => other.toLowerCase() === name);
  return found && join(folder, found);
}
