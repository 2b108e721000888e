import { expect, test } from 'vitest';
import { openRepairer } from '../../src/infer/backends.js';
import { openTutor } from '../../src/lsgen/backends.js';
import { tutorAll } from '../../src/lsgen/batch.js';
import { fineTune } from '../../src/lsgen/neural/train.js';
import { configure, PRESETS } from '../../src/model/config.js';
import { native, scratch } from '../helpers.js';
import { sandbox } from './course.js';

/** Each problem wants its own word, which the model can get only from the retrieved pairs. */
const problemFor = (word) => ({
  id: word,
  language: 'python',
  statement: '',
  tests: [{ input: '', output: `${word} 1` }],
});
const program = (name, word) => `${name} = 1\npass\nprint("${word}", ${name})\n`;
const historyFor = (word) =>
  ['a', 'b', 'c'].flatMap((user) =>
    ['wrong', word].map((said, time) => ({
      id: `${word}-${user}-${time}`,
      problem: word,
      user,
      time,
      source: program(user, said),
    })),
  );

test.runIf(native)(
  'a fine-tuned model copies a fix from the retrieved pairs, on a problem that it never saw',
  async () => {
    const [words, checkpoint] = [['red', 'green', 'blue'], scratch()];
    const config = configure(PRESETS.logic, {
      data: { validationShare: 0 },
      training: { steps: 25, batchSize: 4, warmupSteps: 3 },
    });
    await fineTune({ programs: words.flatMap(historyFor), problems: words.map(problemFor), config, out: checkpoint });
    const course = { problems: [problemFor('amber')], history: historyFor('amber'), problem: 'amber', sandbox };
    const [{ repaired }] = await tutorAll(
      await openTutor('neural', { checkpoint }),
      [{ id: 'new', source: program('z', 'wrong') }],
      course,
    );
    expect(repaired).toBe(program('z', 'amber'));
    await expect(openRepairer('neural', { checkpoint })).rejects.toThrow(/model for logic bugs/);
  },
);

test.runIf(native)('a fix that adds a docstring does not stop the training', async () => {
  const [wrong, right] = ['wrong', 'red'].map((word) => `${'pass\n'.repeat(6)}print("${word}", 1)\n`);
  const documented = [wrong, `"""Says one\nword, and then a number."""\n${right}`].map((source, time) => ({
    id: `d${time}`,
    problem: 'red',
    user: 'd',
    time,
    source,
  }));
  const config = configure(PRESETS.logic, { data: { validationShare: 0 }, training: { steps: 1, batchSize: 1 } });
  const programs = [...historyFor('red'), ...documented];
  expect(await fineTune({ programs, problems: [problemFor('red')], config, out: scratch() })).toMatchObject([
    { step: 1 },
  ]);
});

test('the shipped model is not passed off as one for logic bugs', () =>
  expect(openTutor('neural')).rejects.toThrow(/--preset logic/));
