/** The items under each key, in the order of first appearance. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    (groups.get(key) ?? groups.set(key, []).get(key)!).push(item);
  }
  return groups;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** Of a sample, so with n - 1. */
export function standardDeviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}

/** How often each item occurs, leaving out undefined. */
export function tally<T extends string | number>(items: readonly (T | undefined)[]): Partial<Record<T, number>> {
  const groups = groupBy(items, (item) => item);
  groups.delete(undefined);
  return Object.fromEntries([...groups].map(([item, group]) => [item, group.length])) as Partial<Record<T, number>>;
}
