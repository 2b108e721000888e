import type { Diagnostic } from '../judge/diagnostics.js';
import { narrow, type Edit } from '../tokenize/diff.js';
import { TYPE_KEYWORDS } from '../tokenize/lexicon.js';
import { spell } from '../tokenize/spacing.js';
import { lineEndsIn, textsOf, type Tokenized } from '../tokenize/tokens.js';
import type { Change } from './repairer.js';

/** An edit, with the program that it was made in and the error that it was made for. */
export interface Step {
  before: Tokenized;
  error: Diagnostic;
  edit: Edit;
  after: Tokenized;
}

function describe(program: Tokenized, { start, length, insert }: Edit, error: Diagnostic): string {
  const texts = textsOf(program.tokens);
  const quote = (code: string[]): string => `\`${spell(program, code)}\``;
  const removed = texts.slice(start, start + length);
  if (length > 0)
    return insert.length > 0 ? `replaced ${quote(removed)} with ${quote(insert)}` : `removed ${quote(removed)}`;
  const isUndeclared = error.name !== undefined && error.template.includes('undeclared');
  if (isUndeclared && (insert.includes(error.name!) || TYPE_KEYWORDS.has(insert[0]))) {
    return `declared \`${error.name}\` by adding ${quote(insert)}`;
  }
  if (start === 0) return `added ${quote(insert)} at the start`;
  const lead = program.tokens
    .slice(Math.max(0, start - 4), start)
    .filter(({ line }) => line === program.tokens[start - 1].line);
  return `added ${quote(insert)} after \`${program.source.slice(lead[0].start, lead.at(-1)!.end)}\``;
}

/** The line on which two texts first differ. */
function changedLine({ before, after }: Step): number {
  let at = 0;
  while (at < before.source.length && before.source[at] === after.source[at]) at++;
  return lineEndsIn(before.source.slice(0, at)) + 1;
}

/** Says what each step changed, with the line numbers of the program before the first step. */
export function explain(steps: readonly Step[]): Change[] {
  const originalLine = (line: number, earlier: Step): number => {
    const [at, growth] = [changedLine(earlier), lineEndsIn(earlier.after.source) - lineEndsIn(earlier.before.source)];
    return line < at + Number(growth > 0) ? line : Math.max(at, line - growth);
  };
  return steps.map((step, i) => ({
    line: steps.slice(0, i).reduceRight(originalLine, changedLine(step)),
    description: narrow(textsOf(step.before.tokens), step.edit)
      .map((part) => describe(step.before, part, step.error))
      .join(' and '),
    error: step.error.message,
  }));
}
