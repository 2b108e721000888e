/** Writes another program's code into a student's, in the student's names and layout and without its comments. */
import { allStatements, type Block, type Outline, type Statement, type Word } from '../../tokenize/outline.js';
import { lineStart } from '../../tokenize/tokens.js';
import type { Splice } from './patch.js';

/** A block of the student's, with where it stands. */
export interface Place {
  block: Block;
  /** Absent for the top of the program. */
  owner?: Statement;
  depth: number;
}

const TRAILING_COMMENT = { c: /[ \t]*(?:\/\/.*|\/\*.*?\*\/[ \t]*)?$/my, python: /[ \t]*(?:#.*)?$/my };

export class Writer {
  private readonly unit: string;
  private readonly bracesHaveOwnLine: boolean;

  constructor(
    private readonly student: Outline,
    private readonly spell: (word: Word) => string,
  ) {
    const owners = allStatements(student.top).filter(({ body }) => body?.statements.length);
    const steps = owners.map((owner) =>
      this.indentAt(owner.body!.statements[0].start).slice(this.indentAt(owner.start).length),
    );
    this.unit = steps.find(Boolean) ?? '    ';
    const braced = owners.filter(({ body }) => body!.style === 'braced');
    this.bracesHaveOwnLine = braced.filter(({ body }) => this.startsLine(body!.start - 1)).length > braced.length / 2;
  }

  /** Tokens on one line, with a space where their writer had any. */
  line(words: readonly Word[]): string {
    return words.map((word, i) => (i > 0 && word.start > words[i - 1].end ? ' ' : '') + this.spell(word)).join('');
  }

  /** A statement whose first line is already indented. */
  statement({ head, body }: Statement, indent: string): string {
    if (!body) return this.line(head);
    const inner = body.statements
      .map((statement) => `\n${indent}${this.unit}${this.statement(statement, indent + this.unit)}`)
      .join('');
    if (body.style !== 'braced') return this.line(head) + inner;
    return `${this.line(head)}${this.bracesHaveOwnLine ? `\n${indent}` : ' '}{${inner}\n${indent}}`;
  }

  indentOf({ block, owner }: Place): string {
    const first = block.statements.find(({ start }) => this.startsLine(start));
    if (first) return this.indentAt(first.start);
    return owner ? this.indentAt(owner.start) + this.unit : '';
  }

  /** Puts text on a line of its own after a statement of a block, or first in the block. */
  insertion(place: Place, after: Statement | undefined, text: string): Splice {
    const { block, owner, depth } = place;
    if (!after && !owner) return { from: block.start, to: block.start, text: `${text}\n` };
    const at = this.pastComment(after?.end ?? block.start);
    return { from: at, to: at, text: `\n${this.indentOf(place)}${text}`, order: -depth };
  }

  /** What a bare body needs before it can hold more or fewer statements. */
  opening(place: Place): Splice[] {
    const { block, owner, depth } = place;
    if (block.style !== 'bare' || !owner || block.statements.length === 0) return [];
    const [{ start }] = block.statements;
    const ownLine = this.startsLine(start) ? [] : [{ from: block.start, to: start, text: `\n${this.indentOf(place)}` }];
    if (this.student.language === 'python') return ownLine;
    const [indent, end] = [this.indentAt(owner.start), this.pastComment(owner.end)];
    return [
      { from: block.start, to: block.start, text: this.bracesHaveOwnLine ? `\n${indent}{` : ' {', order: -depth - 0.5 },
      { from: end, to: end, text: `\n${indent}}`, order: -depth + 0.5 },
      ...ownLine,
    ];
  }

  private pastComment(offset: number): number {
    const comment = TRAILING_COMMENT[this.student.language];
    comment.lastIndex = offset;
    return offset + (comment.exec(this.student.source)?.[0].length ?? 0);
  }

  private indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.student.source.slice(lineStart(this.student.source, offset), offset))![0];
  }

  private startsLine(offset: number): boolean {
    return lineStart(this.student.source, offset) + this.indentAt(offset).length === offset;
  }
}
