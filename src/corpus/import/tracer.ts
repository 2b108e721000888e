import type { Imported } from './imported.js';
import { readTable } from '../table.js';

/** TRACER's CSV of broken programs with their students' fixes. */
export function importTracer(path: string): Imported {
  const programs = readTable(path, ['id', 'sourceText', 'targetText']).map(({ id, sourceText, targetText }) => ({
    id: `tracer-${id}`,
    source: sourceText,
    fixed: targetText.trim() === '' ? undefined : targetText,
  }));
  return { programs };
}
