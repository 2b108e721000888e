import { spawnSync } from 'node:child_process';
import { chmodSync, chownSync, linkSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, inMain } from '../helpers.js';

const BROKEN = inMain('oops;\nreturn 0;');
const isRoot = process.getuid() === 0;

/** Runs the command without root's right to pass over permissions. */
function repair(folder, args) {
  const command = [process.execPath, resolve('dist/cli/main.js'), 'repair', '--backend', 'delete-line', ...args];
  const [name, ...rest] = [
    ...(isRoot ? ['bwrap', '--unshare-user', '--uid', '1000', '--gid', '1000', '--dev-bind', '/', '/'] : []),
    ...command,
  ];
  return spawnSync(name, rest, { cwd: folder, encoding: 'utf8' });
}

const rowsOf = (stdout) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('--write refuses what it cannot replace whole, and goes on with the rest', () => {
  const names = ['a.c', 'read-only.c', 'linked.c', 'locked/b.c', 'z.c'];
  const folder = folderWith(Object.fromEntries(names.map((name) => [name, BROKEN])));
  symlinkSync('a.c', join(folder, 'same.c'));
  linkSync(join(folder, 'linked.c'), join(folder, 'hard.txt'));
  chmodSync(join(folder, 'read-only.c'), 0o444);
  chmodSync(join(folder, 'locked'), 0o555);
  const { stdout, status } = repair(folder, ['--write', '--json', ...names, 'same.c']);
  chmodSync(join(folder, 'locked'), 0o755);
  const refused = (cause) => ({ status: 'error', message: expect.stringMatching(cause) });
  expect(rowsOf(stdout)).toMatchObject([
    { status: 'repaired' },
    refused(/read-only;/),
    refused(/hard link/),
    refused(/permission denied/),
    { status: 'repaired' },
    refused(/same file as a.c/),
  ]);
  expect(names.filter((name) => readFileSync(join(folder, name), 'utf8') !== BROKEN)).toEqual(['a.c', 'z.c']);
  expect(status).toBe(2);
});

test.runIf(isRoot)("--write does not take over another user's file", () => {
  const path = join(folderWith({ 'a.c': BROKEN }), 'a.c');
  chownSync(path, 1234, 1234);
  chmodSync(path, 0o666);
  expect(repair('/', ['--write', path]).stderr).toContain('belongs to another user');
  expect([statSync(path).uid, readFileSync(path, 'utf8')]).toEqual([1234, BROKEN]);
});

test('a folder stands for its source files', () => {
  const folder = folderWith({
    'lab/b.c': BROKEN,
    'lab/one/a.c': inMain(''),
    'lab/c.cpp': '',
    'lab/.git/d.c': '',
    'lab/notes.txt': '',
    'none/e.cpp': '',
  });
  const { stdout, stderr } = repair(folder, ['--json', 'lab']);
  expect(rowsOf(stdout)).toMatchObject([
    { id: 'lab/b.c', status: 'repaired' },
    { id: 'lab/one/a.c', status: 'unchanged' },
  ]);
  expect(stderr).toContain('C++ is not supported');
  expect(repair(folder, ['none'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('holds no .c or .py file'),
  });
});

test('--json escapes what a terminal would obey', () => {
  const source = `/* \u009b31m \x7f \x1b[0m */\n${BROKEN}`;
  const { stdout } = repair(folderWith({ 'a.c': source }), ['--json', 'a.c']);
  expect(stdout).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(stdout).repaired).toContain(source.split('\n')[0]);
});

test('a file that cannot be read gets an error in its place, and the others are repaired', () => {
  const folder = folderWith({ 'a.c': BROKEN, 'secret.c': BROKEN, 'z.c': BROKEN });
  chmodSync(join(folder, 'secret.c'), 0);
  symlinkSync('nowhere.c', join(folder, 'link.c'));
  const { stdout, status } = repair(folder, ['--json', 'a.c', 'secret.c', 'link.c', 'z.c']);
  expect(rowsOf(stdout)).toMatchObject([
    { id: 'a.c', status: 'repaired' },
    { status: 'error', message: expect.stringContaining('cannot read secret.c') },
    { status: 'error', message: expect.stringContaining('cannot read link.c') },
    { id: 'z.c', status: 'repaired' },
  ]);
  expect(status).toBe(2);
});

test('--cascade asks a later back end only for what the one before is unsure of', () => {
  const slip = inMain('int total = 0\nreturn total;');
  const fixed = inMain('return 7;');
  const folder = folderWith({
    'slip.c': slip,
    'fine.c': fixed,
    'fixed.txt': fixed,
    'mine.py': `import json, sys
for line in sys.stdin:
    row = json.loads(line)
    open("asked", "a").write(row["id"])
    print(json.dumps({"id": row["id"], "candidates": [open("fixed.txt").read()]}), flush=True)`,
  });
  const cascade = (...more) => {
    const args = ['repair', 'fine.c', 'slip.c', '--json', '--cascade', ...more];
    return spawnSync(process.execPath, [resolve('dist/cli/main.js'), ...args], { cwd: folder, encoding: 'utf8' });
  };
  const mine = ['neural,command', '--command', 'python3 mine.py'];
  expect(rowsOf(cascade(...mine).stdout)).toMatchObject([
    { status: 'unchanged', asked: 1 },
    { repaired: slip.replace('= 0', '= 0;'), stage: 'neural', asked: 1 },
  ]);
  expect(rowsOf(cascade(...mine, '--unsure-below', '1').stdout)[1]).toMatchObject({
    repaired: fixed,
    stage: 'command',
  });
  expect(readFileSync(join(folder, 'asked'), 'utf8')).toBe('slip.c');
  expect(cascade('neural,transfer').stderr).toMatch(/--cascade takes two or more of neural/);
  expect(cascade('neural,llm').stderr).toMatch(/give --endpoint/);
});
