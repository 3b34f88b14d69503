import { columnOf } from '@tokentab/dimensions';
import {
  jsonRows,
  mapInSlices,
  raw,
  type Rows,
  selectFrom,
  slicesOf,
  sql,
  type Tenant,
} from '@tokentab/platform';
import { type Month, monthBefore } from '../months';
import { type Figures, FIGURES, type Line } from './lines';

const COLUMNS = raw(FIGURES.map((figure) => `${columnOf(figure)}_cents`).join());

export interface ClosedMonth {
  month: Month;
  closedAt: Date;
  revision: bigint;
  settledStamp: string | null;
  /** What has happened to it since it was last settled. */
  causes: Rows.AdjustmentCause[];
}

/** Newest first. */
export function closedMonths({ orgId, tx }: Tenant): Promise<ClosedMonth[]> {
  return tx.closedMonth.findMany({
    where: { orgId },
    select: { month: true, closedAt: true, revision: true, settledStamp: true, causes: true },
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
  const rows = await jsonRows<Omit<Line, 'cents'> & { cents: string[] }>(
    tx,
    sql`
      SELECT for_month AS "forMonth", member_id AS "memberId", team_id AS "teamId", cost_center_id AS "costCenterId",
        vendor, charge_id AS "chargeId", causes, ARRAY[${COLUMNS}]::text[] AS cents
      FROM statement_lines WHERE org_id = ${orgId} AND ${raw(by)} = ${month}`,
  );
  return mapInSlices(rows, ({ cents, ...line }) => ({
    ...line,
    cents: Object.fromEntries(
      FIGURES.map((figure, place) => [figure, BigInt(cents[place] as string)]),
    ) as Figures,
  }));
}

export async function freezeLines({ orgId, tx }: Tenant, month: Month, lines: Line[]): Promise<void> {
  const amounts = FIGURES.map(
    (figure) =>
      [`${columnOf(figure)}_cents`, ['bigint', ({ cents }: Line) => cents[figure]] as const] as const,
  );
  for (const some of slicesOf(lines, 5000))
    await tx.$executeRaw`
    INSERT INTO statement_lines (org_id, month, for_month, member_id, team_id, cost_center_id, vendor, charge_id, causes, ${COLUMNS})
    SELECT ${orgId}::int, ${month}, for_month, member_id, team_id, cost_center_id, vendor, charge_id,
      string_to_array(causes, ',')::"AdjustmentCause"[], ${COLUMNS}
    FROM (${selectFrom(some, {
      for_month: ['text', ({ forMonth }) => forMonth],
      member_id: ['int', ({ memberId }) => memberId],
      team_id: ['int', ({ teamId }) => teamId],
      cost_center_id: ['int', ({ costCenterId }) => costCenterId],
      vendor: ['text', ({ vendor }) => vendor],
      charge_id: ['int', ({ chargeId }) => chargeId ?? 0],
      causes: ['text', ({ causes = [] }) => causes.join()],
      ...Object.fromEntries(amounts),
    })}) fresh`;
}
