import type { NeuralOptions } from './neural.js';
import type { Repairer } from './repairer.js';

export const BACKENDS = ['neural', 'delete-line'] as const;

export type Backend = (typeof BACKENDS)[number];

/** Opens a back end by name, loading only the code that it needs. */
export async function openRepairer(backend: Backend = 'neural', options: NeuralOptions = {}): Promise<Repairer> {
  if (backend === 'delete-line') return (await import('./delete-line.js')).deleteLineRepairer;
  return (await import('./neural.js')).neuralRepairer(options);
}
