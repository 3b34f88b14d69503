import { type Columns, fingerprint, selectFrom, sql, type Tenant } from '@tokentab/platform';
import type { CostPointRecord } from '@tokentab/telemetry';
import { type Placed, timestampOf } from './arrival';

const COLUMNS: Columns<Placed<CostPointRecord>> = {
  key: ['uuid', ({ record }) => fingerprint(rowOf(record))],
  session_id: ['int', ({ sessionId }) => sessionId],
  identity_id: ['int', ({ identity }) => identity.id],
  auxiliary: ['bool', ({ record }) => record.auxiliary],
  imported: ['bool', ({ record }) => record.imported ?? false],
  cost_nanos: ['bigint', ({ record }) => record.costNanos],
  at: ['timestamptz', ({ record }) => timestampOf(record)],
};

/** Which points share a row. Nothing names a process, so a cumulative series is told apart by its start. */
function rowOf({ sessionId, series, cumulative, startMicros, atMicros }: CostPointRecord): string {
  if (cumulative) return `cumulative\0${sessionId ?? ''}\0${series}\0${startMicros}`;
  // Without a session a series never ends, and one row would date all of it to its last point.
  return sessionId === undefined ? `point\0${series}\0${atMicros}` : `delta\0${sessionId}\0${series}`;
}

/** The points have been through `dropDuplicates`, so deltas can be added up. */
export async function writeCostPoints(
  { orgId, tx }: Tenant,
  points: Placed<CostPointRecord>[],
): Promise<void> {
  for (const cumulative of [false, true]) {
    const some = points.filter(({ record }) => record.cumulative === cumulative);
    if (some.length === 0) continue;
    const [inBatch, withStored] = cumulative
      ? [sql`max(cost_nanos)`, sql`greatest(cost_series.cost_nanos, excluded.cost_nanos)`]
      : [sql`sum(cost_nanos)`, sql`cost_series.cost_nanos + excluded.cost_nanos`];
    await tx.$executeRaw`
      INSERT INTO cost_series (org_id, key, session_id, identity_id, auxiliary, imported, cost_nanos, last_at, with_outcomes)
      SELECT ${orgId}::int, key, min(session_id), min(identity_id), bool_or(auxiliary), bool_or(imported), ${inBatch}, max(at),
        NOT bool_or(imported)
      FROM (${selectFrom(some, COLUMNS)}) points GROUP BY key
      ON CONFLICT (org_id, key)
      DO UPDATE SET cost_nanos = ${withStored}, last_at = greatest(cost_series.last_at, excluded.last_at)`;
  }
}
