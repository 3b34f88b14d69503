import type { Rows, Tenant } from '@tokentab/platform';
import { keyLabels } from './key-list';

export interface AuditEntry extends Rows.AuditEntry {
  /** The person, or the key's name. */
  actor: string;
}

export interface AuditedChange {
  action: string;
  /** Never a person's name or a secret: an entry outlives an erasure. */
  details: object;
}

/** Call it in the transaction that makes the change, so that neither stands without the other. The operator has no key. */
export async function recordChange(
  { orgId, tx }: Tenant,
  keyId: number | null,
  { action, details }: AuditedChange,
  at: Date,
): Promise<void> {
  await tx.auditEntry.create({ data: { orgId, keyId, at, action, details: JSON.stringify(details) } });
}

export async function listAuditEntries(
  tenant: Tenant,
  first: number,
  beforeId?: number,
): Promise<AuditEntry[]> {
  const { orgId, tx } = tenant;
  const entries = await tx.auditEntry.findMany({
    where: { orgId, id: { lt: beforeId } },
    orderBy: { id: 'desc' },
    take: first,
  });
  return withActors(tenant, entries);
}

export async function withActors<Row extends { keyId: number | null }>(
  tenant: Tenant,
  rows: Row[],
): Promise<(Row & { actor: string })[]> {
  const actors = await keyLabels(
    tenant,
    rows.flatMap(({ keyId }) => keyId ?? []),
  );
  return rows.map((row) => ({
    ...row,
    actor: row.keyId === null ? 'The operator' : (actors.get(row.keyId) ?? ''),
  }));
}
