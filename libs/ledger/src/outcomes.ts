import {
  arrayOf,
  type DayRange,
  momentsOf,
  periodStartsIn,
  someOrg,
  sql,
  type Sql,
  startOfDay,
  type Tenant,
} from '@tokentab/platform';
import type { Outcome } from '@tokentab/telemetry';

// Outcomes are stored as they were reported, by the quarter hour, which no time zone's midnight splits. Their day,
// member and team are worked out when they are read, so they follow every correction without being restated.

export const OUTCOME_COLUMNS: Record<Outcome, string> = {
  commits: 'commits',
  pullRequests: 'pull_requests',
  linesAdded: 'lines_added',
  linesRemoved: 'lines_removed',
  editsAccepted: 'edits_accepted',
  editsRejected: 'edits_rejected',
  activeMs: 'active_ms',
};

/** The day of a moment within the range. The days' starts are ours, since Postgres may know other time zones. */
export function localDayOf(moment: Sql, range: DayRange, timeZone: string): Sql {
  const starts = periodStartsIn(range, 'DAY').map((day) => startOfDay(day, timeZone).toISOString());
  return sql`(${range.from}::date + width_bucket(${moment}, ${arrayOf('timestamptz', starts)}) - 1)`;
}

/** A query for the `session_id` and `day` where every request was voided or dropped. Their outcomes count no more. */
export function voidedSessionDays(tenant: Tenant, range: DayRange, timeZone: string): Sql {
  const { since, before } = momentsOf(range, timeZone);
  return sql`
    SELECT * FROM (
      SELECT DISTINCT session_id, ${localDayOf(sql`at`, range, timeZone)} AS day FROM excluded_requests
      WHERE org_id = ${tenant.orgId} AND at >= ${since} AND at < ${before} AND state <> 'HELD' AND session_id <> 0
      OFFSET 0) excluded
    WHERE (SELECT true FROM session_days
      WHERE session_id = excluded.session_id AND org_id = ${someOrg(tenant)} AND day = excluded.day LIMIT 1) IS NULL`;
}
