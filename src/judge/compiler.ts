import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { LRUCache } from 'lru-cache';
import { mapAtOnce } from '../util/collections.js';
import { ProgramError, reasonOf, TutorfixError } from '../util/errors.js';
import { sha256 } from '../util/files.js';
import { C } from '../tokenize/c/language.js';
import type { Checker } from './checker.js';
import {
  includedFiles,
  PROGRAM_FILE,
  readDiagnostics,
  readWarnings,
  withoutLineDirectives,
  withoutWarnings,
  type Diagnostic,
  type Warning,
} from './diagnostics.js';
import { checkCandidate } from './limits.js';
import { demandsOf } from './linking.js';
import { commandOf, gccVersion, headerFolders, liesIn, portableFlags, type Toolchain } from './toolchain.js';
import { OutputLimitError, WorkerPool, type Outcome } from './worker.js';

interface Limits {
  seconds: number;
  memoryMegabytes: number;
  outputBytes: number;
}

const LIMITS: Limits = { seconds: 10, memoryMegabytes: 1024, outputBytes: 1024 * 1024 };

/** These shape the messages and leave the verdict alone. They need GCC 11. */
const MESSAGE_FLAGS = [
  '-fdiagnostics-plain-output',
  '-fdiagnostics-column-unit=byte',
  '-ftrack-macro-expansion=0',
  '-fno-diagnostics-show-option',
  '-fmax-errors=50',
  '-H',
];

const SPARE_SHELLS = 2;
const OUTPUT_FILE = 'program';
const WARNING_FLAGS = ['-Wno-error', '-fdiagnostics-show-option'];
/** Flags that leave the linker's work as it is. */
const COMPILE_ONLY = /^-(?:w$|W(?!l,)|std=|ansi$|pedantic|[ODUI]|g$|fpermissive$)/;

const PROBE = '#include <math.h>\n#include <stdio.h>\nint main(void) { return puts("") > sqrt(getchar()); }\n';
/** These may come from a broken machine, or from a program that only makes GCC say so. */
const SUSPECT = /No space left|quota exceeded|No such file|cannot execute|cannot find|not found/;

const keyOf = (source: string, folder?: string, flags: readonly string[] = []): string =>
  sha256(`${flags.join(' ')}\0${folder}\0${source}`);

const optionsOf = (warnings: Warning[]): string[] => warnings.map(({ option }) => option);

export interface CompilerOptions extends Toolchain {
  /** False for a part of a program, which has no `main`. */
  link?: boolean;
  /** How many programs compile at once. The default keeps every core busy. */
  workers?: number;
  limits?: Partial<Limits>;
}

/** Compiles and links programs with GCC, in parallel and with a cache. It never runs them. */
export class Compiler implements Checker {
  readonly language = C;
  private readonly cache = new LRUCache<string, Promise<Diagnostic[]>>({ max: 20_000 });
  private readonly knownWarnings = new LRUCache<string, string[]>({ max: 20_000 });
  private readonly pool: WorkerPool;
  private readonly limits: Limits;
  private readonly systemHeaders = new Set<string>();
  /** What the linker has done for the programs so far; see `demandsOf`. */
  private readonly metDemands = new Set<string>();
  private readonly flags: string[];
  private readonly quiet: string[];
  private headerFolders?: Promise<string[]>;
  readonly workers: number;
  readonly toolchain: Toolchain;

  private constructor(
    readonly version: string,
    private readonly options: CompilerOptions,
  ) {
    const limits = (this.limits = { ...LIMITS, ...options.limits });
    this.workers = options.workers ?? availableParallelism();
    this.toolchain = { cc: options.cc, cflags: options.cflags };
    const { cc, flags } = commandOf(options);
    this.flags = [...flags, ...portableFlags(options, version)];
    this.quiet = flags.filter((flag) => flag === '-w');
    const ulimits = `ulimit -t ${limits.seconds + 1}; ulimit -v ${limits.memoryMegabytes * 1024}; ulimit -f 524288; ulimit -c 0`;
    // A job's line is its own flags, a bar, and its folder. Nothing undoes -w, so that is among a job's own.
    const script = `${ulimits}; set -f; exec "$@" \${line%%|*} -iquote "\${line#*|}"`;
    const args = [cc, PROGRAM_FILE, ...this.flags.filter((flag) => flag !== '-w'), ...MESSAGE_FLAGS, '-o', OUTPUT_FILE];
    // A shell that has finished waits for this thread, which a network may hold for as long as a compile takes.
    const shells = options.workers ?? this.workers + SPARE_SHELLS;
    this.pool = new WorkerPool({ name: 'GCC', script, args, file: PROGRAM_FILE }, shells);
  }

  /** Checks that GCC can build a correct program, so that a broken machine never looks like a broken program. */
  static async open(options: CompilerOptions = {}): Promise<Compiler> {
    const compiler = new Compiler(await gccVersion(options), options);
    await compiler.probe();
    return compiler;
  }

  /**
   * The errors that stop a program from building: none if it builds. `folder` holds its own headers. `flags`, each
   * one word, go after the compiler's own.
   */
  diagnose(source: string, folder?: string, flags: readonly string[] = []): Promise<Diagnostic[]> {
    const key = keyOf(source, folder, flags);
    let diagnostics = this.cache.get(key);
    if (!diagnostics) {
      this.cache.set(key, (diagnostics = this.findErrors(source, folder && resolve(folder), flags)));
      diagnostics.catch(() => this.cache.delete(key));
    }
    return diagnostics;
  }

  async compiles(source: string, folder?: string): Promise<boolean> {
    return (await this.diagnose(source, folder)).length === 0;
  }

  /** The option of each warning that `-Wall` gives, such as `-Wformat=`, in order. */
  async warnings(source: string, folder?: string): Promise<string[]> {
    const known = this.knownWarnings.get(keyOf(source, folder && resolve(folder)));
    return known ?? optionsOf(await this.warningsWith(['-S', '-Wall'], source, folder));
  }

  /** The warnings under more flags, which also say at which stage GCC stops. */
  async warningsWith(flags: readonly string[], source: string, folder?: string): Promise<Warning[]> {
    checkCandidate(source);
    return readWarnings((await this.run(source, folder && resolve(folder), [...flags, ...WARNING_FLAGS])).output);
  }

  /** Runs a job that compiles on each item, enough at once to keep the workers busy. */
  map<T, R>(items: readonly T[], job: (item: T) => Promise<R>, atOnce = 4 * this.workers): Promise<R[]> {
    return mapAtOnce(items, job, atOnce);
  }

  close(): void {
    this.pool.close();
  }

  private async probe(): Promise<void> {
    const { status, output } = await this.run(PROBE, '.', [...this.quiet, this.options.link === false ? '-c' : '-lm']);
    if (status === 0) return;
    this.close();
    const reason = reasonOf(/^.*(?:error|cannot).*/m.exec(output)?.[0] ?? output);
    throw new TutorfixError(
      `${this.options.cc ?? 'gcc'} cannot build a correct program (${reason}); it needs to be GCC 11 or later, with flags that it knows, the C library's headers and disk space`,
    );
  }

  /** Gives what the whole command would, and runs the linker only where its verdict is in doubt. */
  private async build(source: string, folder: string | undefined, more: readonly string[]): Promise<Outcome> {
    const flags = [...this.quiet, ...more];
    if (this.options.link === false) return this.run(source, folder, [...flags, '-c']);
    if (![...this.flags, ...more].every((flag) => COMPILE_ONLY.test(flag)))
      return this.run(source, folder, [...flags, '-lm']);
    const compiled =
      (more.length === 0 && (await this.compileWithWarnings(source, folder))) ||
      (await this.run(source, folder, [...flags, '-c'], OUTPUT_FILE));
    const demands = compiled.product && demandsOf(compiled.product);
    if (compiled.status !== 0 || demands?.every((demand) => this.metDemands.has(demand))) return compiled;
    const linked = await this.run(source, folder, [...flags, '-lm']);
    if (linked.status === 0) for (const demand of demands ?? []) this.metDemands.add(demand);
    return linked;
  }

  /**
   * Under `-w`, one run gives both the verdict and the warnings that a confidence needs. Undefined where a warning may
   * have changed the outcome: a flag or a pragma can make it an error, and many can pass the limit on output.
   */
  private async compileWithWarnings(source: string, folder?: string): Promise<Outcome | undefined> {
    if (this.quiet.length === 0 || this.flags.some((flag) => flag.includes('error'))) return;
    const flags = ['-c', '-Wall', ...WARNING_FLAGS];
    const outcome = await this.run(source, folder, flags, OUTPUT_FILE).catch((error: unknown) => {
      if (!(error instanceof OutputLimitError)) throw error;
    });
    if (!outcome || /error: .*\]$/m.test(outcome.output)) return;
    this.knownWarnings.set(keyOf(source, folder), optionsOf(readWarnings(outcome.output)));
    return { ...outcome, output: withoutWarnings(outcome.output) };
  }

  private async findErrors(
    source: string,
    folder: string | undefined,
    flags: readonly string[],
  ): Promise<Diagnostic[]> {
    checkCandidate(source);
    const { status, output } = await this.build(source, folder, flags);
    if (status === 0) return [];
    const unnumbered = withoutLineDirectives(source);
    const located = unnumbered === source ? [] : await this.findErrors(unnumbered, folder, flags);
    if (located.length > 0) return located;
    const diagnostics = readDiagnostics(output, source);
    if (diagnostics.length === 0 || SUSPECT.test(output)) await this.probe();
    if (/^(?:cc1: out of memory|virtual memory exhausted)/m.test(output)) {
      throw new ProgramError(`GCC needs more than ${this.limits.memoryMegabytes} MB for this program`);
    }
    if (diagnostics.length === 0) throw new ProgramError(`GCC stopped with status ${status} and named no error`);
    if (diagnostics.some(({ kind }) => kind !== 'undefined-reference')) await this.checkIncludes(output, folder);
    return diagnostics;
  }

  /** Through a macro or a suggestion, an error in the program itself can quote a file that it includes. */
  private async checkIncludes(output: string, folder?: string): Promise<void> {
    for (const path of new Set(includedFiles(output))) {
      if (this.systemHeaders.has(path) || (folder !== undefined && liesIn(path, folder))) continue;
      const folders = await (this.headerFolders ??= headerFolders(this.options));
      if (!folders.some((folder) => liesIn(path, folder)))
        throw new ProgramError(
          "the program includes a file outside its own folder and the system's headers; to allow that file's folder, add it to --cflags with -I",
        );
      this.systemHeaders.add(path);
    }
  }

  private run(
    source: string,
    folder: string | undefined,
    flags: readonly string[],
    product?: string,
  ): Promise<Outcome> {
    if (folder?.includes('\n')) throw new ProgramError("the name of the program's folder holds a line break");
    return this.pool.run({ ...this.limits, content: source, line: `${flags.join(' ')}|${folder ?? '.'}`, product });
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
