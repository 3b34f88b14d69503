import { orgOf } from '@tokentab/orgs';
import { DAY_MS, daysTouched, type Moments, overlapOf, raw, sql, type Tenant } from '@tokentab/platform';
import { NEWEST_RULES } from '../rules/apply';
import { ALL_TIME, type Restatement } from './request';
import { matching, scopeOf, takesAll } from './scope';

/** Two time zones can be 26 hours apart. */
const ZONES_APART_MS = 2 * DAY_MS;

/** Over `orgs`. */
export const AWAITS_RULES = sql`rules_version < ${NEWEST_RULES}`;

/** Whether a request of that time may still be waiting for a changed fact, or for newer rules. */
export async function isRestating(tenant: Tenant, moments = ALL_TIME): Promise<boolean> {
  const { orgId, tx } = tenant;
  if ((await tx.$executeRaw`SELECT FROM orgs WHERE id = ${orgId} AND ${AWAITS_RULES}`) > 0) return true;
  for (const job of await tx.restatement.findMany({ where: { orgId, finishedAt: null } }))
    if (await hasYetToReach(tenant, job, moments)) return true;
  return false;
}

async function hasYetToReach(tenant: Tenant, job: Restatement, { since, before }: Moments): Promise<boolean> {
  const { orgId, tx } = tenant;
  const scope = scopeOf(job);
  // One of all history may be for a new time zone, and until it passes, a day also has requests from beside it.
  const spareMs = takesAll(scope) && job.before >= ALL_TIME.before ? ZONES_APART_MS : 0;
  const left = overlapOf(
    { since: job.cursorAt, before: job.before },
    { since: new Date(since.getTime() - spareMs), before: new Date(before.getTime() + spareMs) },
  );
  if (!left) return false;

  const { from, to } = daysTouched(left, (await orgOf(tenant)).timeZone);
  const { rollups, fewMembers } = await matching(tenant, scope);
  const rows = takesAll(scope)
    ? sql`requests WHERE at >= ${left.since} AND at < ${left.before}`
    : sql`${raw(fewMembers ? 'session_days' : 'profile_days')} r WHERE day BETWEEN ${from}::date AND ${to}::date AND ${rollups}`;
  return (await tx.$executeRaw`SELECT FROM ${rows} AND org_id = ${orgId} LIMIT 1`) > 0;
}
