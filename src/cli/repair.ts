import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { CommandModule } from 'yargs';
import { readProgram, type Program } from '../corpus/read.js';
import { TutorfixError } from '../errors.js';
import { readText, writeAtomically } from '../files.js';
import { openRepairer } from '../infer/backends.js';
import { predict, type Prediction } from '../infer/repairer.js';
import { withCompiler } from '../judge/compiler.js';
import { toLine } from '../lines.js';
import { backendOptions, llmFrom, type BackendArguments } from './options.js';
import { printable } from './output.js';

interface Arguments extends BackendArguments {
  files: string[];
  write: boolean;
  json: boolean;
}

const EXIT_STATUS = { unchanged: 0, repaired: 0, unrepaired: 1, error: 2 };

function print({ id, source }: Program, { status, repaired, changes = [], message }: Prediction): void {
  const say = (text: string): void => console.error(printable(text));
  if (status === 'unchanged') say(`${id}: compiles as it is`);
  if (status === 'unrepaired') say(`${id}: found no repair for ${message}`);
  if (status === 'error') say(`${id}: ${message}`);
  if (repaired === null) return;
  for (const { line, description, error } of changes) say(`${id}:${line}: ${description}, to mend: ${error}`);
  const patch = createTwoFilesPatch(id, id, source, repaired, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
  process.stdout.write(process.stdout.isTTY ? printable(patch) : patch);
}

function save({ id, source }: Program, repaired: string): void {
  if (readText(id) !== source) throw new TutorfixError(`${id} changed while it was being repaired, and was left alone`);
  writeAtomically(id, repaired);
}

export const repairCommand: CommandModule<object, Arguments> = {
  command: 'repair <files..>',
  describe: 'Repair C programs that do not compile, and print a diff',
  builder: (yargs) =>
    yargs
      .positional('files', { type: 'string', array: true, demandOption: true })
      .options(backendOptions)
      .option('write', { type: 'boolean', default: false, describe: 'Save each repair over its file' })
      .option('json', { type: 'boolean', default: false, describe: 'Print one prediction a line' }),
  handler: async (args) => {
    const programs = [...new Set(args.files)].map((file) => readProgram(file));
    await withCompiler(async (compiler) => {
      const repairer = await openRepairer(args.backend, { ...args, llm: llmFrom(args) });
      const predictions = await compiler.map(
        programs,
        (program) => predict(repairer, compiler, program),
        repairer.concurrency,
      );
      predictions.forEach((prediction, i) => {
        if (args.write && prediction.repaired !== null) save(programs[i], prediction.repaired);
        if (args.json) process.stdout.write(toLine(prediction));
        else print(programs[i], prediction);
        process.exitCode = Math.max(Number(process.exitCode ?? 0), EXIT_STATUS[prediction.status]);
      });
    });
  },
};
