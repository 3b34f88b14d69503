import { orgOf } from '@tokentab/orgs';
import { dayAt, jsonRows, momentsOf, sql, type Tenant } from '@tokentab/platform';
import { lockLedger } from '../lock';
import { voidedSessionDays } from '../outcomes';

/**
 * Ties the oldest open day's outcomes to that day, as its spend is, and forgets their marks. Those of voided sessions
 * go for good, before the requests that show them to be. True where there was such a day before the seal.
 */
export async function sealOutcomes(tenant: Tenant, sealedBefore: Date): Promise<boolean> {
  const { orgId, tx } = tenant;
  await lockLedger(tenant);
  const [open] = await jsonRows<{ quarter: string }>(
    tx,
    sql`
      SELECT quarter FROM outcomes WHERE org_id = ${orgId} AND quarter < ${sealedBefore} AND quarter > coalesce((
        SELECT quarter FROM outcomes WHERE org_id = ${orgId} AND quarter < ${sealedBefore} AND sealed_day IS NOT NULL
        ORDER BY quarter DESC LIMIT 1), '-infinity')
      ORDER BY quarter LIMIT 1`,
  );
  if (!open) return false;
  const { timeZone } = await orgOf(tenant);
  const since = new Date(open.quarter);
  const day = dayAt(since, timeZone);
  const range = { from: day, to: day };
  const onDay = sql`org_id = ${orgId} AND quarter >= ${since}
    AND quarter < least(${momentsOf(range, timeZone).before}::timestamptz, ${sealedBefore})`;
  await tx.$executeRaw`
    DELETE FROM outcomes WHERE ${onDay}
      AND session_id IN (SELECT session_id FROM (${voidedSessionDays(tenant, range, timeZone)}) voided)`;
  await tx.$executeRaw`UPDATE outcomes SET sealed_day = ${day}::date, marks = NULL WHERE ${onDay}`;
  return true;
}
