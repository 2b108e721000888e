import { bytesOf, sourceFrom } from '../util/bytes.js';
import type { Edit } from '../tokenize/diff.js';
import { KEYWORDS, PUNCTUATORS } from '../tokenize/c/lexicon.js';
import { tokenize } from '../tokenize/c/scanner.js';
import { LINE_END, tokenAt, type Token, type Tokenized } from '../tokenize/tokens.js';

/** The name under which every program is compiled. It would hide a file of that name from `#include`. */
export const PROGRAM_FILE = 'tutorfix-program.c';

/** The errors that some rule, guard or step of the search treats in a way of its own. */
const KINDS = {
  undeclared: /undeclared/,
  'unknown-type': /unknown type name/,
  'implicit-declaration': /implicit declaration/,
  'implicit-return-type': /^return type defaults to 'int'/,
  'implicit-int': /^type (?:of _ )?defaults to 'int'/,
  'undefined-reference': /^undefined reference/,
  'missing-header': /^_: No such file or directory$/,
  'end-of-input': /end of input/,
  'stray-backslash': /^stray '\\' in program$/,
  'invalid-suffix': /^invalid suffix/,
  'unused-variable': /^unused variable _$/,
  'error-directive': /^#error/,
};

/** `indentation` and `misplaced-statement`, such as a `return` outside a function, are Python's. */
export type DiagnosticKind = keyof typeof KINDS | 'indentation' | 'misplaced-statement' | 'other';

export interface Diagnostic {
  kind: DiagnosticKind;
  /** The compiler's own words. */
  message: string;
  /** The message without the program's names, types and numbers. */
  template: string;
  line: number;
  /** An index into the source string. */
  offset: number;
  /** The name, or the header, that the error is about. */
  name?: string;
  /** The name that GCC thinks was meant. */
  suggestion?: string;
}

const FIXED_WORDS = new Set([...KEYWORDS, ...PUNCTUATORS, 'asm', '__attribute__', '\\']);
const QUOTED = /(?<!\w)['`]([^']+)'/g;
/** What GCC 13 and later add to some messages. Without it, a model meets the templates that it learned. */
const NEWER_WORDING =
  /; expected (?:at (?:least|most) )?\d+, have \d+$| except with an empty initializer$|(?<=is a pointer) to pointer$/;

/** Takes out of a message whatever belongs to one program, and sets aside the names in it. */
export function normalize(message: string): Pick<Diagnostic, 'kind' | 'template' | 'name' | 'suggestion'> {
  const suggestion = /; did you mean ['#]?(\w+)/.exec(message)?.[1];
  const core = message.replace(/; (?:did you mean|have|use) .*| \{aka .*?\}/g, '').replace(NEWER_WORDING, '');
  const template = core
    .replace(/^.*: No such file or directory$/, '_: No such file or directory')
    .replace(/^(invalid preprocessing directive|#error|static assertion failed).*/, '$1')
    .replace(QUOTED, (whole, word: string) => (FIXED_WORDS.has(word) ? whole : '_'))
    .replace(/"\S+"/g, '_')
    .replace(/\d+/g, 'N');
  const names = [...core.matchAll(QUOTED)].map((match) => match[1]);
  // In "expected ';' before 'x'", x is only where the parser stopped.
  const name = core.startsWith('expected')
    ? undefined
    : names.find((word) => /^\w+$/.test(word) && !FIXED_WORDS.has(word));
  const kind = (Object.keys(KINDS) as (keyof typeof KINDS)[]).find((kind) => KINDS[kind].test(template)) ?? 'other';
  const header = kind === 'missing-header' ? core.slice(0, core.lastIndexOf(':')) : undefined;
  return { kind, template, name: header ?? name, suggestion };
}

/** GCC counts a column in bytes, from 1, and does not count a byte-order mark. */
function offsetAt(source: string, lineStarts: number[], line: number, column: number): number {
  const start = lineStarts[line - 1] ?? source.length;
  const bytes = bytesOf(source.slice(start, start + column - 1)).subarray(0, column - 1);
  return Math.min(start + sourceFrom(bytes).length, lineStarts[line] ?? source.length);
}

/** Reads the errors of the compiler and the linker from what GCC printed in the C locale. */
export function readDiagnostics(output: string, source: string): Diagnostic[] {
  const lineStarts = [source.startsWith('\uFEFF') ? 1 : 0];
  for (const match of source.matchAll(LINE_END)) lineStarts.push(match.index + match[0].length);
  const diagnostics: Diagnostic[] = [];
  const add = (message: string, line: number, offset = offsetAt(source, lineStarts, line, 1)): void => {
    if (diagnostics.some((known) => known.message === message && known.offset === offset)) return;
    diagnostics.push({ message, line, offset, ...normalize(message) });
  };

  let includeLine = 1;
  let tokens: Token[] | undefined;
  for (const text of output.split('\n')) {
    const included = /^(?:In file included| +) from tutorfix-program\.c:(\d+)/.exec(text);
    const error = /^(.*?):(\d+):(?:(\d+):)? (?:fatal )?error: (.*)/.exec(text);
    const undefinedName = /undefined reference to [`'](\w+)'/.exec(text);
    if (included) includeLine = Number(included[1]);
    else if (error?.[1] === PROGRAM_FILE) {
      add(error[4], Number(error[2]), offsetAt(source, lineStarts, Number(error[2]), Number(error[3] ?? 1)));
    }
    // The model can fix only the program, and the message is about another file.
    else if (error) add('error in an included file', includeLine);
    else if (undefinedName) {
      const [, name] = undefinedName;
      const use = (tokens ??= tokenize(source).tokens).find(({ text }) => text === name);
      // Any other name may come from a file that the assembler was told to read.
      if (use || name === 'main') add(`undefined reference to '${name}'`, use?.line ?? 1, use?.start ?? 0);
      else add('undefined reference to a name that the program does not spell out', 1);
    } else if (/ld returned \d+ exit status|: Error: /.test(text) && diagnostics.length === 0) {
      add('the program cannot be assembled or linked', 1);
    }
  }
  return diagnostics;
}

export interface Warning {
  /** The option that turns it on, such as `-Wformat=`. */
  option: string;
  /** The name that it is about. */
  name?: string;
}

/** Reads the warnings, and the errors that an option can make warnings of, from GCC's output with options shown. */
export const readWarnings = (output: string): Warning[] =>
  [...output.matchAll(/^.*?:\d+: (?:warning|error): (.*) \[-W(?:error=)?([^\]\s]+)\]$/gm)].map(
    ([, message, option]) => ({
      option: `-W${option}`,
      name: normalize(message).name,
    }),
  );

/** A warning or a note may quote the program, and so look like any other line. */
export const withoutWarnings = (output: string): string =>
  output.replace(/^.*?: (warning|note|(?:fatal )?error): .*\n/gm, (line, kind: string) =>
    kind.endsWith('error') ? line : '',
  );

const LINE_DIRECTIVE =
  /(?=#)(?<=^\uFEFF?[ \t]*)#[ \t]*(?:line[ \t]+\w+|\d+)(?:[ \t]+"(?:\\.|[^"\\\r\n])*"(?:[ \t]+\d)*)?/gm;

/** Blanks `#line` and its short form, after which GCC reports positions that are not the file's. */
export const withoutLineDirectives = (source: string): string =>
  source.replace(LINE_DIRECTIVE, (directive) => ' '.repeat(directive.length));

/** The files that GCC's `-H` says it included. */
export const includedFiles = (output: string): string[] =>
  [...output.matchAll(/^\.+ ([^\n]+)/gm)].map(([, path]) => path);

/** Whether `later`, an error of the edited program, is the error that `earlier` was before the edit. */
export function errorSurvives(
  before: Tokenized,
  earlier: Diagnostic,
  edit: Edit,
  after: Tokenized,
  later: Diagnostic,
): boolean {
  if (earlier.template !== later.template || earlier.name !== later.name) return false;
  const [was, is] = [tokenAt(before.tokens, earlier.offset), tokenAt(after.tokens, later.offset)];
  // One of several missing braces at the end of the input counts as fixed, though the message stays.
  if (earlier.kind === 'end-of-input' && edit.insert.includes('}')) return false;
  return is === (was < edit.start ? was : was + after.tokens.length - before.tokens.length);
}
