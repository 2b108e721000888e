import type { Program } from '../corpus/read.js';
import { ProgramError } from '../errors.js';
import type { Compiler } from '../judge/compiler.js';
import type { Diagnostic } from '../judge/diagnostics.js';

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
  /** Up to `count` different repairs, best first; none if it finds none. */
  repair(program: BrokenProgram, compiler: Compiler, count: number): Promise<Repair[]>;
  /** Frees what it holds. */
  close?(): void;
}

export interface Prediction {
  id: string;
  status: 'repaired' | 'unrepaired' | 'unchanged' | 'error';
  /** The whole program; null unless it was repaired and GCC built it. */
  repaired: string | null;
  changes?: Change[];
  /** The next best repairs, where more than one was asked for. */
  alternatives?: string[];
  /** Why the status is `error`, or the first error of an `unrepaired` program. */
  message?: string;
}

/** Runs a back end on one program. Whatever the back end says, only what GCC builds counts as a repair. */
export async function predict(
  repairer: Repairer,
  compiler: Compiler,
  { id, source, folder }: Pick<Program, 'id' | 'source' | 'folder'>,
  count = 1,
): Promise<Prediction> {
  try {
    const diagnostics = await compiler.diagnose(source, folder);
    if (diagnostics.length === 0) return { id, status: 'unchanged', repaired: null };
    const built: Repair[] = [];
    for (const repair of await repairer.repair({ source, folder, diagnostics }, compiler, count)) {
      if (await compiler.compiles(repair.source, folder)) built.push(repair);
    }
    if (built.length === 0) {
      return {
        id,
        status: 'unrepaired',
        repaired: null,
        message: `line ${diagnostics[0].line}: ${diagnostics[0].message}`,
      };
    }
    const [best, ...others] = built;
    const alternatives = count > 1 ? others.map((repair) => repair.source) : undefined;
    return { id, status: 'repaired', repaired: best.source, changes: best.changes, alternatives };
  } catch (error) {
    if (error instanceof ProgramError) return { id, status: 'error', repaired: null, message: error.message };
    throw error;
  }
}
