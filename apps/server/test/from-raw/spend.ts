import { expect } from 'vitest';
import {
  context,
  cost,
  costliest,
  DAY_MS,
  DIMENSIONS,
  distinct,
  groups,
  inShares,
  isNarration,
  isOverhead,
  over,
  plus,
  START_OF,
  sum,
  usd,
  weighted,
} from './rows';

export function share(rows, isPart = isNarration) {
  const whole = rows.filter(inShares);
  const part = whole.filter(isPart);
  const of = (amount) => over(sum(part, amount), sum(whole, amount));
  return {
    cost: usd(cost(part)),
    requests: String(part.length),
    ofCost: of('cost_nanos'),
    ofRequests: of(() => 1),
    ofTokens: of((row) => context(row) + row.output_tokens),
    ofWeightedTokens: of(weighted),
    ofCacheReads: of('cache_read_tokens'),
  };
}

export function amount(rows, nanos) {
  const billed = (mode) =>
    usd(
      sum(
        rows.filter((row) => row.billing_mode === mode),
        nanos,
      ),
    );
  return {
    cash: billed('TOKEN'),
    subscriptionValue: billed('SUBSCRIPTION'),
    unknownBilling: billed('UNKNOWN'),
  };
}

export function spend(rows) {
  const { cash, subscriptionValue, unknownBilling } = amount(rows, 'cost_nanos');
  const count = (column) => String(sum(rows, column));
  return {
    ...{ requests: String(rows.length), unpricedRequests: count((row) => !row.priced) },
    ...{
      inputTokens: count('input_tokens'),
      outputTokens: count('output_tokens'),
      cacheReadTokens: count('cache_read_tokens'),
      cacheWriteTokens: count('cache_write_tokens'),
    },
    ...{
      cost: usd(cost(rows)),
      reportedCost: usd(sum(rows, 'reported_nanos')),
      tokenBilledCost: cash,
      subscriptionValue,
      unknownBillingCost: unknownBilling,
    },
    ...{ narration: share(rows), overhead: share(rows, isOverhead) },
  };
}

export function intervals(rows, { from, to }, interval) {
  const days = Array.from({ length: (Date.parse(to) - Date.parse(from)) / DAY_MS + 1 }, (_, index) =>
    plus(from, index),
  );
  return distinct(days, START_OF[interval]).map((start) => [
    start,
    rows.filter((row) => START_OF[interval](row.day) === start),
  ]);
}

export const trend = (...args) => intervals(...args).map(([start, rows]) => ({ start, spend: spend(rows) }));

export function breakdown(rows, by, top) {
  const ranked = costliest(rows, DIMENSIONS[by][1]);
  return {
    rows: ranked.slice(0, top).map(([key, own]) => ({ key, spend: spend(own) })),
    other: spend(ranked.slice(top).flatMap(([, own]) => own)),
  };
}

export function crossBreakdown(rows, dimensions, top) {
  const keysOf = (row) => dimensions.map((by) => DIMENSIONS[by][1](row));
  const ranked = costliest(rows, (row) => String(keysOf(row)));
  return {
    rows: ranked.slice(0, top).map(([, own]) => {
      const [first, second] = keysOf(own[0]).map((key) => ({ key }));
      return { first, second, spend: spend(own) };
    }),
    other: spend(ranked.slice(top).flatMap(([, own]) => own)),
  };
}

export function cache(rows) {
  const misses = (missed) => ({
    requests: String(missed.length),
    premium: amount(missed, 'miss_premium_nanos'),
  });
  const missed = rows.filter((row) => row.missed);
  const causes = groups(missed, (row) => `${row.cache_miss_cause} ${row.cache_outcome}`).map(([, own]) => ({
    cause: own[0].cache_miss_cause,
    inferred: !own[0].cache_outcome,
    ...misses(own),
  }));
  return {
    readShare: over(sum(rows, 'cache_read_tokens'), sum(rows, context)),
    misses: misses(missed),
    causes: causes.map(() => expect.toBeOneOf(causes)),
  };
}
