import { type BillingMode, type Reader } from '@tokentab/orgs';
import { type Day, type DayRange, jsonRows, mapInSlices, selectFrom, sql } from '@tokentab/platform';
import { CLAUDE_CODE } from '@tokentab/telemetry';
import { spendSource } from '../sums';

/** A member's use of Claude Code in one billing mode. */
export interface SeatUse {
  memberId: number;
  billingMode: BillingMode;
  /** Of any request in the range, counted or not. */
  firstDay: Day;
  lastDay: Day;
  costNanos: bigint;
  narrationNanos: bigint;
  unpricedRequests: bigint;
}

/**
 * The use that a seat could cover, which leaves out fast mode. It counts from `countedFrom`, or from the day
 * that `laterStarts` has for the member.
 */
export async function seatUse(
  reader: Reader,
  range: DayRange,
  countedFrom: Day,
  laterStarts: Map<number, Day>,
): Promise<SeatUse[]> {
  const starts = selectFrom(
    [...laterStarts].filter(([, day]) => day !== countedFrom),
    {
      member_id: ['int', ([memberId]) => memberId],
      day: ['date', ([, day]) => day],
    },
  );
  const source = await spendSource(
    reader,
    { ...range, codingAgents: [CLAUDE_CODE] },
    ['MEMBER', 'CATEGORY'],
    [],
  );
  const rows = await jsonRows<SeatUse>(
    reader.tx,
    sql`
      SELECT used.member_id AS "memberId", billing_mode AS "billingMode", min(used.day) AS "firstDay",
        max(used.day) AS "lastDay", sum(cost_nanos * counts)::text AS "costNanos",
        sum(cost_nanos * counts * (category = 'NARRATION')::int)::text AS "narrationNanos",
        sum(unpriced_requests * counts)::text AS "unpricedRequests"
      FROM (SELECT r.*, p.speed ${source}) used
        LEFT JOIN (${starts}) start ON start.member_id = used.member_id,
        LATERAL (
          SELECT (used.day >= coalesce(start.day, ${countedFrom}::date) AND speed IS DISTINCT FROM 'fast')::int
            AS counts) weight
      GROUP BY 1, 2`,
  );
  return mapInSlices(rows, (row) =>
    Object.assign(row, {
      costNanos: BigInt(row.costNanos),
      narrationNanos: BigInt(row.narrationNanos),
      unpricedRequests: BigInt(row.unpricedRequests),
    }),
  );
}
