import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { ProgramError } from '../../src/util/errors.js';
import { Compiler, withCompiler } from '../../src/judge/compiler.js';
import { normalize } from '../../src/judge/diagnostics.js';
import { folderWith, inMain, scratch } from '../helpers.js';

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
  ['Latin-1', inMain('int total; puts("\udce9\udce1 é"); totl = 1;')],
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
  ["too few arguments to function 'f'; expected at least 1, have 0", 'too few arguments to function _'],
  [
    'variable-sized object may not be initialized except with an empty initializer',
    'variable-sized object may not be initialized',
  ],
])('normalises %s', (message, template) => expect(normalize(message).template).toBe(template));

test('finds a header beside the program, and says where it was included if it has an error', async () => {
  const folder = folderWith({ 'size.h': '#define SIZE 3\n', 'bad.h': 'no code here\n' });
  expect(await compiler.compiles(`#include "size.h"\n${inMain('return SIZE;')}`, folder)).toBe(true);
  const [error] = await compiler.diagnose(`\n#include "bad.h"\n${inMain('')}`, folder);
  expect(error).toMatchObject({ line: 2, message: 'error in an included file' });
});

describe('a file outside the folder', () => {
  const outside = folderWith({ 'key.h': '#define KEY private_word\n', settings: 'KEY=private_word\n', 'work/a.c': '' });
  const folder = join(outside, 'work');
  symlinkSync(join(outside, 'key.h'), join(folder, 'link.h'));
  const using = (header) => `#include ${header}\n${inMain('return KEY;')}`;

  test.each([`"${outside}/key.h"`, '"../key.h"', '"link.h"', `<../..${outside}/key.h>`])(
    'is not quoted through %s',
    (header) =>
      expect(compiler.diagnose(using(header), folder)).rejects.toThrow(/^the program includes a file outside/),
  );

  test('is not quoted through the assembler', async () => {
    const errors = await compiler.diagnose(inMain(`__asm__(".include \\"${outside}/settings\\"\\n.quad KEY");`));
    expect(errors.map(({ message }) => message)).toEqual([
      'undefined reference to a name that the program does not spell out',
    ]);
  });

  test('may be allowed by a flag', async () => {
    const errors = await withCompiler((other) => other.diagnose(using('"key.h"'), folder), { cflags: `-I ${outside}` });
    expect(errors[0].name).toBe('private_word');
  });
});

test("time for which this process is busy does not count against GCC's limit", () =>
  withCompiler(
    async (compiler) => {
      const verdict = compiler.compiles('int main(void) { return 7; }');
      await setImmediate();
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2200);
      expect(await verdict).toBe(true);
    },
    { limits: { seconds: 2 } },
  ));

test.each([
  ['time', { seconds: 1, memoryMegabytes: 8192 }, doubling(40), /more than 1 s/],
  ['memory', { memoryMegabytes: 300, seconds: 100 }, doubling(40), /more than 300 MB/],
  ['output', { outputBytes: 9000 }, inMain(`${'a'.repeat(9000)};`), /more than 9000 bytes/],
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

test.each([
  ['a function that no library has', 'int helper(void); int main(void) { return helper(); }'],
  ['an object that no library has', 'extern int puts_count; int main(void) { return puts_count; }'],
  ['a static main', 'static int main(void) { return 0; }'],
  ['data out of reach', 'int a[40000][40000], b[40000][40000]; int main(void) { return a[1][1] + b[1][1]; }'],
  ["the start-up code's name", 'void _start(void) {} int main(void) { return 0; }'],
  ["the library's thread-local name", 'extern int errno; int main(void) { return errno; }'],
  ['an inline function', 'inline int one(void) { return 1; } int main(void) { return one(); }'],
])('having linked other programs, it still refuses %s', async (_, source) => {
  expect(await compiler.compiles(inMain('static int seen[9]; return puts("") + seen[1];'))).toBe(true);
  expect(await compiler.compiles(source)).toBe(false);
});

test('a program that asks nothing new of the linker is not linked', async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'cc'), `#!/bin/sh\necho "$*" >> ${folder}/calls\nexec gcc "$@"`, { mode: 0o755 });
  const links = () => readFileSync(join(folder, 'calls'), 'utf8').match(/ -lm /g).length;
  await withCompiler(
    async (counted) => {
      await counted.diagnose(inMain('puts("one");'));
      const before = links();
      expect(await counted.compiles(inMain('puts("two"); puts("three");'))).toBe(true);
      expect(links()).toBe(before);
    },
    { cc: join(folder, 'cc') },
  );
});

test.each(['#line 40 "made.c"', '  # line 1', '# 7 "made.y" 1'])('%s does not move an error', async (directive) => {
  const source = `${directive}\n${inMain('return totl;')}`;
  expect(await compiler.diagnose(source)).toMatchObject([{ name: 'totl', line: 4, offset: source.indexOf('totl') }]);
});

test('names the options of its warnings', async () => {
  expect(await compiler.warnings(inMain('int idle; printf("%d", 1.5); return 0;'))).toEqual([
    '-Wformat=',
    '-Wunused-variable',
  ]);
  expect(await compiler.warnings(inMain('return 0;'))).toEqual([]);
});

test("a verdict's run gives the warnings too", async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'cc'), `#!/bin/sh\necho >> ${folder}/calls\nexec gcc "$@"`, { mode: 0o755 });
  const source = inMain('int idle; printf("%d", 1.5); return totl;');
  await withCompiler(
    async (counted) => {
      expect(await counted.diagnose(source)).toMatchObject([{ name: 'totl' }]);
      const calls = readFileSync(join(folder, 'calls'), 'utf8');
      expect(await counted.warnings(source)).toEqual(['-Wformat=', '-Wunused-variable']);
      expect(readFileSync(join(folder, 'calls'), 'utf8')).toBe(calls);
    },
    { cc: join(folder, 'cc') },
  );
});

test.each([
  ['a pragma makes an error of it', {}, `#pragma GCC diagnostic error "-Wunused-variable"\n${inMain('int idle;')}`],
  ['a flag makes an error of it', { cflags: '-w -pedantic-errors' }, inMain('int none[0]; int x = (void *)0 == main;')],
  ['it passes the limit on output', { limits: { outputBytes: 9000 } }, inMain('1;'.repeat(500))],
])('under -w a warning stops no build where %s', async (_, options, source) => {
  expect(await withCompiler((quiet) => quiet.diagnose(source), options)).toEqual([]);
});

test('a warning that quotes an error is none', async () => {
  const source = `#warning x.c:1:1: error: undefined reference to 'main'\n${inMain('return totl;')}`;
  expect(await compiler.diagnose(source)).toMatchObject([{ name: 'totl' }]);
});
