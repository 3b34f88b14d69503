import { type BillingMode, orgOf, type Reader } from '@tokentab/orgs';
import {
  addDays,
  type Day,
  type DayRange,
  join,
  jsonRows,
  momentsOf,
  sql,
  startOfDay,
} from '@tokentab/platform';
import { visibleSpend } from '../filter';
import { spendSource } from '../sums';

export interface UtcDaySpend {
  utcDay: Day;
  memberId: number;
  modelId: number;
  billingMode: BillingMode;
  priced: boolean;
  costNanos: bigint;
}

/**
 * One vendor's requests by UTC day, as its bills have them.
 * The rollups are by local day, so they answer only in UTC itself, or once the requests have been purged.
 */
export async function spendByUtcDay(
  reader: Reader,
  vendor: string,
  utcDays: DayRange,
): Promise<{ days: UtcDaySpend[]; byLocalDay: boolean }> {
  const { timeZone, sealedBefore } = await orgOf(reader);
  const { since, before } = momentsOf(utcDays, 'UTC');
  const byLocalDay = timeZone !== 'UTC' && sealedBefore !== null && since < sealedBefore;
  const around = { from: addDays(utcDays.from, -1), to: addDays(utcDays.to, 1) };
  const [day, priced, source] =
    timeZone === 'UTC' || byLocalDay
      ? [
          sql`r.day`,
          sql`r.unpriced_requests = 0`,
          await spendSource(reader, utcDays, ['MEMBER', 'MODEL', 'VENDOR'], []),
        ]
      : [
          sql`r.at::date`,
          sql`r.priced`,
          sql`FROM requests r JOIN profiles p ON p.id = r.profile_id AND p.org_id = ${reader.orgId}
            WHERE ${visibleSpend(reader, around).where} AND r.at >= ${since} AND r.at < ${before}`,
        ];
  const rows = await jsonRows<Omit<UtcDaySpend, 'costNanos'> & { costNanos: string }>(
    reader.tx,
    sql`
      SELECT ${day} AS "utcDay", r.member_id AS "memberId", r.model_id AS "modelId",
        r.billing_mode AS "billingMode", ${priced} AS priced, sum(r.cost_nanos)::text AS "costNanos"
      ${source} AND p.vendor = ${vendor}
      GROUP BY 1, 2, 3, 4, 5`,
  );
  return {
    days: rows.map((row) => ({ ...row, costNanos: BigInt(row.costNanos) })),
    byLocalDay,
  };
}

export interface StraddlingSpend extends Omit<UtcDaySpend, 'modelId' | 'priced'> {
  /** The organisation's own, which is the one before or after `utcDay`. */
  day: Day;
  teamId: number;
  costCenterId: number;
}

/** One vendor's requests between each of these days' start in UTC and in the organisation's zone. A sealed day has none. */
export async function spendAcrossMidnight(
  reader: Reader,
  vendor: string,
  days: Day[],
): Promise<StraddlingSpend[]> {
  const { timeZone, sealedBefore } = await orgOf(reader);
  const selects = days.flatMap((day) => {
    const [local, utc] = [startOfDay(day, timeZone), startOfDay(day, 'UTC')];
    const [since, before] = local < utc ? [local, utc] : [utc, local];
    if (since >= before || (sealedBefore !== null && since < sealedBefore)) return [];
    return sql`
      SELECT r.day, r.at::date AS "utcDay", r.member_id AS "memberId", r.team_id AS "teamId",
        r.cost_center_id AS "costCenterId", r.billing_mode AS "billingMode", sum(r.cost_nanos)::text AS "costNanos"
      FROM requests r JOIN profiles p ON p.id = r.profile_id AND p.org_id = ${reader.orgId}
      WHERE ${visibleSpend(reader, { from: addDays(day, -1), to: day }).where}
        AND r.at >= ${since} AND r.at < ${before} AND p.vendor = ${vendor}
      GROUP BY 1, 2, 3, 4, 5, 6`;
  });
  if (selects.length === 0) return [];
  const rows = await jsonRows<Omit<StraddlingSpend, 'costNanos'> & { costNanos: string }>(
    reader.tx,
    join(selects, ' UNION ALL '),
  );
  return rows.map((row) => ({ ...row, costNanos: BigInt(row.costNanos) }));
}
