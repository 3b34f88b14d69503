import { expect, test } from 'vitest';
import { whyImpossible } from '../src/exclusions/plausibility';

test.for([
  [10_000_000, 0, undefined],
  [10_000_001, 9, 'REPORTED_COST_TOO_LOW'],
  [10_000_001, 10, undefined],
  [100_000_000, null, undefined],
  [100_000_001, null, 'NO_REPORTED_COST'],
])('%i tokens that cost 100 and report %s: %s', ([inputTokens, reportedNanos, cause]) => {
  const observed = { inputTokens, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, reportedNanos };
  expect(whyImpossible({ observed, decided: { price: { costNanos: 100n } } })).toBe(cause);
});
