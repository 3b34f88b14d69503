import { asPeople, NONE, type Reader } from '@tokentab/orgs';
import { jsonRows, sql, someOrg } from '@tokentab/platform';
import { IS_IMPORTED } from '../look-ups';

/** What one member's clients say that their sessions cost, and how much of it no request shows. Money is in nano-dollars. */
export interface MetricGap {
  memberId: number;
  /** Null where they have only imported sessions. */
  metric: bigint | null;
  /** What the metric shows. */
  missing: bigint;
  /** The part of `missing` that was neither the main thread nor a subagent. */
  missingAuxiliary: bigint;
  /** Metric with no session, which can't be compared with anything. */
  uncompared: bigint;
  /** What their transcripts' totals show beyond all that. Null where none adds to what telemetry says. */
  hidden: bigint | null;
}

/** The client adds floats and we round each request, so the two can differ by this much and still agree. */
const ROUNDING_NANOS = 10_000;

/**
 * Compares whole sessions, those whose last point lies between the two moments. A held or voided request did arrive.
 * A transcript's total and the metric are the same money, so what is missing is the greater of their gaps.
 */
export async function metricGaps(
  reader: Reader,
  { since, before }: { since: Date; before: Date },
): Promise<MetricGap[]> {
  const { orgId, tx } = reader;
  const rows = await jsonRows<
    Record<Exclude<keyof MetricGap, 'memberId'>, string | null> & { memberId: number }
  >(
    tx,
    sql`
      WITH in_range AS (
        SELECT * FROM cost_series WHERE org_id = ${orgId} AND last_at >= ${since} AND last_at < ${before}),
      compared AS (
        SELECT said.identity_id, said.metric, gap, said.auxiliary - events.auxiliary AS auxiliary_gap,
          CASE WHEN hidden > ${ROUNDING_NANOS} THEN hidden WHEN said.imported IS NOT NULL AND events.any_imported THEN 0 END AS hidden
        FROM (SELECT DISTINCT session_id FROM in_range WHERE session_id <> ${NONE}) session,
          LATERAL (
            SELECT sum(cost_nanos) FILTER (WHERE NOT imported) AS metric, max(cost_nanos) FILTER (WHERE imported) AS imported,
              coalesce(sum(cost_nanos) FILTER (WHERE auxiliary), 0) AS auxiliary,
              (array_agg(identity_id ORDER BY imported, last_at DESC, key))[1] AS identity_id,
              (array_agg(last_at ORDER BY imported, last_at DESC))[1] AS last_at
            FROM cost_series WHERE org_id = ${someOrg(reader)} AND session_id = session.session_id) said,
          LATERAL (
            SELECT coalesce(sum(reported_nanos), 0) AS total, bool_or(${IS_IMPORTED}) AS any_imported,
              sum(reported_nanos) FILTER (WHERE NOT ${IS_IMPORTED}) AS live,
              coalesce(sum(reported_nanos) FILTER (WHERE category NOT IN ('MAIN', 'SUBAGENT')), 0) AS auxiliary
            FROM session_days WHERE org_id = ${someOrg(reader)} AND session_id = session.session_id) events,
          LATERAL (
            SELECT coalesce(sum(reported_nanos), 0) AS total
            FROM excluded_requests WHERE org_id = ${someOrg(reader)} AND session_id = session.session_id) excluded,
          -- Where a session has events, its imports are from before its metric began.
          LATERAL (SELECT said.metric - coalesce(events.live, events.total) - excluded.total AS gap) of_metric,
          LATERAL (SELECT said.imported - events.total - excluded.total - greatest(gap, 0) AS hidden) of_total
        WHERE said.last_at >= ${since} AND said.last_at < ${before}
        UNION ALL
        SELECT identity_id, cost_nanos, NULL, NULL, NULL FROM in_range WHERE session_id = ${NONE})
      SELECT member_id AS "memberId", sum(metric)::text AS metric, sum(hidden)::text AS hidden,
        coalesce(sum(gap) FILTER (WHERE gap > ${ROUNDING_NANOS}), 0)::text AS missing,
        coalesce(sum(least(gap, auxiliary_gap)) FILTER (WHERE least(gap, auxiliary_gap) > ${ROUNDING_NANOS}), 0)::text
          AS "missingAuxiliary",
        coalesce(sum(metric) FILTER (WHERE gap IS NULL), 0)::text AS uncompared
      FROM compared JOIN identities i ON i.id = compared.identity_id AND i.org_id = ${orgId}
      WHERE metric IS NOT NULL OR hidden IS NOT NULL GROUP BY member_id`,
  );
  return (await asPeople(reader, rows)).map((row) => ({
    memberId: row.memberId,
    metric: row.metric === null ? null : BigInt(row.metric),
    missing: BigInt(row.missing ?? 0),
    missingAuxiliary: BigInt(row.missingAuxiliary ?? 0),
    uncompared: BigInt(row.uncompared ?? 0),
    hidden: row.hidden === null ? null : BigInt(row.hidden),
  }));
}
