import { type ListEntry, priceChanges, readModelName } from '@tokentab/pricing';
import type { KnownModel } from './data-set';

/** Where a list's rates, or its tiers by length, are not the data set's. */
export function differences(ours: ListEntry[], known: KnownModel[]): string[] {
  const ids = [...new Set(ours.flatMap(({ models }) => models))];
  const lacking: string[] = [];
  const found = ids.flatMap((id) => {
    const model = known.find(({ names, stems }) =>
      [...names, ...stems].some((name) => readModelName(name).id === id),
    );
    if (!model) lacking.push(id);
    const own = ours.filter(({ models }) => models.includes(id));
    return model ? differencesOf(id, own, model) : [];
  });
  return lacking.length > 0 ? [...found, `The data set lacks ${lacking.join(', ')}.`] : found;
}

function differencesOf(id: string, own: ListEntry[], model: KnownModel): string[] {
  const comparable = (lines: Omit<ListEntry, 'models'>[]): ListEntry[] =>
    lines.map(({ from, rates, long }) => ({ models: [id], from, rates, long }));
  try {
    return describeChanges(comparable(own), comparable(model.prices()), 'ours', 'theirs');
  } catch (error) {
    return [`${id} can't be compared: ${(error as Error).message}.`];
  }
}

/** One entry for each model and run of days that two lists price differently, with the figures of both. */
export function describeChanges(a: ListEntry[], b: ListEntry[], nameOfA: string, nameOfB: string): string[] {
  const dayOf = (ms: number): string => new Date(ms).toISOString().slice(0, 10);
  return priceChanges(a, b).map(({ modelId, sinceMs, beforeMs }) => {
    const since = Number.isFinite(sinceMs) ? dayOf(sinceMs) : '';
    const figuresIn = (list: ListEntry[]): string => {
      const line = list.findLast(({ models, from = '' }) => models.includes(modelId) && from <= since);
      if (!line) return 'no price';
      const { rates, fast, regional, serviceTiers, long } = line;
      return JSON.stringify({ ...rates, fast, regional, ...serviceTiers, long }).replaceAll('"', '');
    };
    const days = `${since && ` from ${since}`}${Number.isFinite(beforeMs) ? ` before ${dayOf(beforeMs)}` : ''}`;
    return `${modelId}${days}\n  ${nameOfA}: ${figuresIn(a)}\n  ${nameOfB}: ${figuresIn(b)}`;
  });
}
