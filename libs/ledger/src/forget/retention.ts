import { notePurged, type Org, orgOf, sealOldDays } from '@tokentab/orgs';
import { type Database, dayFromDate, type Tenant, type Transaction } from '@tokentab/platform';
import { lockLedger } from '../lock';
import { isRestating } from '../restating/waiting';
import { sealOutcomes } from './seal-outcomes';

const REQUESTS_PER_STEP = 20_000;
/** The duplicate keys have no index by day, so they are purged in slices of their own order. */
const KEY_SLICES = Array.from({ length: 64 }, (_, slice) => slice * 4);

/** Those with a day to seal, or a purge to finish. */
export async function orgsToPurge(tx: Transaction, now: Date): Promise<number[]> {
  const orgs = await tx.$queryRaw<{ id: number }[]>`
    SELECT id FROM orgs WHERE deleted_at IS NULL AND (purging_since IS NOT NULL
      OR coalesce(sealed_before, '-infinity') < ${now}::timestamptz - make_interval(days => retention_days + 1))`;
  return orgs.map(({ id }) => id);
}

/** One step of purging what has outlived the retention. True where there is more to do at once. */
export async function purgeOldRequests(database: Database, orgId: number, now: Date): Promise<boolean> {
  const org = await database.forOrg(orgId, async (tenant) => {
    await lockLedger(tenant);
    // A day is sealed with every fact applied to it, not half-way.
    const waiting = await tenant.tx.restatement.count({ where: { orgId, finishedAt: null } });
    if (waiting === 0 && !(await isRestating(tenant))) await sealOldDays(tenant, now);
    return orgOf(tenant);
  });
  const { sealedBefore, purgingSince } = org;
  if (!sealedBefore || !purgingSince) return false;

  // Asked first, so that no request can be written between the last deletion and the end.
  const settled = await database.forOrg(orgId, (tenant) => isSealSettled(tenant, org));
  if ((await database.forOrg(orgId, (tenant) => deleteRequests(tenant, sealedBefore))) > 0) return true;
  if (!settled) return false;
  if (await database.forOrg(orgId, (tenant) => sealOutcomes(tenant, sealedBefore))) return true;
  for (const slice of KEY_SLICES) {
    await database.forOrg(orgId, (tenant) => deleteKeys(tenant, sealedBefore, slice));
  }
  await database.forOrg(orgId, async (tenant) => {
    await tenant.tx.excludedRequest.deleteMany({ where: { orgId, at: { lt: sealedBefore } } });
    await tenant.tx.oddity.deleteMany({ where: { orgId, sampleAt: { lt: sealedBefore } } });
    await notePurged(tenant, sealedBefore);
  });
  return false;
}

/**
 * What was acknowledged before every process knew of the seal may be a duplicate, so the keys stay until all of
 * that is written.
 */
async function isSealSettled({ orgId, tx }: Tenant, { purgingSince }: Org): Promise<boolean> {
  const [answer] = await tx.$queryRaw<{ settled: boolean }[]>`
    SELECT now() > known
      AND NOT EXISTS (SELECT FROM inbox WHERE org_id = ${orgId} AND (received_at < known OR upload_id IN
        (SELECT id FROM uploads WHERE org_id = ${orgId} AND started_at < known)))
      AND NOT EXISTS (SELECT FROM uploads WHERE org_id = ${orgId} AND finished_at IS NULL
        AND started_at BETWEEN now() - interval '1 day' AND known) AS settled
    FROM (SELECT ${purgingSince}::timestamptz + interval '1 minute' AS known) seal`;
  return answer?.settled === true;
}

function deleteRequests({ orgId, tx }: Tenant, before: Date): Promise<number> {
  return tx.$executeRaw`
    DELETE FROM requests WHERE org_id = ${orgId} AND at < ${before} AND at <= (
      SELECT max(at) FROM (
        SELECT at FROM requests WHERE org_id = ${orgId} AND at < ${before} ORDER BY at LIMIT ${REQUESTS_PER_STEP}) oldest)`;
}

function deleteKeys({ orgId, tx }: Tenant, before: Date, firstByte: number): Promise<number> {
  const bound = (byte: number, filler: string): string =>
    byte.toString(16).padStart(2, '0').padEnd(32, filler);
  return tx.$executeRaw`
    DELETE FROM record_keys WHERE org_id = ${orgId} AND utc_day < ${dayFromDate(before)}::date
      AND key BETWEEN ${bound(firstByte, '0')}::uuid AND ${bound(firstByte + 3, 'f')}::uuid`;
}
