import { selectFrom, type Tenant } from '@tokentab/platform';
import { type Arrival, mayOutlastUsage } from '../write/arrival';

/** Credits each upload with its new records, in the transaction that wrote them. */
export async function countFresh({ orgId, tx }: Tenant, fresh: Arrival[]): Promise<void> {
  const counts = new Map<number, number>();
  for (const { uploadId, record } of fresh) {
    if (uploadId !== null && !mayOutlastUsage(record)) counts.set(uploadId, (counts.get(uploadId) ?? 0) + 1);
  }
  if (counts.size === 0) return;
  const added = selectFrom([...counts], { id: ['int', ([id]) => id], count: ['int', ([, count]) => count] });
  await tx.$executeRaw`
    UPDATE uploads SET fresh = fresh + added.count FROM (${added}) added
    WHERE org_id = ${orgId} AND uploads.id = added.id`;
}
