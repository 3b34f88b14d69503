import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import type { DayRange } from '@tokentab/platform';
import { parseUsd } from '@tokentab/pricing';
import type { Json } from '@tokentab/testing';
import type { Ledger } from './seed';

/** One report in both languages. Both sides work out the same figures. */
export interface Question {
  selection: string;
  /** Our answer as ClickHouse's rows: labels, whole numbers and ratios. */
  rowsOf(report: Json): unknown[][];
  sql(range: DayRange): string;
  /** The sums from which ClickHouse can answer that. */
  projection?: string;
}

/** With node:http, since fetch's own work would show in a short report's time. */
export async function askFor({ org }: Ledger, selection: string, filter: object): Promise<Json> {
  const query = `query ($filter: SpendFilter!) { org { spend(filter: $filter) { ${selection} } } }`;
  const headers = { authorization: `Bearer ${org.key}`, 'content-type': 'application/json' };
  const asking = request(`${org.url}/graphql`, { method: 'POST', headers }).end(
    JSON.stringify({ query, variables: { filter } }),
  );
  const [response] = await once(asking, 'response');
  const { data, errors } = (await json(response)) as Json;
  if (errors) throw new Error(JSON.stringify(errors));
  return data.org.spend;
}

const nanos = (usd: string): string => String(parseUsd(usd));
const within = ({ from, to }: DayRange): string => `day BETWEEN '${from}' AND '${to}'`;
const NARRATION = "category = 'NARRATION' AND in_shares";
const shareOf = (amount: string): string => `sumIf(${amount}, ${NARRATION}) / sumIf(${amount}, in_shares)`;

const sumsOf = (columns: string[]): string[] =>
  columns.flatMap((column) => [`sumIf(${column}, ${NARRATION})`, `sumIf(${column}, in_shares)`]);
const TOKENS = ['input', 'output', 'cache_read', 'cache_write', 'cache_write_1h'].map(
  (kind) => `${kind}_tokens`,
);
const BY_BILLING = ['TOKEN', 'SUBSCRIPTION', 'UNKNOWN'].map(
  (mode) => `sumIf(cost_nanos, billing_mode = '${mode}')`,
);

export const SHARE_TABLE: Question = {
  projection: `SELECT day, member, count(), sum(cost_nanos), countIf(${NARRATION}), countIf(in_shares),
    ${sumsOf(['cost_nanos', ...TOKENS])} GROUP BY day, member`,
  selection: `breakdown(by: MEMBER, top: 1000) { rows { label spend {
    requests cost narration { cost ofCost ofRequests ofTokens ofWeightedTokens ofCacheReads } } } }`,
  rowsOf: ({ breakdown }) =>
    breakdown.rows.map(({ label, spend: { requests, cost, narration } }: Json) => [
      ...[label, requests, nanos(cost), nanos(narration.cost), narration.ofCost, narration.ofRequests],
      ...[narration.ofTokens, narration.ofWeightedTokens, narration.ofCacheReads],
    ]),
  // The two sums of tokens are worked out from each column's sum, which is quicker than from each row.
  sql(range) {
    const weighted = (weights: Record<string, number>): string => {
      const sum = (where: string): string =>
        Object.entries(weights)
          .map(([kind, weight]) => `${weight} * sumIf(${kind}_tokens, ${where})`)
          .join(' + ');
      return `(${sum(NARRATION)}) / (${sum('in_shares')})`;
    };
    return `
      SELECT member, count(), sum(cost_nanos) AS cost, sumIf(cost_nanos, ${NARRATION}), ${shareOf('cost_nanos')},
        countIf(${NARRATION}) / countIf(in_shares),
        ${weighted({ input: 1, output: 1, cache_read: 1, cache_write: 1 })},
        ${weighted({ input: 20, output: 100, cache_read: 2, cache_write: 25, cache_write_1h: 15 })},
        ${shareOf('cache_read_tokens')}
      FROM requests WHERE ${within(range)} GROUP BY member ORDER BY cost DESC`;
  },
};

export const DAILY_TREND: Question = {
  projection: `SELECT day, count(), sum(cost_nanos), ${BY_BILLING}, ${sumsOf(['cost_nanos'])} GROUP BY day`,
  selection: `trend { start spend {
    requests cost tokenBilledCost subscriptionValue unknownBillingCost narration { cost ofCost } } }`,
  rowsOf: ({ trend }) =>
    trend.map(({ start, spend }: Json) => [
      ...[start, spend.requests],
      ...[spend.cost, spend.tokenBilledCost, spend.subscriptionValue, spend.unknownBillingCost].map(nanos),
      ...[nanos(spend.narration.cost), spend.narration.ofCost],
    ]),
  sql: (range) => `
    SELECT day, count(), sum(cost_nanos),
      ${BY_BILLING},
      sumIf(cost_nanos, ${NARRATION}), ${shareOf('cost_nanos')}
    FROM requests WHERE ${within(range)} GROUP BY day ORDER BY day`,
};
