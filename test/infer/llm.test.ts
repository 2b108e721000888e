import { afterAll, expect, test } from 'vitest';
import { evaluate } from '../../src/evaluate/evaluate.js';
import { readRun } from '../../src/evaluate/run.js';
import { openRepairer } from '../../src/infer/backends.js';
import { predict } from '../../src/infer/repairer.js';
import { Compiler } from '../../src/judge/compiler.js';
import { fenced } from '../../src/llm/fence.js';
import { inMain, scratch } from '../helpers.js';
import { completion, serve } from '../server.js';

const compiler = await Compiler.open();
afterAll(() => compiler.close());

const llmAt = ({ url }, llm = {}) =>
  openRepairer('llm', { llm: { endpoint: url, model: 'mock', cache: scratch(), retries: 0, ...llm } });
const block = (body) => fenced(inMain(body), 'c');

async function converse(source, replies, llm) {
  const server = await serve((_, count) => completion(replies[count - 1]));
  const prediction = await predict(await llmAt(server, llm), compiler, { id: 'a', source });
  return { prediction, prompts: server.requests.map(({ body }) => body.messages.at(-1).content) };
}

test('shows the model the errors that are left, and counts every token', async () => {
  const { prediction, prompts } = await converse(inMain('a = 1\nreturn a;'), [
    block('a = 1;\nreturn a;'),
    block('int a = 1;\nreturn a;'),
  ]);
  expect(prediction).toMatchObject({
    repaired: inMain('int a = 1;\nreturn a;'),
    usage: { inputTokens: 200, outputTokens: 20 },
  });
  expect(prompts.map((prompt) => prompt.includes("expected ';'"))).toEqual([true, false]);
  expect(prompts[1]).toContain("'a' undeclared");
});

test("keeps the student's comments, layout and line ends, whatever the reply drops", async () => {
  const source = inMain('\tint a=1 // one\n\t/* done */ return a;').replaceAll('\n', '\r\n');
  const reply = `The line\n${fenced('int a=1')}\nlacks a semicolon:\n${block('    int a = 1;\n    return a;')}\nOutput:\n${fenced('1')}`;
  expect((await converse(source, [reply])).prediction.repaired).toBe(source.replace('a=1', 'a=1;'));
});

test('asks again after an echo or a lost statement, and then gives up', async () => {
  const body = 'puts("a")\nputs("b");';
  const { prediction, prompts } = await converse(inMain(body), [block(body), block('puts("b");'), 'I cannot help.']);
  expect(prediction).toMatchObject({ status: 'unrepaired', repaired: null });
  expect(prompts).toEqual([
    expect.any(String),
    expect.stringContaining('does not compile'),
    expect.stringContaining('leaves out'),
  ]);
});

test.each([true, false])('neighbours: %s', async (neighbours) => {
  const { prompts } = await converse(inMain('return 0'), [block('return 0;')], { neighbours });
  expect(prompts[0].match(/^before: /gm)?.length).toBe(neighbours ? 5 : undefined);
});

test('an outage is an error that leaves the run unfinished, and a resume asks for that program alone', async () => {
  let isDown = true;
  const server = await serve(({ body }) => {
    const [, number] = /return (\d)/.exec(body.messages[0].content);
    return isDown && number === '2' ? { status: 503 } : completion(block(`return ${number};`));
  });
  const programs = [1, 2, 3].map((number) => ({ id: String(number), source: inMain(`return ${number}`) }));
  const out = scratch();
  const run = async () => evaluate({ programs, repairer: await llmAt(server), compiler, out });
  expect(await run()).toMatchObject({ statuses: { repaired: 2, error: 1 }, outages: 1 });
  expect(() => readRun(out)).toThrow(/unfinished/);
  isDown = false;
  expect(await run()).toMatchObject({ statuses: { repaired: 3 }, outages: 0, usage: { inputTokens: 300 } });
  expect(server.requests).toHaveLength(4);
});

test('there is no endpoint unless one is named', () => expect(openRepairer('llm')).rejects.toThrow(/name the server/));
