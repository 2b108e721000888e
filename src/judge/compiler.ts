import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { promisify } from 'node:util';
import { LRUCache } from 'lru-cache';
import { mapAtOnce } from '../collections.js';
import { ProgramError, reasonOf, TutorfixError } from '../errors.js';
import { sha256 } from '../files.js';
import { PROGRAM_FILE, readDiagnostics, type Diagnostic } from './diagnostics.js';
import { WorkerPool, type Outcome } from './worker.js';

export const MAX_SOURCE_BYTES = 256 * 1024;

export function checkSize(source: string): void {
  if (Buffer.byteLength(source) > MAX_SOURCE_BYTES) {
    throw new ProgramError(`the program is larger than the limit of ${MAX_SOURCE_BYTES / 1024} KiB`);
  }
}

interface Limits {
  seconds: number;
  memoryMegabytes: number;
  outputBytes: number;
}

const LIMITS: Limits = { seconds: 10, memoryMegabytes: 1024, outputBytes: 1024 * 1024 };

/** DeepFix's test of a repair. */
const VERDICT_FLAGS = ['-w', '-std=c99', '-pedantic', PROGRAM_FILE, '-lm', '-o', 'program'];
/** These shape the messages and leave the verdict alone. They need GCC 11. */
const MESSAGE_FLAGS = [
  '-fdiagnostics-plain-output',
  '-fdiagnostics-column-unit=byte',
  '-ftrack-macro-expansion=0',
  '-fmax-errors=50',
];

const PROBE = '#include <math.h>\n#include <stdio.h>\nint main(void) { return puts("") > sqrt(getchar()); }\n';
/** These may come from a broken machine, or from a program that only makes GCC say so. */
const SUSPECT = /No space left|quota exceeded|No such file|cannot execute|cannot find|not found/;

export async function gccVersion(): Promise<string> {
  const { stdout } = await promisify(execFile)('gcc', ['--version']).catch((error: unknown) => {
    throw new TutorfixError(`cannot run gcc (${reasonOf(error)}); install GCC 11 or later and put it on the PATH`);
  });
  return stdout.split('\n')[0];
}

export interface CompilerOptions {
  /** How many programs compile at once. The default is one a core. */
  workers?: number;
  limits?: Partial<Limits>;
}

/** Compiles and links programs with GCC, in parallel and with a cache. It never runs them. */
export class Compiler {
  private readonly cache = new LRUCache<string, Promise<Diagnostic[]>>({ max: 20_000 });
  private readonly pool: WorkerPool;

  private constructor(
    readonly version: string,
    readonly workers: number,
    private readonly limits: Limits,
  ) {
    const ulimits = `ulimit -t ${limits.seconds + 1}; ulimit -v ${limits.memoryMegabytes * 1024}; ulimit -f 524288; ulimit -c 0`;
    const script = `${ulimits}; exec gcc "$@" -iquote "$line"`;
    this.pool = new WorkerPool(
      { name: 'GCC', script, args: [...MESSAGE_FLAGS, ...VERDICT_FLAGS], file: PROGRAM_FILE },
      workers,
    );
  }

  /** Checks that GCC can build a correct program, so that a broken machine never looks like a broken program. */
  static async open({ workers = availableParallelism(), limits }: CompilerOptions = {}): Promise<Compiler> {
    const compiler = new Compiler(await gccVersion(), workers, { ...LIMITS, ...limits });
    await compiler.probe();
    return compiler;
  }

  /** The errors that stop a program from building: none if it builds. `folder` holds its own headers. */
  diagnose(source: string, folder?: string): Promise<Diagnostic[]> {
    const key = sha256(`${folder}\0${source}`);
    let diagnostics = this.cache.get(key);
    if (!diagnostics) {
      this.cache.set(key, (diagnostics = this.build(source, folder)));
      diagnostics.catch(() => this.cache.delete(key));
    }
    return diagnostics;
  }

  async compiles(source: string, folder?: string): Promise<boolean> {
    return (await this.diagnose(source, folder)).length === 0;
  }

  /** Runs a job that compiles on each item, enough at once to keep the workers busy. */
  map<T, R>(items: readonly T[], job: (item: T) => Promise<R>, atOnce = 2 * this.workers): Promise<R[]> {
    return mapAtOnce(items, job, atOnce);
  }

  close(): void {
    this.pool.close();
  }

  private async probe(): Promise<void> {
    const { status, output } = await this.run(PROBE);
    if (status === 0) return;
    this.close();
    throw new TutorfixError(
      `gcc cannot build a correct program (${reasonOf(output)}); it needs version 11 or later, the C library's headers and disk space`,
    );
  }

  private async build(source: string, folder?: string): Promise<Diagnostic[]> {
    checkSize(source);
    if (folder?.includes('\n')) throw new ProgramError("the name of the program's folder holds a line break");
    const { status, output } = await this.run(source, folder);
    if (status === 0) return [];
    const diagnostics = readDiagnostics(output, source);
    if (diagnostics.length === 0 || SUSPECT.test(output)) await this.probe();
    if (/^(?:cc1: out of memory|virtual memory exhausted)/m.test(output)) {
      throw new ProgramError(`GCC needs more than ${this.limits.memoryMegabytes} MB for this program`);
    }
    if (diagnostics.length === 0) throw new ProgramError(`GCC stopped with status ${status} and named no error`);
    return diagnostics;
  }

  private run(source: string, folder = '.'): Promise<Outcome> {
    return this.pool.run({ ...this.limits, content: source, line: folder });
  }
}

/** Runs a job with a compiler, and closes the compiler however the job ends. */
export async function withCompiler<T>(job: (compiler: Compiler) => Promise<T>, options?: CompilerOptions): Promise<T> {
  const compiler = await Compiler.open(options);
  try {
    return await job(compiler);
  } finally {
    compiler.close();
  }
}
