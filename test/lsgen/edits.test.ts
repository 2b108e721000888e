import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchNames, sameNames } from '../../src/lsgen/edits/names.js';
import { applyPatches } from '../../src/lsgen/edits/patch.js';
import { patchesTowards } from '../../src/lsgen/edits/towards.js';
import { allStatements, loadOutliner } from '../../src/tokenize/outline.js';
import { textsOf } from '../../src/tokenize/tokens.js';
import { madeUpProgram } from '../helpers.js';

const outliners = { c: await loadOutliner('c'), python: await loadOutliner('python') };

function carried(language, source, other, match = matchNames) {
  const [student, donor] = [source, other].map(outliners[language]);
  return applyPatches(source, patchesTowards(student, donor, match(student, donor, new Set(['f'])), new Set(['f'])));
}

test.each([
  [
    "the student's names, comments and line ends stay",
    'c',
    'void f(int n) {\r\n\tfor (int i=0; i<n; i++) g(i); // all\r\n}',
    'void f(int size) { for (int k = 0; k <= size; k++) /* mine */ g(k); }',
    'void f(int n) {\r\n\tfor (int i=0; i<=n; i++) g(i); // all\r\n}',
  ],
  [
    'a new variable is declared, and a bare body gets braces',
    'c',
    'void f(int n) {\n  while (n)\n    n--;\n}',
    'void f(int m) { long steps = 0; while (m) { m--; steps++; } }',
    'void f(int n) {\n  long steps = 0;\n  while (n) {\n    n--;\n    steps++;\n  }\n}',
  ],
  [
    'declarations are compared by name, however they are grouped',
    'c',
    'void f(void) {\n  int a, sum;\n  read(a);\n  sum += a;\n}',
    'void f(void) { float t = 0; int x; read(x); t += x; }',
    'void f(void) {\n  int a;\n  float sum = 0;\n  read(a);\n  sum += a;\n}',
  ],
  [
    'a statement moves out of a loop, and docstrings are comments',
    'python',
    'def f(xs):\n\t"""Mine."""\n\tfor x in xs:\n\t\tg(x)\n\t\treturn len(xs)\n',
    'def f(items):\n  """Theirs."""\n  for item in items:\n    g(item)\n  return len(items)\n',
    'def f(xs):\n\t"""Mine."""\n\tfor x in xs:\n\t\tg(x)\n\treturn len(xs)\n',
  ],
  [
    'a helper comes with its call',
    'python',
    'def f(n):\n    return n\n',
    'def f(m):\n    return half(m)\ndef half(v):\n    return v // 2\n',
    'def half(v):\n    return v // 2\n\ndef f(n):\n    return half(n)\n',
  ],
])('%s', (_, language, source, other, expected) => expect(carried(language, source, other)).toBe(expected));

test("all the patches together give the other program's statements", () => {
  const heads = (source) => allStatements(outliners.c(source).top).map(({ head }) => textsOf(head).join(' '));
  fc.assert(
    fc.property(fc.nat(), fc.nat(), (a, b) => {
      expect(heads(carried('c', madeUpProgram(a), madeUpProgram(b), sameNames))).toEqual(heads(madeUpProgram(b)));
    }),
  );
});

test.each(['c', 'python'])('any text can be outlined and compared as %s', (language) => {
  const parts = [
    'if',
    'else',
    'do',
    'while',
    'case',
    'def f',
    'int',
    'x',
    '(',
    ')',
    '{',
    '}',
    ':',
    ';',
    '=',
    ',',
    '"',
    '#define',
    '\n',
    '\n  ',
  ];
  const text = fc.array(fc.constantFrom(...parts), { maxLength: 30, size: 'max' }).map((words) => words.join(' '));
  fc.assert(
    fc.property(text, text, (a, b) => void expect(carried(language, a, b)).toBeTypeOf('string')),
    { numRuns: 500 },
  );
  expect(outliners[language](`x = ${'('.repeat(20_000)}`).tokens).toHaveLength(20_002);
});
