import { firstOpenDay, orgOf } from '@tokentab/orgs';
import { type Day, periodAround, raw, Refusal, type Tenant } from '@tokentab/platform';
import { lockLedger } from '../lock';
import { MEMBER_PERIODS, type Rollup, ROLLUPS } from '../rollups';
import { expectedRows } from './expected';

/** Sums one day's rollups anew from its requests, and its month's and year's from the days. */
export async function rebuildRollups(tenant: Tenant, day: Day): Promise<void> {
  const { orgId, tx } = tenant;
  await lockLedger(tenant);
  const open = firstOpenDay(await orgOf(tenant));
  if (open && day < open) {
    throw new Refusal('CONFLICT', `${day} is sealed: its requests were purged, and only its rollups remain.`);
  }
  for (const rollup of ROLLUPS) await replaceRows(tenant, rollup, day);
  for (const rollup of Object.values(MEMBER_PERIODS))
    await replaceRows(tenant, rollup, periodAround(day, rollup.period).from);
  // A total that was too low may have kept an alert back.
  await tx.$executeRaw`
    INSERT INTO ledger_changes (org_id, day, member_ids)
    SELECT org_id, day, array_agg(DISTINCT member_id) FROM member_days
    WHERE org_id = ${orgId} AND day = ${day}::date GROUP BY org_id, day`;
}

async function replaceRows({ orgId, tx }: Tenant, rollup: Rollup, day: Day): Promise<void> {
  const { table, keys, measures } = rollup;
  await tx.$executeRaw`DELETE FROM ${raw(table)} WHERE org_id = ${orgId} AND day = ${day}::date`;
  await tx.$executeRaw`
    INSERT INTO ${raw(`${table} (org_id, ${keys}, ${measures})`)}
    SELECT ${orgId}::int, * FROM (${expectedRows(rollup, orgId, day)}) expected`;
}
