import type { ClickHouse } from './clickhouse';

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
