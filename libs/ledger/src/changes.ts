import {
  arrayOf,
  type Day,
  type DayRange,
  jsonRows,
  remembered,
  type Rows,
  sql,
  type Sql,
  type Tenant,
  type Transaction,
} from '@tokentab/platform';

// The log that tells budgets and statements what moved. Changes that only add requests make a run,
// and each knows what its run has cost so far. So the last row alone says how far any total can have risen.

export interface LastChange {
  /** 0 where there is none. One writer at a time means that ids commit in order. */
  id: bigint;
  runNanos: bigint;
}

/** The members whose totals moved, by day. */
export type Moved = { day: Day; memberIds: number[] }[];

export interface MoveOptions {
  onlyAdds?: boolean;
  /** For the label of an adjustment. Null where it was noted with the fact that changed. */
  cause?: Rows.AdjustmentCause | null;
}

const revising = (cause: Rows.AdjustmentCause | null): Sql => sql`
  UPDATE closed_months SET revision = revision + 1,
    causes = array_remove(array_remove(causes, ${cause}::"AdjustmentCause") || ${cause}::"AdjustmentCause", NULL)`;

/** A query for an organisation's last row, if it has any. */
export const lastChangeOf = (orgId: Sql): Sql =>
  sql`SELECT id, run_after_id, run_nanos FROM ledger_changes WHERE org_id = ${orgId} ORDER BY id DESC LIMIT 1`;

/** Common table expressions that log the rows of `moves`, which have a `day`, a `member_id` and `cost_nanos`. */
export function noting(
  orgId: number,
  moves: Sql,
  { onlyAdds = false, cause = 'CORRECTION' }: MoveOptions = {},
): Sql {
  return sql`
    moved_days AS MATERIALIZED (
      SELECT day, array_agg(DISTINCT member_id) AS member_ids,
        sum(sum(cost_nanos)) OVER (ORDER BY day) AS nanos
      FROM ${moves} GROUP BY day),
    noted AS (
      INSERT INTO ledger_changes (org_id, day, member_ids, run_after_id, run_nanos)
      SELECT ${orgId}::int, moved_days.day, member_ids, run.after_id, run.nanos + moved_days.nanos
      FROM moved_days LEFT JOIN (
        SELECT coalesce(max(run_after_id), max(id), 0) AS after_id, coalesce(max(run_nanos), 0) AS nanos
        FROM (${lastChangeOf(sql`${orgId}`)}) last) run ON ${onlyAdds}::bool
      ORDER BY day),
    revised AS (
      ${revising(cause)}
      WHERE org_id = ${orgId} AND month = ANY(ARRAY(SELECT to_char(day, 'YYYY-MM') FROM moved_days)))`;
}

/** For a changed fact that bears on the books of some days. Their closed months are worked out again. */
export async function noteChange(
  { orgId, tx }: Tenant,
  cause: Rows.AdjustmentCause,
  changes: DayRange[],
): Promise<void> {
  const spans = [...new Set(changes.map(({ from, to }) => `${from.slice(0, 7)} ${to.slice(0, 7)}`))];
  await tx.$executeRaw`
    ${revising(cause)} WHERE org_id = ${orgId} AND (
      SELECT bool_or(month BETWEEN left(span, 7) AND right(span, 7)) FROM unnest(${arrayOf('text', spans)}) span)`;
}

/** A merge, or its undoing, can move seats and limits even where it moves no request. */
export async function noteMerge({ orgId, tx }: Tenant, today: Day): Promise<void> {
  await tx.$executeRaw`
    WITH revised AS (${revising('ROSTER')} WHERE org_id = ${orgId})
    INSERT INTO ledger_changes (org_id, day, member_ids) VALUES (${orgId}, ${today}::date, '{}')`;
}

export function lastChange(tenant: Tenant): Promise<LastChange> {
  return remembered(tenant, 'last change', async () => {
    const [last] = await tenant.tx.$queryRaw<{ id: bigint; nanos: string | null }[]>`
      SELECT id, run_nanos::text AS nanos FROM (${lastChangeOf(sql`${tenant.orgId}`)}) last`;
    return { id: last?.id ?? 0n, runNanos: BigInt(last?.nanos ?? 0) };
  });
}

export function movedAfter(tenant: Tenant, afterId: bigint): Promise<Moved> {
  return remembered(tenant, `moved after ${afterId}`, () =>
    jsonRows(
      tenant.tx,
      sql`
        SELECT day, array_agg(DISTINCT member_id) AS "memberIds" FROM ledger_changes, unnest(member_ids) member_id
        WHERE org_id = ${tenant.orgId} AND id > ${afterId} GROUP BY day`,
    ),
  );
}

/**
 * A reader is never a day behind but for a run that can't concern it. While no worker runs, this doesn't run either.
 * An organisation's last row stays, since its run goes on from there.
 */
export async function forgetOldChanges(tx: Transaction): Promise<void> {
  await tx.$executeRaw`
    DELETE FROM ledger_changes old WHERE created_at < (SELECT max(created_at) FROM ledger_changes) - interval '1 day'
      AND id < (SELECT max(id) FROM ledger_changes WHERE org_id = old.org_id)`;
}
