import { asPeople, NONE, type Reader } from '@tokentab/orgs';
import { jsonRows, sql, someOrg } from '@tokentab/platform';

/** What one member's cost metric shows, and how much of it no event does. Money is in nano-dollars. */
export interface MetricGap {
  memberId: number;
  metric: bigint;
  missing: bigint;
  /** The part of `missing` that was neither the main thread nor a subagent. */
  missingAuxiliary: bigint;
  /** Metric with no session, which can't be compared with anything. */
  uncompared: bigint;
}

/** The client adds floats and we round each request, so the two can differ by this much and still agree. */
const ROUNDING_NANOS = 10_000;

/** Compares whole sessions, those whose last point lies between the two moments. A held or voided request did arrive. */
export async function metricGaps(
  reader: Reader,
  { since, before }: { since: Date; before: Date },
): Promise<MetricGap[]> {
  const { orgId, tx } = reader;
  const rows = await jsonRows<Record<Exclude<keyof MetricGap, 'memberId'>, string> & { memberId: number }>(
    tx,
    sql`
      WITH in_range AS (
        SELECT * FROM cost_series WHERE org_id = ${orgId} AND last_at >= ${since} AND last_at < ${before}),
      compared AS (
        SELECT metric.identity_id, metric.total, metric.total - events.total - excluded.total AS gap,
          metric.auxiliary - events.auxiliary AS auxiliary_gap
        FROM (SELECT DISTINCT session_id FROM in_range WHERE session_id <> ${NONE}) session,
          LATERAL (
            SELECT sum(cost_nanos) AS total, coalesce(sum(cost_nanos) FILTER (WHERE auxiliary), 0) AS auxiliary,
              (array_agg(identity_id ORDER BY last_at DESC, key))[1] AS identity_id, max(last_at) AS last_at
            FROM cost_series WHERE org_id = ${someOrg(reader)} AND session_id = session.session_id) metric,
          LATERAL (
            SELECT coalesce(sum(reported_nanos), 0) AS total,
              coalesce(sum(reported_nanos) FILTER (WHERE category NOT IN ('MAIN', 'SUBAGENT')), 0) AS auxiliary
            FROM session_days WHERE org_id = ${someOrg(reader)} AND session_id = session.session_id) events,
          LATERAL (
            SELECT coalesce(sum(reported_nanos), 0) AS total
            FROM excluded_requests WHERE org_id = ${someOrg(reader)} AND session_id = session.session_id) excluded
        WHERE metric.last_at < ${before}
        UNION ALL
        SELECT identity_id, cost_nanos, NULL, NULL FROM in_range WHERE session_id = ${NONE})
      SELECT member_id AS "memberId", sum(total)::text AS metric,
        coalesce(sum(gap) FILTER (WHERE gap > ${ROUNDING_NANOS}), 0)::text AS missing,
        coalesce(sum(least(gap, auxiliary_gap)) FILTER (WHERE least(gap, auxiliary_gap) > ${ROUNDING_NANOS}), 0)::text
          AS "missingAuxiliary",
        coalesce(sum(total) FILTER (WHERE gap IS NULL), 0)::text AS uncompared
      FROM compared JOIN identities i ON i.id = compared.identity_id AND i.org_id = ${orgId}
      GROUP BY member_id`,
  );
  return (await asPeople(reader, rows)).map((row) => ({
    memberId: row.memberId,
    metric: BigInt(row.metric),
    missing: BigInt(row.missing),
    missingAuxiliary: BigInt(row.missingAuxiliary),
    uncompared: BigInt(row.uncompared),
  }));
}
