import { readFileSync } from 'node:fs';
import { afterAll, vi } from 'vitest';
import { readCorpus, readProblems } from '../../src/corpus/read.js';
import { Sandbox } from '../../src/judge/sandbox.js';
import { openCourse } from '../../src/lsgen/exercise.js';
import { isolatedHome } from '../helpers.js';

vi.stubEnv('TUTORFIX_HOME', isolatedHome());

export const sandbox = new Sandbox(2);
afterAll(() => sandbox.close());

export const [history, problems] = [readCorpus('examples/course'), readProblems('examples/course')];
export const course = await openCourse({ problems, history, sandbox });
export const [average, rising] = ['average.c', 'rising.py'].map((name) =>
  readFileSync(`examples/logic/${name}`, 'utf8'),
);
export const sourceOf = (id) => history.find((program) => program.id === id).source;
