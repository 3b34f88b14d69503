import { asPeople, orgOf, type Reader, visibleMemberIds } from '@tokentab/orgs';
import { type DayRange, groupedBy, jsonRows, momentsOf, type Rows, sql } from '@tokentab/platform';
import { checkRange } from '@tokentab/reports';

type WindowKind = Rows.QuotaWindowKind;

export interface WindowUse {
  /** The highest use of any one window, from 0 to 100. */
  peakPercent: number;
  /** How many windows were reported. */
  windows: number;
  /** How many of them reached 100%. */
  exhausted: number;
}

/** A kind of window is null where none was reported: that is "we can't tell", not "unused". */
export interface ReportedQuota {
  memberId: number;
  fiveHour: WindowUse | null;
  weekly: WindowUse | null;
}

/**
 * The quota that members' status lines reported, for the members that have a report. A window counts if its
 * use rose at some time in the range.
 */
export async function reportedQuota(
  reader: Reader,
  range: DayRange,
  memberIds?: number[],
): Promise<ReportedQuota[]> {
  checkRange(range);
  const { since, before } = momentsOf(range, (await orgOf(reader)).timeZone);
  const rows = await jsonRows<WindowUse & { memberId: number; kind: WindowKind }>(
    reader.tx,
    sql`
      SELECT member_id AS "memberId", kind, max(used_percent) AS "peakPercent", count(*) AS windows,
        count(*) FILTER (WHERE used_percent >= 100) AS exhausted
      FROM quota_windows
      WHERE org_id = ${reader.orgId} AND resets_at >= ${since} AND peak_at >= ${since} AND first_at < ${before}
      GROUP BY member_id, kind`,
  );
  const byMember = groupedBy(await asPeople(reader, rows), ({ memberId }) => memberId);
  const visible = visibleMemberIds(reader, memberIds ?? [...byMember.keys()]) ?? [];
  return [...new Set(visible)]
    .filter((memberId) => byMember.has(memberId))
    .sort((a, b) => a - b)
    .map((memberId) => {
      const useOf = (kind: WindowKind): WindowUse | null =>
        together((byMember.get(memberId) ?? []).filter((row) => row.kind === kind));
      return { memberId, fiveHour: useOf('FIVE_HOUR'), weekly: useOf('WEEKLY') };
    });
}

function together(uses: WindowUse[]): WindowUse | null {
  if (uses.length === 0) return null;
  return {
    peakPercent: Math.max(...uses.map(({ peakPercent }) => peakPercent)),
    windows: uses.reduce((sum, { windows }) => sum + windows, 0),
    exhausted: uses.reduce((sum, { exhausted }) => sum + exhausted, 0),
  };
}
