import { KEYWORDS, PUNCTUATORS } from './lexicon.js';

export type TokenKind = 'keyword' | 'name' | 'number' | 'string' | 'char' | 'header' | 'punctuator' | 'stray';

/** `text` is `source.slice(start, end)`. Lines count from 1. */
export interface Token {
  text: string;
  kind: TokenKind;
  start: number;
  end: number;
  line: number;
}

/** A program's text with its tokens. Only white space and comments lie between the tokens. */
export interface Tokenized {
  source: string;
  tokens: Token[];
}

/** GCC ends a line at any of these. */
export const LINE_END = /\r\n|\r|\n/g;

const SPLICE = String.raw`\\(?:\r\n|\r|\n)`;
const quoted = (quote: string): string => String.raw`(?:u8|[LuU])?${quote}(?:${SPLICE}|\\.|[^${quote}\\\r\n])*${quote}`;

const RULES: [TokenKind | 'gap', string][] = [
  ['gap', String.raw`[ \t\f\v\r\n]+|^\uFEFF|${SPLICE}|//(?:${SPLICE}|[^\r\n])*|/\*[^]*?(?:\*/|$)`],
  ['string', quoted('"')],
  ['char', quoted("'")],
  // After any word that opens a line, so that `#inclde <stdio.h>` and `include <stdio.h>` have their header too.
  ['header', String.raw`(?=<)(?<=(?:^\uFEFF?|[\r\n#])[ \t]*\w+[ \t]*)<[\w/]+\.[hH]>`],
  // Unlike the preprocessor's numbers, `2n` is two tokens, so that a `*` can go between them.
  ['number', String.raw`0[xX][\da-fA-F]+[uUlL]*|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?(?:[uUlLfF]{1,3}(?!\w))?`],
  ['name', String.raw`[\p{L}_$][\p{L}\p{M}\d_$]*`],
  ['punctuator', PUNCTUATORS.map((text) => text.replace(/[$()*+.?[\]^{|}]/g, '\\$&')).join('|')],
  // An unclosed quote is one stray token and the rest of its line is scanned as code, so that an edit can close it.
  ['stray', '[^]'],
];

const SCANNER = new RegExp(RULES.map(([, pattern]) => `(${pattern})`).join('|'), 'uy');
const REST_OF_LINE = new RegExp(String.raw`(?:${SPLICE}|\\.|[^\\\r\n])*`, 'uy');

/** Cuts any text into tokens, whether or not it is C, and loses none of it. */
export function tokenize(source: string): Tokenized {
  const tokens: Token[] = [];
  // If a quote is not closed, nor is any later one on its line. To look again for each would take quadratic time.
  const unclosedUntil: Record<string, number> = { '"': 0, "'": 0 };
  for (let start = 0, line = 1; start < source.length;) {
    let [text, rule]: [string, TokenKind | 'gap'] = [source[start], 'stray'];
    if (!(start < unclosedUntil[text])) {
      SCANNER.lastIndex = start;
      const match = SCANNER.exec(source)!;
      [text] = match;
      [rule] = RULES[match.indexOf(text, 1) - 1];
      if (text === '"' || text === "'") {
        REST_OF_LINE.lastIndex = start;
        unclosedUntil[text] = start + REST_OF_LINE.exec(source)![0].length;
      }
    }
    if (rule !== 'gap') {
      const kind = rule === 'name' && KEYWORDS.has(text) ? 'keyword' : rule;
      tokens.push({ text, kind, start, end: start + text.length, line });
    }
    if (text !== ' ' && (rule === 'gap' || rule === 'string' || rule === 'char')) line += lineEndsIn(text);
    start += text.length;
  }
  return { source, tokens };
}

export function lineEndsIn(text: string): number {
  return text.match(LINE_END)?.length ?? 0;
}

export function textsOf(tokens: readonly Token[]): string[] {
  return tokens.map((token) => token.text);
}

/** The index of the token at an offset or, failing that, the next one; the number of tokens if there is none. */
export function tokenAt(tokens: readonly Token[], offset: number): number {
  const index = tokens.findIndex((token) => token.end > offset);
  return index < 0 ? tokens.length : index;
}

export function isOperand({ kind }: Pick<Token, 'kind'>): boolean {
  return kind === 'name' || kind === 'number' || kind === 'string' || kind === 'char';
}

/** The offset at which the line that holds `offset` starts. */
export function lineStart(source: string, offset: number): number {
  while (offset > 0 && !'\r\n'.includes(source[offset - 1])) offset--;
  return offset;
}

const OPENERS: Record<string, string> = { ')': '(', ']': '[', '}': '{' };

/** For each token, the index of the bracket that it pairs with, or -1. A brace ends any open parenthesis. */
export function matchBrackets(tokens: readonly Token[]): Int32Array {
  const partners = new Int32Array(tokens.length).fill(-1);
  const open: Record<string, number[]> = { '(': [], '[': [], '{': [] };
  tokens.forEach(({ text, kind }, index) => {
    if (kind !== 'punctuator') return;
    if ((text === '{' && tokens[index - 1]?.text !== '=') || text === '}') open['('].length = open['['].length = 0;
    open[text]?.push(index);
    const opener = open[OPENERS[text]]?.pop();
    if (opener !== undefined) [partners[index], partners[opener]] = [opener, index];
  });
  return partners;
}

export function isDelimiter(text: string): boolean {
  return /^[;,.(){}[\]]$/.test(text);
}
