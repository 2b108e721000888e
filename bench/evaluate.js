// `evaluate` on fold 4, against GCC's syntax check of the same programs on all the cores.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { sampleOf, testPrograms } from '../dist/corpus/split.js';
import { evaluate, openRepairer, readCorpus, withCompiler } from '../dist/index.js';
import { options, timeOf } from './common.js';

const programs = sampleOf(testPrograms(readCorpus(options.corpus), 4), options.sample && Number(options.sample));
const cwd = mkdtempSync(join(tmpdir(), 'tutorfix-bench-'));
programs.forEach(({ source }, i) => writeFileSync(join(cwd, `${i}.c`), source));
const checks = `ls | xargs -n 1 -P ${availableParallelism()} gcc -w -std=c99 -pedantic -fsyntax-only`;
const check = (await timeOf(() => spawnSync('sh', ['-c', checks], { cwd, stdio: 'ignore' }))) / programs.length;

const repairer = await openRepairer('neural', { device: options.device });
const { millisecondsPerProgram, measures } = await withCompiler((compiler) =>
  evaluate({ programs, repairer, compiler, out: join(cwd, 'run') }),
);
rmSync(cwd, { recursive: true });
console.log(`${programs.length} programs, ${measures.compiles.count} repaired, on ${repairer.device}`);
console.log(
  `${millisecondsPerProgram} ms a program: ${(millisecondsPerProgram / check).toFixed(1)} checks of ${check.toFixed(1)} ms`,
);
