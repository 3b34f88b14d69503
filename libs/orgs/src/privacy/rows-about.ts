import { arrayOf, jsonRows, raw, sql, type Tenant } from '@tokentab/platform';
import { idsOfPerson } from '../merges';

/**
 * Every stored row that points at a person, by table, but for the tables left out. The catalog names the tables,
 * so a new one is not forgotten.
 */
export async function rowsAbout(
  tenant: Tenant,
  memberId: number,
  leftOut: string[],
): Promise<Record<string, object[]>> {
  const { orgId, tx } = tenant;
  const ids = arrayOf('int', await idsOfPerson(tenant, memberId));
  const pointers = await jsonRows<{ table: string; column: 'id' | 'member_id' | 'identity_id' }>(
    tx,
    sql`
      SELECT DISTINCT ON (table_name) quote_ident(table_name) AS table, column_name AS column FROM information_schema.columns
      WHERE table_schema = 'public' AND table_name <> ALL(${arrayOf('text', leftOut)})
        AND (column_name IN ('member_id', 'identity_id') OR (table_name, column_name) = ('members', 'id'))`,
  );
  const identityIds = sql`ARRAY(SELECT id FROM identities WHERE org_id = ${orgId} AND member_id = ANY(${ids}))`;
  const rows: Record<string, object[]> = {};
  for (const { table, column } of pointers) {
    rows[table] = await jsonRows(
      tx,
      sql`SELECT * FROM ${raw(table)} WHERE org_id = ${orgId} AND ${raw(column)} = ANY(${column === 'identity_id' ? identityIds : ids})`,
    );
  }
  return rows;
}
