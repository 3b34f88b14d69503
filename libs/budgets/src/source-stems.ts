import { jsonRows, remembered, sql, type Tenant } from '@tokentab/platform';

/** Sources that differ only after a colon are one family. By a source's id: the family's name, and the id of its first. */
export function loadSourceStems(tenant: Tenant): Promise<Map<number, { id: number; name: string }>> {
  return remembered(tenant, 'source stems', async () => {
    const rows = await jsonRows<{ sourceId: number; id: number; name: string }>(
      tenant.tx,
      sql`
        SELECT id AS "sourceId", min(id) OVER (PARTITION BY name) AS id, name
        FROM sources, split_part(source, ':', 1) name WHERE org_id = ${tenant.orgId}`,
    );
    return new Map(rows.map((row) => [row.sourceId, row]));
  });
}
