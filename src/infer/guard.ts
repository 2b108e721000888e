/** What a repair may not do, however well it compiles. */
import { likeness } from '../model/features.js';
import { diffTokens, type Edit } from '../tokenize/diff.js';
import { LIBRARY_NAMES, TYPE_KEYWORDS } from '../tokenize/lexicon.js';
import { isOperand, textsOf, tokenize, type Token, type Tokenized } from '../tokenize/tokens.js';

const JUMPS = new Set(['return', 'break', 'continue', 'goto']);

/** Names, literals and the keywords that do something. A stray `else` or type is closer to punctuation. */
function isContent(token: Token): boolean {
  return isOperand(token) || (token.kind === 'keyword' && token.text !== 'else' && !TYPE_KEYWORDS.has(token.text));
}

/** Cuts at semicolons, braces and line ends, and after the head of an `if` or a loop. Gives token indices. */
function statementsOf(tokens: readonly Token[]): number[][] {
  const statements: number[][] = [[]];
  let depth = 0;
  tokens.forEach(({ text, line }, i) => {
    const statement = statements.at(-1)!;
    statement.push(i);
    depth += text === '(' ? 1 : text === ')' ? -1 : 0;
    const isHead = statement.some((at) => /^(?:if|for|while|switch)$/.test(tokens[at].text));
    const ends = text === '{' || text === '}' || (isHead ? text === ')' && depth <= 0 : text === ';');
    if (ends || tokens[i + 1]?.line !== line) [depth] = [0, statements.push([])];
  });
  return statements;
}

/** Whether a statement does anything: a lone word does not, nor does a declaration with no value. */
function acts(statement: Token[]): boolean {
  if (statement.some(({ text }) => JUMPS.has(text))) return true;
  if (TYPE_KEYWORDS.has(statement[0]?.text)) return statement.some(({ text }) => text === '=');
  return statement.some(({ text }) => /^(?:\(|\+\+|--|[-+*/%&|^]?=)$/.test(text));
}

/** The content tokens that an edit takes away with nothing in their place. */
function lostTo(tokens: readonly Token[], { start, length, insert }: Edit): number[] {
  const removed = Array.from({ length }, (_, i) => start + i).filter((at) => isContent(tokens[at]));
  // A quote that was put back turns loose tokens into one literal, which keeps them.
  const literals = insert.filter((text) => /^["'].+/.test(text));
  const gone = removed.filter((at) => !literals.some((literal) => literal.includes(tokens[at].text)));
  const replacements = tokenize(insert.join(' ')).tokens.filter(isContent).length;
  return gone.filter((at, i) => i >= replacements || JUMPS.has(tokens[at].text));
}

/** Whether the candidate loses over half of any statement of the original, or the call or jump that it is there for. */
export function discardsStatement(original: Tokenized, candidate: Tokenized): boolean {
  const { tokens } = original;
  const edits = diffTokens(textsOf(tokens), textsOf(candidate.tokens));
  // A token that only moved is not lost.
  const arrivals = edits.flatMap((edit) => edit.insert);
  const lost = new Set(
    edits
      .flatMap((edit) => lostTo(tokens, edit))
      .filter(
        (at) =>
          !arrivals.includes(tokens[at].text) || arrivals.splice(arrivals.indexOf(tokens[at].text), 1).length === 0,
      ),
  );
  if (lost.size === 0) return false;
  return statementsOf(tokens).some((statement) => {
    const content = statement.filter((at) => isContent(tokens[at]));
    const gone = content.filter((at) => lost.has(at));
    if (gone.length === 0 || !acts(statement.map((at) => tokens[at]))) return false;
    const [lead] = content;
    const losesPurpose =
      lost.has(lead) &&
      (JUMPS.has(tokens[lead].text) || (tokens[lead].kind === 'name' && tokens[lead + 1]?.text === '('));
    return losesPurpose || gone.length > content.length / 2;
  });
}

/** Whether an edit turns one of the learner's functions into an unlike library one, as `gcd(a, b)` into `printf(a, b)`. */
export function hijacksCall({ tokens }: Tokenized, { start, length, insert }: Edit): boolean {
  const called = tokens
    .slice(start, start + length)
    .filter(({ kind }, i) => kind === 'name' && tokens[start + i + 1]?.text === '(');
  const [old] = called.filter(({ text }) => !insert.includes(text));
  const library = insert.filter((text) => LIBRARY_NAMES.includes(text) && !called.some((token) => token.text === text));
  return old !== undefined && library.length > 0 && !library.some((name) => likeness(name, old.text) > 0);
}
