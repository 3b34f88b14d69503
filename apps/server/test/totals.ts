import type { Json, Totals } from '@tokentab/testing';
import { expect } from 'vitest';

export const TOTALS = 'requests inputTokens outputTokens cacheReadTokens cacheWriteTokens reportedCost';

/** A manifest's figures are sums of floats, so its cost is compared to a hundred-millionth. */
export function expectTotals(spend: Record<string, string>, { reportedCost, ...counts }: Totals): void {
  expect(spend).toMatchObject(
    Object.fromEntries(Object.entries(counts).map(([name, count]) => [name, String(count)])),
  );
  expect(Number(spend.reportedCost)).toBeCloseTo(reportedCost, 8);
}

export const BY_SOURCE = `breakdown(by: SOURCE) { rows { label spend { ${TOTALS} } } }`;

export function expectSources({ rows }: Json, bySource: Record<string, Totals>): void {
  expect(rows.map(({ label }: Json) => label).sort()).toEqual(Object.keys(bySource).sort());
  for (const { label, spend } of rows) expectTotals(spend, bySource[label] as Totals);
}
