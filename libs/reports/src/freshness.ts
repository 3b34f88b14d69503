import { hash } from 'node:crypto';
import { orgOf } from '@tokentab/orgs';
import { dayAt, midnightAfter, type Tenant } from '@tokentab/platform';

export interface Freshness {
  revision: string;
  recalculating: boolean;
  secondsLeftToday: number;
}

/** Open pages ask for this again and again, so each part is one step into an index. Of the outcomes, only the latest are looked at. */
export async function freshnessOf(tenant: Tenant, now: Date): Promise<Freshness> {
  const { orgId, tx } = tenant;
  const { timeZone } = await orgOf(tenant);
  const [{ recalculating, ledger, others }] = await tx.$queryRaw<
    [{ recalculating: boolean; ledger: bigint | null; others: string }]
  >`
    SELECT
      EXISTS (SELECT FROM restatements WHERE finished_at IS NULL AND org_id = ${orgId})
        OR EXISTS (SELECT FROM inbox WHERE org_id = ${orgId} AND lane = 'UPLOAD') AS recalculating,
      (SELECT max(id) FROM ledger_changes WHERE org_id = ${orgId}) AS ledger,
      concat(
        (SELECT max(id) FROM audit_entries WHERE org_id = ${orgId}), '/',
        (SELECT max(id) FROM excluded_requests WHERE org_id = ${orgId}), '/',
        (SELECT max(id) FROM alert_messages WHERE org_id = ${orgId}), '/',
        (SELECT concat(min(quarter), sum(coalesce(reading, cardinality(marks)))) FROM outcomes WHERE org_id = ${orgId}
          AND quarter = (SELECT max(quarter) FROM outcomes WHERE org_id = ${orgId} AND quarter <= ${now}))
      ) AS others`;
  const today = dayAt(now, timeZone);
  // Figures that are half recalculated are not worth asking for again.
  const figures = recalculating ? 'recalculating' : ledger;
  return {
    revision: hash('sha256', `${today}/${figures}/${others}`, 'base64url').slice(0, 16),
    recalculating,
    secondsLeftToday: Math.ceil((midnightAfter(today, timeZone).getTime() - now.getTime()) / 1000),
  };
}
