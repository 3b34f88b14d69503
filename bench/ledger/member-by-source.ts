import { readerOfEveryone } from '@tokentab/orgs';
import { type Database, type DayRange, momentsOf, type Tenant } from '@tokentab/platform';
import { parseUsd } from '@tokentab/pricing';
import { crossBreakdown, partsFor } from '@tokentab/reports';
import type { Json } from '@tokentab/testing';
import type { Way } from './against-clickhouse';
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

/** All of its rows from the function behind that field, in this process, as ClickHouse's are. */
export function memberBySourceInProcess(database: Database, orgId: number): Way {
  const parts = partsFor(['requests', 'reportedCost']);
  const ask = async (tenant: Tenant, range: DayRange): Promise<unknown[][]> => {
    const { rows } = await crossBreakdown(
      readerOfEveryone(tenant),
      range,
      ['MEMBER', 'SOURCE'],
      Infinity,
      parts,
    );
    return rows.map(({ first, second, spend }) => [
      `${first.label} ${second.label}`,
      spend.requests,
      spend.reportedCost,
    ]);
  };
  return {
    name: 'in this process',
    ask: (range) => database.forOrg(orgId, (tenant) => ask(tenant, range), { snapshot: true }),
    rowsOf: (rows) => rows,
  };
}
