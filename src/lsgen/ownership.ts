/** Whether a repair is still the student's program. */
import { commonLength, filledLinesOf } from '../tokenize/lines.js';
import { allStatements, type Block, type Outline, type Statement } from '../tokenize/outline.js';
import { functionsOf } from './edits/names.js';
import type { Exercise } from './exercise.js';

const MIN_KEPT = 1 / 2;
/** Of the repair's lines. `kept` alone would let any amount be added. */
const MIN_OWN = 1 / 3;

const opening = ({ head }: Statement): string => head[0].text;

/** How many of a block's statements run before it is sure to have been left; undefined if it may run to its end. */
function leftAfter({ statements }: Block): number | undefined {
  let allLeave = false;
  const at = statements.findIndex((statement) => {
    const { body, head } = statement;
    if (!body) return /^(?:return|break|continue|raise|exit)$/.test(opening(statement));
    allLeave =
      (opening(statement) === 'if' || (allLeave && /^el(?:se|if)$/.test(opening(statement)))) &&
      leftAfter(body) !== undefined;
    return allLeave && opening(statement) === 'else' && head[1]?.text !== 'if';
  });
  return at < 0 ? undefined : at + 1;
}

/** How many statements can never run: those after a sure jump, and those of a function that nothing names. */
function idleStatements(outline: Outline, called: ReadonlySet<string>): number {
  const blocks = [outline.top, ...allStatements(outline.top).flatMap(({ body }) => body ?? [])];
  const isNamed = ({ defines, start, end }: Statement): boolean =>
    called.has(defines!) ||
    outline.tokens.some(
      (word, i) =>
        word.text === defines &&
        (word.start < start || word.start >= end) &&
        !/^(?:int|void|char|float|double|long)$/.test(outline.tokens[i - 1]?.text),
    );
  return [
    ...blocks.map((block) => ({ ...block, statements: block.statements.slice(leftAfter(block) ?? Infinity) })),
    ...functionsOf(outline).flatMap((statement) => (isNamed(statement) ? [] : statement.body!)),
  ].flatMap(allStatements).length;
}

/** Whether a change leaves more code idle than before, as pasting a solution above the student's own does. */
export function sidelines({ outlineOf, called }: Exercise, source: string, changed: string): boolean {
  return idleStatements(outlineOf(changed), called) > idleStatements(outlineOf(source), called);
}

export function keepsEnough(source: string, changed: string): boolean {
  const [before, after] = [filledLinesOf(source), filledLinesOf(changed)];
  const kept = commonLength(before, after);
  return kept >= MIN_KEPT * before.length && kept >= MIN_OWN * after.length;
}

export function isStillTheirs(exercise: Exercise, source: string, changed: string): boolean {
  return keepsEnough(source, changed) && !sidelines(exercise, source, changed);
}
