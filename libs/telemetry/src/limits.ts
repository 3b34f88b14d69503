/** For one export, live or in a file. A Collector's default batch is 8,192 records: 13 MiB of JSON, with 800,000 values. */
export const EXPORT_LIMITS = {
  /** Before and after inflating. The largest export that a client can make is 512 records of 60 KB. */
  bytes: 32 * 2 ** 20,
  /** Log records, and the points of the metrics that are read. */
  records: 50_000,
  /** In protobuf: resources, scopes, log records, metrics and spans together. */
  parts: 500_000,
  /** An attribute's value is 10 deep. Protobuf needs no such limit, since nested values are never entered. */
  jsonDepth: 200,
  jsonValues: 2_000_000,
} as const;

export const RECORD_LIMITS = {
  /** Longer text is cut. The longest real values are model ARNs, at about 120. */
  textLength: 256,
  /** A cost point has about 15, and OpenTelemetry's SDKs stop at 128. */
  pointAttributes: 1000,
  tokensPerClass: 1_000_000_000,
  /** A larger reported cost is treated as absent. */
  reportedUsd: 1_000_000,
  /** Commits, lines or seconds in one point. */
  outcomes: 100_000_000,
  earliestMs: Date.UTC(2020, 0, 1),
  futureDays: 400,
} as const;
