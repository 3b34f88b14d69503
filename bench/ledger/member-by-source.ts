import { momentsOf } from '@tokentab/platform';
import { parseUsd } from '@tokentab/pricing';
import type { Json } from '@tokentab/testing';
import type { Question } from './questions';
import { TIME_ZONE } from './seed';

/** In the client's own cost, the only one that the Collector has. */
export function memberBySource(top: number): Question {
  return {
    selection: `crossBreakdown(first: MEMBER, second: SOURCE, top: ${top}) {
      rows { first { label } second { label } spend { requests reportedCost } } }`,
    rowsOf: ({ crossBreakdown }) =>
      crossBreakdown.rows.map(({ first, second, spend }: Json) => [
        ...[`${first.label} ${second.label}`, spend.requests, String(parseUsd(spend.reportedCost))],
      ]),
    sql(range) {
      const { since, before } = momentsOf(range, TIME_ZONE);
      return `
        SELECT concat(member, ' ', source), requests, cost FROM (
          SELECT LogAttributes['user.email'] AS member, LogAttributes['query_source'] AS source, count() AS requests,
            sum(toInt64(LogAttributes['cost_usd_micros'])) * 1000 AS cost
          FROM otel_logs WHERE Body = 'claude_code.api_request'
            AND Timestamp >= ${since.getTime() / 1000} AND Timestamp < ${before.getTime() / 1000}
          GROUP BY member, source) ORDER BY cost DESC LIMIT ${top}`;
    },
  };
}
