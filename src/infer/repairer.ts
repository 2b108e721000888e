import type { Program } from '../corpus/read.js';
import { OutageError, ProgramError } from '../errors.js';
import type { Compiler } from '../judge/compiler.js';
import type { Diagnostic } from '../judge/diagnostics.js';
import type { Prices, Usage } from '../llm/chat.js';
import type { TrainingLog } from '../model/log.js';

/** One step of a repair. */
export interface Change {
  /** The line in the original program. */
  line: number;
  /** What changed, in plain words. */
  description: string;
  /** GCC's message for the error that it mends. */
  error: string;
}

export interface Repair {
  /** The whole repaired program. */
  source: string;
  changes: Change[];
}

/** What a back end is told of a program: never the student's own fix. */
export interface BrokenProgram {
  source: string;
  /** Where its own headers are; pass it on to the compiler. */
  folder?: string;
  /** At least one. */
  diagnostics: Diagnostic[];
}

/** A back end. */
export interface Repairer {
  readonly name: string;
  /** Whatever decides its answers; it goes into a run's summary. */
  readonly settings: Record<string, unknown>;
  /** How its model was trained, for a report's curves. */
  readonly training?: TrainingLog;
  /** What its tokens cost, if it calls an LLM. */
  readonly prices?: Prices;
  /** How many programs to give it at once. The default suits a back end that waits only for GCC. */
  readonly concurrency?: number;
  /** Up to `count` different repairs, best first; none if it finds none. It tells `spend` of the tokens that it uses. */
  repair(program: BrokenProgram, compiler: Compiler, count: number, spend: (usage: Usage) => void): Promise<Repair[]>;
  /** Frees what it holds. */
  close?(): void;
}

export const STATUSES = ['repaired', 'unrepaired', 'unchanged', 'error'] as const;

export interface Prediction {
  id: string;
  status: (typeof STATUSES)[number];
  /** The whole program; null unless it was repaired and GCC built it. */
  repaired: string | null;
  changes?: Change[];
  /** The next best repairs, where more than one was asked for. */
  alternatives?: string[];
  /** Why the status is `error`, or the first error of an `unrepaired` program. */
  message?: string;
  /** Set on an `error` that is a server's fault and not the program's. */
  outage?: boolean;
  /** GCC's first error, without the program's names, types and numbers. */
  errorKind?: string;
  usage?: Usage;
}

/** Runs a back end on one program. Whatever the back end says, only what GCC builds counts as a repair. */
export async function predict(
  repairer: Repairer,
  compiler: Compiler,
  { id, source, folder }: Pick<Program, 'id' | 'source' | 'folder'>,
  count = 1,
): Promise<Prediction> {
  const notes: Pick<Prediction, 'errorKind' | 'usage'> = {};
  const spend = ({ inputTokens, outputTokens }: Usage): void => {
    notes.usage ??= { inputTokens: 0, outputTokens: 0 };
    notes.usage.inputTokens += inputTokens;
    notes.usage.outputTokens += outputTokens;
  };
  try {
    const diagnostics = await compiler.diagnose(source, folder);
    if (diagnostics.length === 0) return { id, status: 'unchanged', repaired: null };
    const [{ line, message, template }] = diagnostics;
    notes.errorKind = template;
    const built: Repair[] = [];
    for (const repair of await repairer.repair({ source, folder, diagnostics }, compiler, count, spend)) {
      if (await compiler.compiles(repair.source, folder)) built.push(repair);
    }
    if (built.length === 0)
      return { id, status: 'unrepaired', repaired: null, message: `line ${line}: ${message}`, ...notes };
    const [best, ...others] = built;
    const alternatives = count > 1 ? others.map((repair) => repair.source) : undefined;
    return { id, status: 'repaired', repaired: best.source, changes: best.changes, alternatives, ...notes };
  } catch (error) {
    if (!(error instanceof ProgramError || error instanceof OutageError)) throw error;
    const outage = error instanceof OutageError || undefined;
    return { id, status: 'error', repaired: null, message: error.message, outage, ...notes };
  }
}
