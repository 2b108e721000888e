import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { folderWith, inMain, scratch } from '../helpers.js';

const PATIENCE = { timeout: 60_000, interval: 100 };

/** The command lines of the processes that were started under a temporary folder. */
function processesIn(folder) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const isOurs = readFileSync(`/proc/${pid}/environ`, 'utf8').includes(`TMPDIR=${folder}`);
      return isOurs ? readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0')[0] : [];
    } catch {
      return [];
    }
  });
}

/** Starts a command, stops it with a signal once `isReady`, and checks that it leaves nothing behind. */
async function interrupt(args, signal, isReady) {
  const TMPDIR = scratch();
  const child = spawn(process.execPath, ['dist/cli/main.js', ...args], {
    env: { ...process.env, TMPDIR, TUTORFIX_HOME: scratch() },
  });
  await vi.waitUntil(() => isReady(processesIn(TMPDIR)), PATIENCE);
  child.kill(signal);
  await once(child, 'exit');
  await vi.waitFor(() => expect([processesIn(TMPDIR), readdirSync(TMPDIR)]).toEqual([[], []]), 5000);
}

test.each(['SIGINT', 'SIGKILL'])(
  '%s ends a GCC that would wait for ever, and evaluate keeps what it finished',
  async (signal) => {
    const [corpus, out] = [folderWith({ 'a.c': inMain('x;'), 'b.c': '#include "pipe"\n' }), scratch()];
    spawnSync('mkfifo', [join(corpus, 'pipe')]);
    const finished = () =>
      readdirSync(out).includes('predictions.jsonl') && readFileSync(join(out, 'predictions.jsonl'), 'utf8');
    await interrupt(
      ['evaluate', corpus, '--backend', 'delete-line', '--out', out],
      signal,
      (names) => finished() && names.some((name) => name.endsWith('cc1')),
    );
    expect(JSON.parse(finished())).toMatchObject({ id: 'a.c', status: 'repaired' });
  },
);

test('SIGKILL ends the sandbox, and tutor has saved the repair that it finished', async () => {
  const wrong = readFileSync('examples/logic/rising.py', 'utf8');
  const folder = folderWith({ 'a.py': wrong, 'b.py': 'import time\ntime.sleep(100)\n' });
  const files = ['a.py', 'b.py'].map((name) => join(folder, name));
  const args = ['tutor', ...files, '--write', '--corpus', 'examples/course', '--problem', 'rising'];
  await interrupt(args, 'SIGKILL', (names) => readFileSync(files[0], 'utf8') !== wrong && names.includes('bwrap'));
});

/** Runs a script with 200 KiB of room in a folder. */
function onSmallDisk(folder, script) {
  const small = ['--unshare-user', '--dev-bind', '/', '/', '--size', String(200 * 1024), '--tmpfs', folder];
  return spawnSync('bwrap', [...small, 'sh', '-c', script], { encoding: 'utf8' });
}

test('a disk with room for half of a repair leaves the file as it was', () => {
  const [folder, disk] = [folderWith({ 'a.c': inMain(`/* ${'-'.repeat(130_000)} */\nx;`) }), scratch()];
  const repair = `"${process.execPath}" dist/cli/main.js repair ${disk}/a.c --backend delete-line --write`;
  const { stdout, stderr } = onSmallDisk(
    disk,
    `cp ${folder}/a.c ${disk}; ${repair}; echo "status $?"; diff -rq ${folder} ${disk}`,
  );
  expect([stdout, stderr]).toEqual(['status 2\n', expect.stringContaining('no space left')]);
});

test('a full disk stops evaluate with one line, and a resume finishes it', () => {
  const programs = Array.from({ length: 8 }, (_, i) => [`${i}.c`, inMain(`/* ${'-'.repeat(3000)} */\nx;`)]);
  const [corpus, disk] = [folderWith(Object.fromEntries(programs)), scratch()];
  const evaluate = `"${process.execPath}" dist/cli/main.js evaluate ${corpus} --backend delete-line --out ${disk}/run`;
  const script = `head -c 180K /dev/zero > ${disk}/filler; ${evaluate}; echo "status $?"
    echo "kept $(wc -l < ${disk}/run/predictions.jsonl)"; rm ${disk}/filler; ${evaluate}`;
  const { stdout, stderr } = onSmallDisk(disk, script);
  expect(stderr).toMatch(/^tutorfix: .*no space left on device/m);
  expect(stdout).toMatch(/^status 2\nkept [1-7]\ncompiles +100.0% +8 of 8/);
});
