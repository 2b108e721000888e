// A back end of your own, measured beside the shipped model. usage: node examples/own-backend.js CORPUS OUT
import { join } from 'node:path';
import { compare, evaluate, openRepairer, readCorpus, withCompiler } from 'tutorfix';

/** @type {import('tutorfix').Repairer} */
const semicolons = {
  name: 'semicolons',
  settings: { version: 1 },
  async repair({ source, diagnostics }) {
    const missing = diagnostics.filter(({ message }) => message.startsWith("expected ';'"));
    const mend = (text, { offset }) => `${text.slice(0, offset)};${text.slice(offset)}`;
    const changes = missing.map(({ line, message }) => ({ line, description: 'added `;`', error: message }));
    return [{ source: missing.reduceRight(mend, source), changes }];
  },
};

const [corpus, out] = process.argv.slice(2);
const programs = readCorpus(corpus);
const runs = [];
for (const repairer of [semicolons, await openRepairer('neural')]) {
  const path = join(out, repairer.name);
  const { measures } = await withCompiler((compiler) => evaluate({ programs, repairer, compiler, out: path }));
  console.log(`${repairer.name}: ${measures.compiles.count} of ${measures.compiles.total}`);
  runs.push({ path });
}
compare({ runs, out });
