import { ALWAYS, loadCensus, loadMerges, orgOf } from '@tokentab/orgs';
import {
  type Day,
  daysTouched,
  jsonRows,
  type Moments,
  momentsOf,
  overlapOf,
  raw,
  type Rows,
  sql,
  type Tenant,
} from '@tokentab/platform';
import { noteChange } from '../changes';
import { lockLedger } from '../lock';
import { LISTS, matching, type Scope, scopeOf, takesAll } from './scope';

export type Restatement = Rows.Restatement;

export const ALL_TIME: Moments = { since: new Date('2000-01-01'), before: new Date('2999-01-01') };

/** Past this many requests in its days, a scope is not counted, which could outlast a statement's time. */
const MAX_COUNTED = 50_000_000;

/** What a restatement will go through. */
interface Extent extends Moments {
  requests: number;
  people?: number;
}

/**
 * The one way to rewrite history: call it in the transaction that changes a fact, which takes `lockLedger` before
 * any other lock. No batch can then be written under the old fact once the scope has been looked up.
 */
export async function requestRestatement(
  tenant: Tenant,
  reason: string,
  asked: Scope = {},
  moments = ALL_TIME,
): Promise<Restatement> {
  const scope = await withMerged(tenant, asked);
  return store(tenant, reason, scope, moments, await extentOf(tenant, scope, moments));
}

/** The same, but it leaves no trace where it touches no request. */
export async function restateIfAny(
  tenant: Tenant,
  reason: string,
  scope: Scope,
  moments = ALL_TIME,
): Promise<void> {
  if (LISTS.some((list) => scope[list]?.length === 0)) return;
  const extent = await extentOf(tenant, scope, moments);
  if (extent) await store(tenant, reason, scope, moments, extent);
}

/** The same, for a setting that bears on all of history. */
export async function followSetting(tenant: Tenant, reason: string, scope?: Scope): Promise<void> {
  await requestRestatement(tenant, reason, scope);
  await noteChange(tenant, 'SETTINGS', [ALWAYS]);
}

export function listRestatements({ orgId, tx }: Tenant, first: number): Promise<Restatement[]> {
  return tx.restatement.findMany({ where: { orgId }, orderBy: { id: 'desc' }, take: first });
}

async function withMerged(tenant: Tenant, scope: Scope): Promise<Scope> {
  if (!scope.memberIds) return scope;
  const merges = await loadMerges(tenant);
  return { ...scope, memberIds: [...new Set(scope.memberIds.flatMap((id) => merges.idsOf(id)))] };
}

/** Undefined where the rollups show that there is nothing to do. */
async function extentOf(tenant: Tenant, scope: Scope, asked: Moments): Promise<Extent | undefined> {
  const { orgId, tx } = tenant;
  await lockLedger(tenant);
  const { timeZone, sealedBefore } = await orgOf(tenant);
  const moments = overlapOf(asked, { ...ALL_TIME, since: sealedBefore ?? ALL_TIME.since });
  if (!moments) return undefined;
  const { from, to } = daysTouched(moments, timeZone);
  const count = async (table: string, condition = sql`true`, memberIds = 'NULL') => {
    const [counted] = await jsonRows<{ requests: number; memberIds: number[] | null; from: Day; to: Day }>(
      tx,
      sql`
        SELECT sum(requests) AS requests, ${raw(memberIds)} AS "memberIds", min(day) AS "from", max(day) AS "to"
        FROM ${raw(table)} r WHERE org_id = ${orgId} AND day BETWEEN ${from}::date AND ${to}::date AND ${condition}
        HAVING count(*) > 0`,
    );
    return counted;
  };

  // It rests on no rollup, and so also mends a day that is stored in another time zone.
  if (takesAll(scope)) return { ...moments, requests: (await count('org_days'))?.requests ?? 0 };
  const { rollups, fewMembers } = await matching(tenant, scope);
  let counted = fewMembers ? undefined : await count('org_days');
  if (!counted || counted.requests <= MAX_COUNTED)
    counted = await count(
      fewMembers ? 'session_days' : 'profile_days',
      rollups,
      'array_agg(DISTINCT member_id)',
    );
  const used = counted && overlapOf(moments, momentsOf(counted, timeZone));
  if (!counted || !used) return undefined;
  const people = counted.memberIds ? (await loadCensus(tenant)).heads(counted.memberIds) : undefined;
  return { ...used, requests: counted.requests, people };
}

/** One that has not begun, and that this one covers, is dropped: each request is decided from all the facts at once. */
async function store(
  tenant: Tenant,
  reason: string,
  scope: Scope,
  asked: Moments,
  extent: Extent | undefined,
): Promise<Restatement> {
  const { orgId, tx } = tenant;
  const { sealedBefore } = await orgOf(tenant);
  const { since, before } = extent ?? asked;
  const within = await tx.restatement.findMany({
    where: { orgId, finishedAt: null, doneRequests: 0, since: { gte: since }, before: { lte: before } },
  });
  const covered = within.filter((other) => extent && covers(scope, scopeOf(other)));
  await tx.restatement.deleteMany({ where: { orgId, id: { in: covered.map(({ id }) => id) } } });
  return tx.restatement.create({
    data: {
      orgId,
      reason,
      scope: scope as object,
      since,
      before,
      cursorAt: since,
      totalRequests: extent?.requests ?? 0,
      people: extent?.people,
      finishedAt: extent ? null : new Date(),
      skippedBefore: sealedBefore && asked.since < sealedBefore ? sealedBefore : null,
    },
  });
}

function covers(wider: Scope, narrower: Scope): boolean {
  return LISTS.every((list) => {
    const values = wider[list] && new Set<unknown>(wider[list]);
    return !values || narrower[list]?.every((value) => values.has(value));
  });
}
