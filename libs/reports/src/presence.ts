import type { Reader } from '@tokentab/orgs';
import { type Day, type DayRange, jsonRows, sql } from '@tokentab/platform';
import type { Axis } from './axes';
import type { SpendFilter } from './filter';
import { vendorsInUse } from './names/vendors';
import { spendSource, sumColumns } from './sums';

// Who made requests, and when, with no amounts. The reader must see everyone.

export interface ActiveDays {
  memberId: number;
  vendor: string;
  /** Counted from the range's first, in order. */
  days: number[];
  /** Of the last of them. */
  teamId: number;
}

/** With one vendor, a much smaller rollup answers. */
async function vendorAxis(reader: Reader): Promise<{ axes: Axis[]; only?: string }> {
  const vendors = await vendorsInUse(reader);
  return vendors.length > 1 ? { axes: ['VENDOR'] } : { axes: [], only: vendors[0] ?? '' };
}

export async function activeDays(reader: Reader, range: DayRange): Promise<ActiveDays[]> {
  const { axes, only } = await vendorAxis(reader);
  return jsonRows(
    reader.tx,
    sql`
      SELECT member_id AS "memberId", vendor, array_agg(day - ${range.from}::date ORDER BY day) AS days,
        (array_agg(team_id ORDER BY day DESC))[1] AS "teamId"
      FROM (
        SELECT r.member_id, ${only === undefined ? sql`p.vendor` : sql`${only}::text`} AS vendor, r.day, max(r.team_id) AS team_id
        ${await spendSource(reader, range, ['MEMBER', 'TEAM', ...axes], [])} GROUP BY 1, 2, 3) active
      GROUP BY 1, 2`,
  );
}

/** Whether a member has any request in the filter, or any that one vendor bills. */
export async function membersSeenIn(
  reader: Reader,
  filter: SpendFilter,
  byVendor = false,
): Promise<(memberId: number, vendor?: string) => boolean> {
  const { axes, only } = byVendor ? await vendorAxis(reader) : { axes: [], only: undefined };
  const [memberIds = [], vendors] = (await sumColumns(reader, filter, ['MEMBER', ...axes], [])).keys;
  const seen = new Set(memberIds.map((id, row) => `${id} ${vendors?.[row] ?? only}`));
  return (memberId, vendor) => seen.has(`${memberId} ${vendor}`);
}

export interface LatestVersions {
  memberId: number;
  codingAgent: string;
  /** Those of their last day with that agent. */
  versions: (string | null)[];
  day: Day;
}

export async function latestVersions(reader: Reader, range: DayRange): Promise<LatestVersions[]> {
  return jsonRows(
    reader.tx,
    sql`
      SELECT DISTINCT ON (member_id, coding_agent) member_id AS "memberId", coding_agent AS "codingAgent", day,
        array_agg(client_version) AS versions
      FROM (
        SELECT r.member_id, p.coding_agent, p.client_version, max(r.day) AS day
        ${await spendSource(reader, range, ['CLIENT_VERSION'], [])} GROUP BY 1, 2, 3) used
      GROUP BY 1, 2, 3 ORDER BY 1, 2, 3 DESC`,
  );
}
