import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import pLimit, { type LimitFunction } from 'p-limit';
import { bytesOf } from '../util/bytes.js';
import { ProgramError, TutorfixError } from '../util/errors.js';

/** What a pool's workers run, on one file after another. */
export interface Command {
  /** What to call it in an error. */
  name: string;
  /** Shell text. It finds its arguments in `"$@"`, and each job's own in `$line`. */
  script: string;
  args: readonly string[];
  /** The name under which it finds each job's content. */
  file: string;
}

export interface Job {
  content: string;
  line?: string;
  seconds: number;
  outputBytes: number;
  /** A file that the job writes, to be read back if the job succeeds. */
  product?: string;
}

export interface Outcome {
  status: number;
  output: string;
  /** Left out if it is larger than the job's limit on output. */
  product?: Buffer;
}

export class OutputLimitError extends ProgramError {}

// Forking a process that holds TensorFlow costs more than compiling, so a small shell does the forking. It reads a
// line a job. Its pipe 4 closes however the parent dies, and a watcher then ends the job under way and tidies up.
const loop = (script: string, marker: string): string => `
(trap '' TERM; read -r _ <&4; kill 0; rm -rf "$TMPDIR") >/dev/null &
while IFS= read -r line; do
  (${script}) 2>&1 </dev/null 4<&-
  echo "${marker} $?"
done`;

/** A shell in a folder of its own. */
class Worker {
  private readonly folder = mkdtempSync(join(tmpdir(), 'tutorfix-'));
  private readonly marker = randomUUID();
  private readonly shell: ChildProcessByStdio<Writable, Readable, null>;
  private output = '';
  private outputBytes = 0;
  private settle?: (result: Outcome | Error) => void;
  alive = true;

  constructor(private readonly command: Command) {
    this.shell = spawn('/bin/sh', ['-c', loop(command.script, this.marker), 'tutorfix', ...command.args], {
      cwd: this.folder,
      env: { ...process.env, LC_ALL: 'C', LANGUAGE: 'C', TMPDIR: this.folder },
      stdio: ['pipe', 'pipe', 'ignore', 'ignore', 'pipe'],
      detached: true,
    }) as typeof this.shell;
    const lost = (): void => this.stop(new TutorfixError(`the shell that runs ${command.name} has died; try again`));
    this.shell.on('error', lost).on('exit', lost).stdin.on('error', lost);
    this.shell.stdout.setEncoding('utf8').on('data', (chunk: string) => this.receive(chunk));
  }

  run({ content, line = '', seconds, outputBytes }: Job): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      const { name, file } = this.command;
      // ext4 flushes a file that is written over, which takes longer than making a new one.
      rmSync(join(this.folder, file), { force: true });
      writeFileSync(join(this.folder, file), bytesOf(content));
      const giveUp = (): void => {
        if (this.settle === settle) this.stop(new ProgramError(`${name} took more than ${seconds} s`));
      };
      // If it is this process that was busy, the answer is waiting in the pipe, which is read before an immediate.
      const timer = setTimeout(() => setImmediate(giveUp), seconds * 1000);
      this.outputBytes = outputBytes;
      const settle = (result: Outcome | Error): void => {
        clearTimeout(timer);
        [this.settle, this.output] = [undefined, ''];
        if (result instanceof Error) reject(result);
        else resolve(result);
      };
      this.settle = settle;
      this.shell.stdin.write(`${line}\n`);
    });
  }

  read(name: string, maxBytes: number): Buffer | undefined {
    const path = join(this.folder, name);
    return (statSync(path, { throwIfNoEntry: false })?.size ?? Infinity) > maxBytes ? undefined : readFileSync(path);
  }

  /** Ends the shell and whatever it is running. */
  stop(reason: Error): void {
    if (!this.alive) return;
    this.alive = false;
    const { pid, exitCode, signalCode } = this.shell;
    if (pid !== undefined && exitCode === null && signalCode === null) process.kill(-pid, 'SIGKILL');
    this.shell.stdio[4]?.destroy();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
    this.settle?.(reason);
  }

  private receive(chunk: string): void {
    this.output += chunk;
    const [output, status] = this.output.split(this.marker);
    if (status?.endsWith('\n')) this.settle?.({ status: Number(status), output });
    else if (output.length > this.outputBytes) {
      this.stop(new OutputLimitError(`${this.command.name} printed more than ${this.outputBytes} bytes`));
    }
  }
}

/** Up to `size` workers, started as they are needed. */
export class WorkerPool {
  private readonly idle: Worker[] = [];
  private readonly all = new Set<Worker>();
  private readonly queue: LimitFunction;
  private closed?: Error;

  constructor(
    private readonly command: Command,
    readonly size: number,
  ) {
    this.queue = pLimit(size);
  }

  run(job: Job): Promise<Outcome> {
    return this.queue(async () => {
      if (this.closed) throw this.closed;
      const worker = this.idle.pop() ?? new Worker(this.command);
      this.all.add(worker);
      try {
        const outcome = await worker.run(job);
        if (outcome.status !== 0 || job.product === undefined) return outcome;
        return { ...outcome, product: worker.read(job.product, job.outputBytes) };
      } finally {
        if (worker.alive) this.idle.push(worker);
        else this.all.delete(worker);
      }
    });
  }

  close(): void {
    this.closed = new TutorfixError(`${this.command.name} was closed`);
    for (const worker of this.all) worker.stop(this.closed);
  }
}
