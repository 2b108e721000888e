import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { ProgramError, TutorfixError } from '../errors.js';
import { PROGRAM_FILE } from './diagnostics.js';

export interface Limits {
  seconds: number;
  memoryMegabytes: number;
  outputBytes: number;
}

export interface Outcome {
  status: number;
  output: string;
}

// Forking a process that holds TensorFlow costs more than compiling, so a small shell does the forking. It reads one
// include folder a line, and ends and tidies up when its input closes, however the parent died.
const LOOP = `
seconds=$1 kilobytes=$2 marker=$3; shift 3
trap 'rm -rf "$TMPDIR"' EXIT
trap exit PIPE
while IFS= read -r folder; do
  (ulimit -t "$seconds"; ulimit -v "$kilobytes"; ulimit -f 524288; ulimit -c 0; exec "$@" -iquote "$folder") 2>&1 </dev/null
  echo "$marker $?"
done`;

/** A shell, in a folder of its own, that runs one compiler command on one program after another. */
export class CompilerWorker {
  private readonly folder = mkdtempSync(join(tmpdir(), 'tutorfix-'));
  private readonly marker = randomUUID();
  private readonly shell: ChildProcessByStdio<Writable, Readable, null>;
  private output = '';
  private settle?: (result: Outcome | Error) => void;
  alive = true;

  constructor(
    command: readonly string[],
    private readonly limits: Limits,
  ) {
    const settings = [limits.seconds + 1, limits.memoryMegabytes * 1024, this.marker].map(String);
    this.shell = spawn('/bin/sh', ['-c', LOOP, 'tutorfix', ...settings, ...command], {
      cwd: this.folder,
      env: { ...process.env, LC_ALL: 'C', LANGUAGE: 'C', TMPDIR: this.folder },
      stdio: ['pipe', 'pipe', 'ignore'],
      detached: true,
    });
    const lost = (): void => this.stop(new TutorfixError('the shell that runs GCC has died; try again'));
    this.shell.on('error', lost).on('exit', lost).stdin.on('error', lost);
    this.shell.stdout.setEncoding('utf8').on('data', (chunk: string) => this.receive(chunk));
  }

  run(source: string, includeFolder = '.'): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      writeFileSync(join(this.folder, PROGRAM_FILE), source);
      const { seconds } = this.limits;
      const timer = setTimeout(() => this.stop(new ProgramError(`GCC took more than ${seconds} s`)), seconds * 1000);
      this.settle = (result) => {
        clearTimeout(timer);
        [this.settle, this.output] = [undefined, ''];
        if (result instanceof Error) reject(result);
        else resolve(result);
      };
      this.shell.stdin.write(`${includeFolder}\n`);
    });
  }

  /** Ends the shell and whatever it is running. */
  stop(reason: Error = new TutorfixError('the compiler was closed')): void {
    if (!this.alive) return;
    this.alive = false;
    const { pid, exitCode, signalCode } = this.shell;
    if (pid !== undefined && exitCode === null && signalCode === null) process.kill(-pid, 'SIGKILL');
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
    this.settle?.(reason);
  }

  private receive(chunk: string): void {
    this.output += chunk;
    const [output, status] = this.output.split(this.marker);
    if (status?.endsWith('\n')) this.settle?.({ status: Number(status), output });
    else if (output.length > this.limits.outputBytes) {
      this.stop(new ProgramError(`GCC printed more than ${this.limits.outputBytes} bytes`));
    }
  }
}
