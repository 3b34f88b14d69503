import { readerOfEveryone } from '@tokentab/orgs';
import { type Database, type DayRange, momentsOf, type Tenant } from '@tokentab/platform';
import { parseUsd } from '@tokentab/pricing';
import { crossBreakdown, partsFor } from '@tokentab/reports';
import type { Json } from '@tokentab/testing';
import type { Way } from './against-clickhouse';
import type { ClickHouse } from './clickhouse';
import type { Question } from './questions';
import { TIME_ZONE } from './seed';

const hexOf = (value: string, length: number): string =>
  `left(lower(hex(SHA256(toString(${value})))), ${length})`;

/** What Claude Code 2.1.358 puts on an `api_request`, from the columns of `requests`. */
const ATTRIBUTES = {
  'user.id': hexOf('member', 64),
  'session.id': hexOf('session', 36),
  'organization.id': hexOf('1', 36),
  'user.email': 'member',
  'user.account_uuid': hexOf('member', 36),
  'user.account_id': hexOf('member', 29),
  'anthropic.provider': "'firstParty'",
  'anthropic.plan': "'team'",
  'terminal.type': "'xterm-256color'",
  'event.name': "'api_request'",
  'event.timestamp': 'at',
  'event.sequence': 'toUnixTimestamp(at) % 1000',
  'prompt.id': hexOf('session + 1', 36),
  model: 'model',
  canonical_model: 'model',
  input_tokens: 'input_tokens',
  output_tokens: 'output_tokens',
  cache_read_tokens: 'cache_read_tokens',
  cache_creation_tokens: 'cache_write_tokens',
  cache_creation_5m_tokens: 'cache_write_tokens',
  cache_creation_1h_tokens: '0',
  cost_usd: 'reported_nanos / 1e9',
  cost_usd_micros: 'intDiv(reported_nanos, 1000)',
  duration_ms: 'cityHash64(at) % 20000',
  ttft_ms: 'cityHash64(at) % 2000',
  request_id: hexOf('at', 28),
  context_window_size: '1000000',
  speed: "'normal'",
  query_source: 'source',
  effort: "'medium'",
};

/**
 * The requests alone, with none of the other events, as the Collector's ClickHouse exporter stores logs: the types,
 * codecs and order of the columns that the question reads.
 */
export function loadCollectorSchema(clickHouse: ClickHouse): void {
  clickHouse.run(`
    CREATE TABLE otel_logs (
      Timestamp DateTime64(9) CODEC(Delta(8), ZSTD(1)),
      ServiceName LowCardinality(String) CODEC(ZSTD(1)),
      Body String CODEC(ZSTD(1)),
      LogAttributes Map(LowCardinality(String), String) CODEC(ZSTD(1))
    ) ENGINE = MergeTree PARTITION BY toDate(Timestamp)
    ORDER BY (toStartOfFiveMinutes(Timestamp), ServiceName, Timestamp)`);
  const entries = Object.entries(ATTRIBUTES).map(([name, value]) => `'${name}', CAST(${value} AS String)`);
  clickHouse.run(
    `INSERT INTO otel_logs SELECT at, 'claude-code', 'claude_code.api_request', map(${entries}) FROM requests`,
  );
  clickHouse.run('OPTIMIZE TABLE otel_logs FINAL');
}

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
