import { parseArgs } from 'node:util';

export const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    checkpoint: { type: 'string' },
    corpus: { type: 'string', default: 'corpora/prutor' },
    device: { type: 'string', default: 'cpu' },
    preset: { type: 'string', default: 'fast' },
    sample: { type: 'string' },
  },
});

/** In milliseconds. */
export async function timeOf(job) {
  const started = performance.now();
  await job();
  return performance.now() - started;
}
