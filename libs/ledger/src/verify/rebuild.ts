import { firstOpenDay, NONE, orgOf } from '@tokentab/orgs';
import { type Day, periodAround, raw, Refusal, sql, type Tenant } from '@tokentab/platform';
import { noting } from '../changes';
import { lockLedger } from '../lock';
import { MEMBER_MONTHS, type Rollup, ROLLUPS } from '../rollups';
import { expectedRows } from './expected';

/** Sums one day's rollups anew from its requests, and its month's from the days. */
export async function rebuildRollups(tenant: Tenant, day: Day): Promise<void> {
  const { orgId, tx } = tenant;
  await lockLedger(tenant);
  const open = firstOpenDay(await orgOf(tenant));
  if (open && day < open) {
    throw new Refusal('CONFLICT', `${day} is sealed: its requests were purged, and only its rollups remain.`);
  }
  for (const rollup of ROLLUPS) await replaceRows(tenant, rollup, day);
  await replaceRows(tenant, MEMBER_MONTHS, periodAround(day, 'MONTH').from);
  // A total that was wrong may have kept an alert back, or been booked.
  const moves = sql`(
    SELECT day, member_id, cost_nanos FROM member_days WHERE org_id = ${orgId} AND day = ${day}::date
    UNION ALL SELECT ${day}::date, ${NONE}::int, 0) moves`;
  await tx.$executeRaw`WITH ${noting(orgId, moves)} SELECT`;
}

async function replaceRows({ orgId, tx }: Tenant, rollup: Rollup, day: Day): Promise<void> {
  const { table, keys, measures } = rollup;
  await tx.$executeRaw`DELETE FROM ${raw(table)} WHERE org_id = ${orgId} AND day = ${day}::date`;
  await tx.$executeRaw`
    INSERT INTO ${raw(`${table} (org_id, ${keys}, ${measures})`)}
    SELECT ${orgId}::int, * FROM (${expectedRows(rollup, orgId, day)}) expected`;
}
