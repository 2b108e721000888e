import { expect, test } from 'vitest';
import { openRepairer } from '../../src/infer/backends.js';
import { predict } from '../../src/infer/repairer.js';
import { withCompiler } from '../../src/judge/compiler.js';
import { loadCheckpoint } from '../../src/model/checkpoint.js';
import { adapt } from '../../src/train/adapt.js';
import { inMain, madeUpProgram, scratch } from '../helpers.js';

const toolchain = { cflags: '-std=c99 -Werror=parentheses' };
const pairOf = (seed, name) => {
  const ending = (test) => madeUpProgram(seed).replace('  return 0;', `  if (${test}) puts("in");\n  return 0;`);
  return { id: `pair-${seed}`, source: ending(`1 < ${name} < 9`), fixed: ending(`1 < ${name} && ${name} < 9`) };
};
const programs = [pairOf(1, 'left'), pairOf(2, 'step'), { ...pairOf(3, 'right'), split: 'test' }];

test("a course's fix for an error that the model never met is made in a new program, with its names", async () => {
  const out = scratch();
  expect(await adapt({ programs, toolchain, out })).toBe(2);
  const [shipped, adapted] = await Promise.all([undefined, out].map(loadCheckpoint));
  expect(adapted.weights['span.scores']).toEqual(shipped.weights['span.scores']);
  // So that a run begun with one is not resumed with the other.
  expect(adapted.digest).not.toBe(shipped.digest);
  expect(adapted.pool.slice(2)).toEqual(shipped.pool);

  const program = (test) => inMain(`  int age = getchar();\n  if (${test}) puts("teen");\n  return 0;`);
  const repairer = await openRepairer('neural', { checkpoint: out, runtime: 'wasm' });
  const { repaired } = await withCompiler(
    (compiler) => predict(repairer, compiler, { id: 'new', source: program('12 < age < 20') }),
    toolchain,
  );
  expect(repaired).toBe(program('12 < age && age < 20'));
});

test('a corpus without fixes is refused', () =>
  expect(adapt({ programs: [{ id: 'a', source: madeUpProgram(1) }], out: scratch() })).rejects.toThrow(/no fixes/));
