import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { reasonOf, TutorfixError } from '../errors.js';
import { readText, sha256 } from '../files.js';

const optional = <T>(schema: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> =>
  schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
const label = z.union([z.string().min(1), z.number().transform(String)]);

const rowSchema = z.object({
  id: label,
  source: z.string(),
  fixed: optional(z.string()),
  problem: optional(label),
  user: optional(label),
  fold: optional(z.int().nonnegative()),
  compiles: optional(z.boolean()),
});

export interface Program extends z.output<typeof rowSchema> {
  /** Where `#include "..."` looks, for a program that came from a file. */
  folder?: string;
  /** The side that the corpus itself puts the program on. */
  split?: 'train' | 'test';
  /** A test program that the corpus lists as too close to one of its training programs to be scored. */
  nearTrain?: boolean;
}

/** The lines of a file that are not blank, each with its number. */
function filledLines(path: string): [text: string, line: number][] {
  const lines = readText(path).split(/\r\n|\r|\n/);
  return lines.map((text, index): [string, number] => [text.trim(), index + 1]).filter(([text]) => text !== '');
}

function readRows(path: string): Program[] {
  const stem = path.replace(/\.jsonl(\.gz)?$/i, '');
  const split = /(?:^|\/)(train|test)$/i.exec(stem)?.[1].toLowerCase() as Program['split'];
  const listing = `${stem}-near-train.txt`;
  const nearTrain = new Set(existsSync(listing) ? filledLines(listing).map(([id]) => id) : []);
  return filledLines(path).map(([text, line]) => {
    let row: unknown;
    try {
      row = JSON.parse(text);
    } catch (error) {
      throw new TutorfixError(`${path}, line ${line}: not a JSON object (${reasonOf(error)})`);
    }
    const { data, error } = rowSchema.safeParse(row);
    if (error)
      throw new TutorfixError(
        `${path}, line ${line}: ${[...error.issues[0].path, error.issues[0].message].join(': ')}`,
      );
    return { ...data, split, nearTrain: nearTrain.has(data.id) };
  });
}

/** Reads one source file as a program. */
export function readProgram(path: string, id = path): Program {
  return { id, source: readText(path), folder: dirname(resolve(path)) };
}

function readFolder(path: string): Program[] {
  const tables = readdirSync(path).filter((name) => /^(?:programs|train|test)\.jsonl(?:\.gz)?$/i.test(name));
  if (tables.length > 0) return tables.sort().flatMap((name) => readRows(join(path, name)));
  const sources = readdirSync(path, { recursive: true, encoding: 'utf8' }).filter((name) => /\.c$/i.test(name));
  return sources.sort().map((name) => readProgram(join(path, name), name));
}

/** Reads a corpus folder, a folder of C files, or a JSON Lines file. */
export function readCorpus(path: string): Program[] {
  if (!existsSync(path)) throw new TutorfixError(`there is no corpus at ${path}`);
  const programs = statSync(path).isDirectory() ? readFolder(path) : readRows(path);
  if (programs.length === 0) {
    throw new TutorfixError(
      `${path} has no programs: expected rows, programs.jsonl, train.jsonl, test.jsonl or .c files`,
    );
  }
  const seen = new Set<string>();
  for (const { id } of programs) {
    if (seen.has(id)) throw new TutorfixError(`${path} has the id ${JSON.stringify(id)} twice`);
    seen.add(id);
  }
  return programs;
}

/** A fingerprint of what the programs say, whatever file they came in. */
export function corpusHash(programs: readonly Program[]): string {
  return sha256(
    programs
      .map((row) => sha256(JSON.stringify([row.id, row.source, row.fixed, row.problem, row.fold, row.compiles])))
      .join(),
  );
}
