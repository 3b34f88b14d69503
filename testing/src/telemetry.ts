/** A plain value, or an `AnyValue` as it should go on the wire. Undefined leaves the attribute out. */
export type Attributes = Record<string, string | number | boolean | object | undefined>;

export const DAY = '2026-12-10';
export const NOON = `${DAY}T12:00:00Z`;

let serial = 0;

export const emailOf = (number: number): string => `dev-${String(number).padStart(2, '0')}@example.com`;

/** A member, in a session of their own. */
export const dev = (number: number): { 'user.email': string; 'session.id': string } => ({
  'user.email': emailOf(number),
  'session.id': `session-${number}`,
});

const nanos = (at: string | number): string => `${BigInt(new Date(at).getTime()) * 1_000_000n}`;

function keyValues(attributes: Attributes): object[] {
  return Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : { key, value: anyValue(value) },
  );
}

function anyValue(value: string | number | boolean | object): object {
  if (typeof value === 'object') return value;
  if (typeof value === 'number')
    return Number.isInteger(value) ? { intValue: value } : { doubleValue: value };
  return typeof value === 'string' ? { stringValue: value } : { boolValue: value };
}

export function event(name: string, attributes: Attributes, at: string | number = NOON): object {
  return {
    timeUnixNano: nanos(at),
    observedTimeUnixNano: nanos(at),
    body: { stringValue: `claude_code.${name}` },
    attributes: keyValues({ 'event.name': name, ...attributes }),
  };
}

/** A main-thread request on Opus 5.5, by dev-01, with no tokens unless they are given. */
export function request(attributes: Attributes = {}, at?: string | number): object {
  const defaults = {
    'user.id': 'installation-1',
    'user.email': 'dev-01@example.com',
    'session.id': 'session-1',
    request_id: `req_${++serial}`,
    model: 'claude-opus-5-5',
    query_source: 'repl_main_thread',
  };
  return event('api_request', { ...defaults, ...attributes }, at);
}

/** A request that costs this many dollars: Opus 5.5 takes $4 for a million input tokens. */
export function spending(dollars: number, attributes: Attributes = {}, at?: string | number): object {
  return request({ input_tokens: Math.round(dollars * 250_000), cost_usd: dollars, ...attributes }, at);
}

export function logs(logRecords: unknown[], resource: Attributes = {}): object {
  const attributes = keyValues({ 'service.name': 'claude-code', 'service.version': '2.1.358', ...resource });
  const scope = { name: 'com.anthropic.claude_code.events' };
  return { resourceLogs: [{ resource: { attributes }, scopeLogs: [{ scope, logRecords }] }] };
}

export interface CostPoint {
  dollars: number;
  start?: string | number;
  at?: string | number;
  attributes?: Attributes;
}

/** A point of any of Claude Code's sums, by dev-01. */
export interface Point extends Omit<CostPoint, 'dollars'> {
  metric: string;
  value: number;
}

export function metrics(points: Point[], temporality: 'delta' | 'cumulative' = 'delta'): object {
  const defaults = {
    'user.id': 'installation-1',
    'user.email': 'dev-01@example.com',
    'session.id': 'session-1',
  };
  const sumOf = (name: string): object => ({
    aggregationTemporality: temporality === 'delta' ? 1 : 2,
    isMonotonic: true,
    dataPoints: points
      .filter(({ metric }) => metric === name)
      .map(({ value, start = `${DAY}T11:00:00Z`, at = NOON, attributes }) => ({
        startTimeUnixNano: nanos(start),
        timeUnixNano: nanos(at),
        asDouble: value,
        attributes: keyValues({ ...defaults, ...attributes }),
      })),
  });
  const names = [...new Set(points.map(({ metric }) => metric))];
  const sums = names.map((name) => ({ name: `claude_code.${name}`, sum: sumOf(name) }));
  return { resourceMetrics: [{ scopeMetrics: [{ metrics: sums }] }] };
}

export function costMetric(points: CostPoint[], temporality?: 'delta' | 'cumulative'): object {
  const asPoint = ({ dollars, attributes, ...times }: CostPoint): Point => ({
    ...times,
    metric: 'cost.usage',
    value: dollars,
    attributes: { query_source: 'main', ...attributes },
  });
  return metrics(points.map(asPoint), temporality);
}

export const commits = (value: number, attributes?: Attributes, at?: string | number): Point => ({
  metric: 'commit.count',
  value,
  attributes,
  at,
});

export function spans(attributes: Attributes): object {
  const span = {
    traceId: 'ab'.repeat(16),
    spanId: 'cd'.repeat(8),
    name: 'claude_code.llm_request',
    kind: 1,
    startTimeUnixNano: nanos(NOON),
    attributes: keyValues(attributes),
  };
  return { resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] };
}
