import type { BillingMode, Reader } from '@tokentab/orgs';
import { type Day, type DayRange, jsonRows, sql } from '@tokentab/platform';
import type { SpendFilter } from '../filter';
import { withProfileOf } from '../look-ups';
import { spendSource } from '../sums';
import { type RequestFilter, visibleRequests } from './requests';

export interface UsualHour {
  memberId: number;
  /** The clock hours in which the member made a request. */
  activeHours: number;
  /** The mean cost of such an hour. */
  memberNanos: bigint;
  /** The same for one of their sessions. */
  sessionNanos: bigint;
}

/** What an hour of work cost each member, in the filter's days before a moment. */
export async function usualHours(reader: Reader, filter: RequestFilter, before: Date): Promise<UsualHour[]> {
  return reader.tx.$queryRaw<UsualHour[]>`
    SELECT member_id AS "memberId", count(DISTINCT hour)::int AS "activeHours",
      (sum(cost) / count(DISTINCT hour))::bigint AS "memberNanos", avg(cost)::bigint AS "sessionNanos"
    FROM (
      SELECT r.member_id, date_trunc('hour', r.at) AS hour, sum(r.cost_nanos) AS cost FROM requests r
      WHERE ${await visibleRequests(reader, filter)} AND r.at < ${before} GROUP BY 1, 2, r.session_id) hours
    GROUP BY member_id`;
}

/** The latest request in these days that is not dated after `until`. */
export async function lastRequestAt(reader: Reader, days: DayRange, until: Date): Promise<Date | undefined> {
  const [last] = await reader.tx.$queryRaw<{ at: Date }[]>(
    sql`SELECT r.at FROM requests r WHERE ${await visibleRequests(reader, days)} AND r.at <= ${until} ORDER BY r.at DESC LIMIT 1`,
  );
  return last?.at;
}

/** The last of these days on which each member made a request. */
export async function lastDaysOf(
  reader: Reader,
  filter: SpendFilter,
): Promise<{ memberId: number; day: Day }[]> {
  return jsonRows(
    reader.tx,
    sql`SELECT r.member_id AS "memberId", max(r.day) AS day ${await spendSource(reader, filter, ['MEMBER', 'DAY'], [])} GROUP BY 1`,
  );
}

/** The last day on which each member used fast mode where a seat would have covered the standard speed. */
export async function fastBesideSeat(
  reader: Reader,
  filter: SpendFilter,
): Promise<{ memberId: number; day: Day }[]> {
  return jsonRows(
    reader.tx,
    sql`
      SELECT r.member_id AS "memberId", max(r.day) AS day ${await spendSource(reader, filter, ['MEMBER'], ['fast_saving_nanos'])}
        AND r.fast_saving_nanos > 0 AND r.fast_saving_nanos = r.cost_nanos GROUP BY 1`,
  );
}

export interface LatestRequest {
  sessionId: number;
  memberId: number;
  teamId: number;
  costCenterId: number;
  billingMode: BillingMode;
  repository: string | null;
  atMs: number;
}

/** Each session's last request in these days. */
export async function latestRequests(reader: Reader, filter: RequestFilter): Promise<LatestRequest[]> {
  return jsonRows(
    reader.tx,
    sql`
      SELECT r.session_id AS "sessionId", r.member_id AS "memberId", r.team_id AS "teamId", r.cost_center_id AS "costCenterId",
        r.billing_mode AS "billingMode", p.repository, extract(epoch FROM r.at) * 1000 AS "atMs"
      FROM (
        SELECT DISTINCT ON (r.session_id, r.member_id) * FROM requests r WHERE ${await visibleRequests(reader, filter)}
        ORDER BY r.session_id, r.member_id, r.at DESC, r.id DESC) r ${withProfileOf('r')}`,
  );
}
