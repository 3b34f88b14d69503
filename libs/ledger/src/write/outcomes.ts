import {
  arrayOf,
  type Columns,
  fingerprint,
  groupedBy,
  internRows,
  jsonRows,
  raw,
  selectFrom,
  someOrg,
  sql,
  type Tenant,
} from '@tokentab/platform';
import type { OutcomePointRecord } from '@tokentab/telemetry';
import { OUTCOME_COLUMNS } from '../outcomes';
import { type Arrival, atMsOf, type Placed } from './arrival';

// A working session sends a few points every minute, and a duplicate key for each would add a third to the ledger.
// So a row keeps the marks of its own deltas. A cumulative series has its highest reading in each row instead.

type Point = Placed<OutcomePointRecord>;

const QUARTER_MS = 900_000;
const COLUMNS = Object.values(OUTCOME_COLUMNS);

const quarterOf = (record: OutcomePointRecord): number => atMsOf(record) - (atMsOf(record) % QUARTER_MS);

/** The arrivals, less the outcomes that say nothing new: a delta that is known, or a reading that has not risen. */
export async function withoutKnownOutcomes(tenant: Tenant, arrivals: Arrival[]): Promise<Arrival[]> {
  const points = arrivals.filter(
    (arrival): arrival is Arrival<OutcomePointRecord> => arrival.record.type === 'outcomePoint',
  );
  if (points.length === 0) return arrivals;
  const wanted = selectFrom(points, {
    stream: ['bigint', ({ record }) => record.stream],
    quarter_ms: ['bigint', ({ record }) => quarterOf(record)],
    mark: ['bigint', ({ record }) => record.mark],
    value: ['bigint', ({ record }) => record.value],
  });
  const stored = await jsonRows<{ place: number }>(
    tenant.tx,
    sql`
      SELECT place FROM (SELECT *, row_number() OVER () - 1 AS place FROM (${wanted}) points) wanted
      WHERE (
        SELECT mark = ANY(marks) OR reading >= value FROM outcomes
        WHERE org_id = ${someOrg(tenant)} AND stream = wanted.stream AND quarter <= to_timestamp(quarter_ms / 1000)
        ORDER BY quarter DESC LIMIT 1)`,
  );
  const known = new Set<Arrival | undefined>(stored.map(({ place }) => points[place]));
  for (const stream of groupedBy(points, ({ record }) => record.stream).values()) {
    const marks = new Set<string | undefined>();
    let highest = -1;
    for (const point of stream.sort((a, b) => a.record.atMicros - b.record.atMicros)) {
      const { mark, value } = point.record;
      if (mark === undefined ? value <= highest : marks.has(mark)) known.add(point);
      marks.add(mark);
      highest = Math.max(highest, value);
    }
  }
  return arrivals.filter((arrival) => !known.has(arrival));
}

/** The points have been through `withoutKnownOutcomes`. */
export async function writeOutcomes(tenant: Tenant, points: Point[]): Promise<void> {
  if (points.length === 0) return;
  const originOf = await provideOrigins(tenant, points);
  const columns: Columns<Point> = {
    stream: ['bigint', ({ record }) => record.stream],
    quarter_ms: ['bigint', ({ record }) => quarterOf(record)],
    session_id: ['int', ({ sessionId }) => sessionId],
    identity_id: ['int', ({ identity }) => identity.id],
    origin_id: ['int', (point) => originOf(point).id],
    mark: ['bigint', ({ record }) => record.mark],
    outcome: ['text', ({ record }) => OUTCOME_COLUMNS[record.outcome]],
    value: ['bigint', ({ record }) => record.value],
  };
  const sums = COLUMNS.map((name) => `sum(value) FILTER (WHERE outcome = '${name}' AND mark IS NOT NULL)`);
  const added = COLUMNS.map(
    (name) => `${name} = coalesce(outcomes.${name} + excluded.${name}, outcomes.${name}, excluded.${name})`,
  );
  await tenant.tx.$executeRaw`
    INSERT INTO outcomes (org_id, stream, quarter, session_id, identity_id, origin_id, marks, reading, ${raw(COLUMNS.join())})
    SELECT ${tenant.orgId}::int, stream, to_timestamp(quarter_ms / 1000), min(session_id), min(identity_id), min(origin_id),
      array_agg(mark) FILTER (WHERE mark IS NOT NULL), max(value) FILTER (WHERE mark IS NULL), ${raw(sums.join())}
    FROM (${selectFrom(points, columns)}) points GROUP BY stream, quarter_ms
    ON CONFLICT (org_id, stream, quarter) DO UPDATE SET ${raw(added.join())},
      marks = outcomes.marks || excluded.marks, reading = greatest(outcomes.reading, excluded.reading)`;
  await countRises(
    tenant,
    points.map(({ record }) => record).filter(({ mark }) => mark === undefined),
  );
}

/** A cumulative row counts what its reading adds to those before it, so one that comes late takes its part from the next. */
async function countRises(tenant: Tenant, readings: OutcomePointRecord[]): Promise<void> {
  for (const [outcome, some] of groupedBy(readings, (reading) => reading.outcome)) {
    const column = raw(OUTCOME_COLUMNS[outcome]);
    const streams = arrayOf('bigint', [...new Set(some.map(({ stream }) => stream))]);
    const inStreams = sql`org_id = ${someOrg(tenant)} AND outcomes.stream = ANY(${streams})`;
    await tenant.tx.$executeRaw`
      UPDATE outcomes SET ${column} = rise FROM (
        SELECT stream, quarter, greatest(0, reading - coalesce(max(reading) OVER earlier, 0)) AS rise
        FROM outcomes WHERE ${inStreams}
        WINDOW earlier AS (PARTITION BY stream ORDER BY quarter ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)) rises
      WHERE ${inStreams} AND outcomes.stream = rises.stream AND outcomes.quarter = rises.quarter
        AND ${column} IS DISTINCT FROM rise`;
  }
}

function provideOrigins(tenant: Tenant, points: Point[]): Promise<(point: Point) => { id: number }> {
  return internRows(tenant, points, {
    table: 'outcome_origins',
    textOf: ({ record }) => JSON.stringify([record.repository, record.team, record.costCenter]),
    key: ['fingerprint', 'uuid', fingerprint],
    select: sql`id`,
    columnsFor: () => ({
      repository: ['text', ({ record }) => record.repository],
      team: ['text', ({ record }) => record.team?.toLowerCase()],
      cost_center: ['text', ({ record }) => record.costCenter?.toLowerCase()],
    }),
  });
}
