import { asPeople } from '@tokentab/orgs';
import { allOf, arrayOf, jsonRows, type Moments, sql, type Sql, type Tenant } from '@tokentab/platform';
import { lockLedger } from '../lock';
import type { HoldCause } from './plausibility';
import { putBack } from './put-back';

export interface HeldRequest {
  id: number;
  at: Date;
  memberId: number;
  keyId: number;
  model: string;
  cause: HoldCause;
  dropped: boolean;
  tokens: number;
  cost: bigint;
  reportedCost: bigint | null;
}

const HELD = sql`excluded_requests e, LATERAL (SELECT member_id, key_id FROM identities WHERE id = e.identity_id LIMIT 1) sender`;

/** Newest first. */
export async function listHeldRequests(
  tenant: Tenant,
  { first, beforeId, dropped }: { first: number; beforeId?: number; dropped: boolean },
): Promise<HeldRequest[]> {
  const rows = await jsonRows<HeldRequest>(
    tenant.tx,
    sql`
      SELECT id, at, member_id AS "memberId", key_id AS "keyId", (SELECT model FROM profiles WHERE id = e.profile_id),
        cause, state = 'DROPPED' AS dropped, cost_nanos::text AS cost, reported_nanos::text AS "reportedCost",
        input_tokens::bigint + output_tokens + cache_read_tokens + cache_write_tokens AS tokens
      FROM ${HELD}
      WHERE org_id = ${tenant.orgId} AND state = ${dropped ? 'DROPPED' : 'HELD'}::"Exclusion"
        AND ${allOf([beforeId !== undefined && sql`id < ${beforeId}`])}
      ORDER BY id DESC LIMIT ${first}`,
  );
  return (await asPeople(tenant, rows)).map((row) => ({
    ...row,
    at: new Date(row.at),
    cost: BigInt(row.cost),
    reportedCost: row.reportedCost === null ? null : BigInt(row.reportedCost),
  }));
}

/** How many requests of that time wait for an admin's word, by member. */
export async function countHeldRequests(
  tenant: Tenant,
  { since, before }: Moments,
): Promise<{ memberId: number; requests: number }[]> {
  const counts = await jsonRows<{ memberId: number; requests: number }>(
    tenant.tx,
    sql`
      SELECT member_id AS "memberId", count(*) AS requests FROM ${HELD}
      WHERE org_id = ${tenant.orgId} AND at >= ${since} AND at < ${before} AND state = 'HELD' GROUP BY member_id`,
  );
  return asPeople(tenant, counts);
}

const among = (ids: number[]): Sql => sql`id = ANY(${arrayOf('bigint', ids)})`;

/** A dropped one can be admitted too, which is how a drop is undone. Returns how many. */
export async function admitHeldRequests(tenant: Tenant, ids: number[]): Promise<number> {
  await lockLedger(tenant);
  return putBack(tenant, sql`${among(ids)} AND state <> 'VOIDED'`);
}

/** These, or all. Returns how many. */
export function dropHeldRequests({ orgId, tx }: Tenant, ids?: number[]): Promise<number> {
  return tx.$executeRaw`
    UPDATE excluded_requests SET state = 'DROPPED' WHERE org_id = ${orgId} AND state = 'HELD' AND ${allOf([ids && among(ids)])}`;
}
