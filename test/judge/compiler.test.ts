import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { ProgramError } from '../../src/errors.js';
import { Compiler, withCompiler } from '../../src/judge/compiler.js';
import { normalize } from '../../src/judge/diagnostics.js';
import { inMain, scratch } from '../helpers.js';

const compiler = await Compiler.open();
afterAll(() => compiler.close());
afterEach(() => vi.unstubAllEnvs());

const doubling = (depth) =>
  `#define A0 1+\n${Array.from({ length: depth }, (_, i) => `#define A${i + 1} A${i} A${i}\n`).join('')}int x = A${depth} 1;`;

test('a correct program has no errors, and is compiled once', async () => {
  const source = inMain('return 0;');
  expect(await compiler.diagnose(source)).toEqual([]);
  expect(compiler.diagnose(source)).toBe(compiler.diagnose(source));
});

test.each([
  ['plain text', inMain('int total; totl = 1;')],
  ['tabs and other scripts', inMain('\tint total; /* é😀語 */\tputs("ü"); totl = 1;')],
  ['CRLF', inMain('int total;\ntotl = 1;').replaceAll('\n', '\r\n')],
  ['bare CR', inMain('int total;\ntotl = 1;').replaceAll('\n', '\r')],
  ['a byte-order mark', '\uFEFFint main(void) { int total; totl = 1; }'],
])('locates an error in %s', async (_, source) => {
  expect(await compiler.diagnose(source)).toMatchObject([
    {
      template: '_ undeclared (first use in this function)',
      name: 'totl',
      suggestion: 'total',
      offset: source.indexOf('totl'),
    },
  ]);
});

test('reads the same errors in another locale', async () => {
  const source = inMain('int x = 1');
  vi.stubEnv('LC_ALL', 'C.UTF-8');
  vi.stubEnv('LANGUAGE', 'de');
  const [error] = await withCompiler((other) => other.diagnose(source));
  expect(error.message).toBe("expected ',' or ';' before '}' token");
});

test('reads link errors', async () => {
  const source = inMain('print("x");');
  expect(await compiler.diagnose(source)).toMatchObject([{ name: 'print', line: 3, offset: source.indexOf('print') }]);
  expect(await compiler.diagnose('')).toMatchObject([{ message: "undefined reference to 'main'" }]);
});

test.each([
  ["expected ';' before 'total'", "expected ';' before _"],
  ["invalid operands to binary & (have 'char *' and 'int')", "invalid operands to binary & (have _ and 'int')"],
  ['invalid suffix "nd" on integer constant', 'invalid suffix _ on integer constant'],
  ['stido.h: No such file or directory', '_: No such file or directory'],
  ["conflicting types for 'a'; have 'int[n + 1]'", 'conflicting types for _'],
])('normalises %s', (message, template) => expect(normalize(message).template).toBe(template));

test('finds a header beside the program, and quotes nothing from an included file', async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'size.h'), '#define SIZE 3\n');
  writeFileSync(join(folder, 'notes.txt'), 'private words here\n');
  expect(await compiler.compiles(`#include "size.h"\n${inMain('return SIZE;')}`, folder)).toBe(true);
  const errors = await compiler.diagnose(`\n#include "${join(folder, 'notes.txt')}"\n${inMain('')}`);
  expect(errors[0]).toMatchObject({ line: 2, message: 'error in an included file' });
  expect(JSON.stringify(errors)).not.toMatch(/private|words|here/);
});

test.each([
  ['time', { seconds: 1, memoryMegabytes: 8192 }, doubling(40), /more than 1 s/],
  ['memory', { memoryMegabytes: 300 }, doubling(40), /more than 300 MB/],
  ['output', { outputBytes: 500 }, inMain('a; b; c; d; e; f; g; h; i; j;'), /more than 500 bytes/],
  ['size', {}, ' '.repeat(300_000), /larger than the limit/],
])('a program past the limit on %s is refused, and the next one compiles', (_, limits, source, message) =>
  withCompiler(
    async (limited) => {
      const error = await limited.diagnose(source).catch((caught) => caught);
      expect(error).toBeInstanceOf(ProgramError);
      expect(error.message).toMatch(message);
      expect(await limited.compiles(inMain(''))).toBe(true);
    },
    { workers: 1, limits },
  ),
);

test('a GCC that builds nothing is a broken environment', async () => {
  const folder = scratch();
  writeFileSync(
    join(folder, 'gcc'),
    '#!/bin/sh\n[ "$1" = --version ] || { echo "stdio.h: No such file" >&2; exit 1; }',
    { mode: 0o755 },
  );
  vi.stubEnv('PATH', `${folder}:${process.env.PATH}`);
  await expect(Compiler.open()).rejects.toThrow(/gcc cannot build a correct program \(stdio.h/);
});
