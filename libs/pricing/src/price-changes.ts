import { type ListEntry, type ListPrice, timelinesOf } from './price-list';

/** A model that two lists price differently, from one moment up to but not including another. */
export interface PriceChange {
  modelId: string;
  sinceMs: number;
  beforeMs: number;
}

export function priceChanges(older: ListEntry[], newer: ListEntry[]): PriceChange[] {
  const lists = [timelinesOf(older), timelinesOf(newer)];
  return [...new Set(lists.flatMap((list) => [...list.keys()]))].flatMap((modelId) => {
    const timelines = lists.map((list) => list.get(modelId) ?? []);
    const starts = [...new Set(timelines.flat().map(({ fromMs }) => fromMs))].sort((a, b) => a - b);
    return starts.flatMap((sinceMs, index) => {
      const [before, after] = timelines.map((prices) =>
        figuresOf(prices.find(({ fromMs }) => fromMs <= sinceMs)),
      );
      return before === after ? [] : { modelId, sinceMs, beforeMs: starts[index + 1] ?? Infinity };
    });
  });
}

/** Every field but the date, so that a new one can't be missed. Keys are sorted, since Postgres reorders a stored list's. */
function figuresOf(price: ListPrice | undefined): string {
  return JSON.stringify({ ...price, fromMs: undefined }, (_key, value: unknown) => {
    if (typeof value === 'bigint') return String(value);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}
