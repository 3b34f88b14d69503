import list from './price-list.json';
import { type Rates, ratesFromDollars } from './rates';
import type { TierFactors } from './service-tiers';

export interface ListPrice {
  fromMs: number;
  rates: Rates;
  fastFactor: number;
  regionalFactor: number;
  tierFactors: TierFactors;
  /** A prompt longer than `above` moves the whole request to these factors. */
  long?: { above: number; prompt: number; output: number };
}

/** A line of price-list.json. */
export interface ListEntry {
  models: string[];
  from?: string;
  rates: Parameters<typeof ratesFromDollars>[0];
  fast?: number;
  regional?: number;
  serviceTiers?: TierFactors;
  long?: ListPrice['long'];
}

export const PRICE_LIST: ListEntry[] = list.prices;

/** Each model's prices, newest first. */
export function timelinesOf(entries: ListEntry[]): Map<string, ListPrice[]> {
  const timelines = new Map<string, ListPrice[]>();
  for (const entry of entries) {
    const price: ListPrice = {
      fromMs: entry.from ? Date.parse(entry.from) : -Infinity,
      rates: ratesFromDollars(entry.rates),
      fastFactor: entry.fast ?? 1,
      regionalFactor: entry.regional ?? 1,
      tierFactors: entry.serviceTiers ?? {},
      long: entry.long,
    };
    for (const model of entry.models) {
      timelines.set(
        model,
        [price, ...(timelines.get(model) ?? [])].sort((a, b) => b.fromMs - a.fromMs),
      );
    }
  }
  return timelines;
}

const newestFirst = timelinesOf(PRICE_LIST);

export function listPriceAt(modelId: string, atMs: number): ListPrice | undefined {
  return newestFirst.get(modelId)?.find((price) => price.fromMs <= atMs);
}

/** Each length of prompt past which a model has ever cost more. */
export function longPromptLimits(modelId: string): number[] {
  return [...new Set(newestFirst.get(modelId)?.flatMap(({ long }) => long?.above ?? []))];
}
