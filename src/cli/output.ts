import { SingleBar } from 'cli-progress';
import type { OnProgress } from '../progress.js';

/** Spells out control characters, so that a learner's text cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(
    /(?![\t\n]|\r\n)\p{Cc}/gu,
    (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}

/** Runs a job with a progress bar for each of its stages. Without a terminal, a line is printed now and then. */
export async function withProgress<T>(job: (onProgress: OnProgress) => Promise<T>): Promise<T> {
  let current: { stage: string; bar: SingleBar } | undefined;
  try {
    return await job(({ stage, done, total, note = '' }) => {
      if (current?.stage !== stage) {
        current?.bar.stop();
        const format = `${stage} {bar} {value}/{total}, {duration_formatted} so far, {eta_formatted} left {note}`;
        const bar = new SingleBar({
          format,
          barsize: 20,
          etaBuffer: 200,
          noTTYOutput: true,
          notTTYSchedule: 30_000,
          linewrap: null,
        });
        bar.start(total, done, { note });
        current = { stage, bar };
      }
      current.bar.update(done, { note });
    });
  } finally {
    current?.bar.stop();
  }
}
