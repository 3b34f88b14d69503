import type { Org } from '@tokentab/orgs';
import { type Database, enterOrg, type Tenant } from '@tokentab/platform';

/** What an operator may know of an organisation: how much work it makes, and nothing of its spend or its people. */
export interface OrgSummary extends Pick<Org, 'id' | 'name' | 'createdAt' | 'suspendedAt' | 'lastExportAt'> {
  members: number;
  recentRequests: bigint;
  pendingBatches: number;
  failedBatches: number;
  backlogSeconds: number;
}

export const RECENT_DAYS = 30;

/** Of all organisations, oldest first, or of one. Each is read as its own tenant, so no policy has to be wider. */
export function orgSummaries(database: Database, now: Date, id?: number): Promise<OrgSummary[]> {
  return database.acrossOrgs(async (tx) => {
    const orgs = await tx.org.findMany({
      where: { id, deletedAt: null },
      select: { id: true },
      orderBy: { id: 'asc' },
    });
    const summaries: OrgSummary[] = [];
    for (const org of orgs) summaries.push(...(await summaryOf(await enterOrg(tx, org.id), now)));
    return summaries;
  });
}

function summaryOf({ orgId, tx }: Tenant, now: Date): Promise<OrgSummary[]> {
  return tx.$queryRaw`
    SELECT id, name, created_at AS "createdAt", suspended_at AS "suspendedAt",
      greatest(last_export_at, last_live) AS "lastExportAt", pending AS "pendingBatches", failed AS "failedBatches",
      coalesce(greatest(extract(epoch FROM now() - oldest), 0), 0)::float8 AS "backlogSeconds",
      (SELECT count(*)::int FROM members WHERE org_id = ${orgId}) AS members,
      (SELECT coalesce(sum(requests), 0)::bigint FROM org_days
        WHERE org_id = ${orgId} AND day > (${now}::timestamptz AT TIME ZONE time_zone)::date - ${RECENT_DAYS}::int) AS "recentRequests"
    FROM orgs, (
      SELECT count(*) FILTER (WHERE lane < 'SET_ASIDE')::int AS pending, count(*) FILTER (WHERE lane = 'SET_ASIDE')::int AS failed,
        min(received_at) FILTER (WHERE lane < 'SET_ASIDE') AS oldest, max(received_at) FILTER (WHERE upload_id IS NULL) AS last_live
      FROM inbox WHERE org_id = ${orgId}) waiting
    WHERE id = ${orgId}`;
}
