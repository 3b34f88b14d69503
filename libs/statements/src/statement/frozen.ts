import { jsonRows, mapInSlices, raw, selectFrom, slicesOf, sql, type Tenant } from '@tokentab/platform';
import { type Month, monthBefore } from '../months';
import type { Account, Line } from './lines';

export interface ClosedMonth {
  month: Month;
  closedAt: Date;
  revision: bigint;
  settledStamp: string | null;
}

/** Newest first. */
export function closedMonths({ orgId, tx }: Tenant): Promise<ClosedMonth[]> {
  return tx.closedMonth.findMany({
    where: { orgId },
    select: { month: true, closedAt: true, revision: true, settledStamp: true },
    orderBy: { month: 'desc' },
  });
}

/** The closed months that this is the next open one for, newest first. */
export function adjustedIn(month: Month, closed: ClosedMonth[]): ClosedMonth[] {
  const earlier = monthBefore(month);
  const before = closed.find((each) => each.month === earlier);
  return before ? [before, ...adjustedIn(before.month, closed)] : [];
}

/** The lines of one closed statement, or all that closed statements hold for one month's costs. */
export async function frozenLines(
  { orgId, tx }: Tenant,
  by: 'month' | 'for_month',
  month: Month,
): Promise<Line[]> {
  const rows = await jsonRows<Account & { forMonth: Month; cents: [string, string, string, string] }>(
    tx,
    sql`
      SELECT for_month AS "forMonth", member_id AS "memberId", team_id AS "teamId", cost_center_id AS "costCenterId",
        ARRAY[seat_fee_cents, token_billed_cents, subscription_value_cents, unknown_billing_cents]::text[] AS cents
      FROM statement_lines WHERE org_id = ${orgId} AND ${raw(by)} = ${month}`,
  );
  return mapInSlices(rows, ({ cents, ...line }) => ({
    ...line,
    cents: {
      seatFee: BigInt(cents[0]),
      tokenBilled: BigInt(cents[1]),
      subscriptionValue: BigInt(cents[2]),
      unknownBilling: BigInt(cents[3]),
    },
  }));
}

export async function freezeLines({ orgId, tx }: Tenant, month: Month, lines: Line[]): Promise<void> {
  for (const some of slicesOf(lines, 5000))
    await tx.$executeRaw`
    INSERT INTO statement_lines (org_id, month, for_month, member_id, team_id, cost_center_id,
      seat_fee_cents, token_billed_cents, subscription_value_cents, unknown_billing_cents)
    SELECT ${orgId}::int, ${month}, * FROM (${selectFrom(some, {
      for_month: ['text', ({ forMonth }) => forMonth],
      member_id: ['int', ({ memberId }) => memberId],
      team_id: ['int', ({ teamId }) => teamId],
      cost_center_id: ['int', ({ costCenterId }) => costCenterId],
      seat_fee_cents: ['bigint', ({ cents }) => cents.seatFee],
      token_billed_cents: ['bigint', ({ cents }) => cents.tokenBilled],
      subscription_value_cents: ['bigint', ({ cents }) => cents.subscriptionValue],
      unknown_billing_cents: ['bigint', ({ cents }) => cents.unknownBilling],
    })}) fresh`;
}
