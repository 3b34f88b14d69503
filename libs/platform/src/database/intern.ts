import type { Tenant } from './database';
import { jsonRows } from './json-rows';
import { type Columns, eachOf, namesOf, raw, selectFrom, someOrg, sql, type Sql } from './sql';

interface Interning<Value> {
  table: string;
  /** Equal for two values exactly when they share a row. */
  textOf(value: Value): string;
  /** The column that is unique within an organisation, its type, and its value for that text. */
  key: [column: string, type: string, fromText: (text: string) => string];
  select: Sql;
  /** The other columns, for the values that have no row yet. */
  columnsFor(unknown: Value[]): Columns<Value> | Promise<Columns<Value>>;
}

/**
 * Finds or creates one row for each distinct value. It reads before it inserts,
 * so that known values use up no ids. The caller must be the organisation's only writer of the table.
 */
export async function internRows<Value, Row>(
  { orgId, tx }: Tenant,
  values: Value[],
  { table, textOf, key: [keyColumn, keyType, keyFromText], select, columnsFor }: Interning<Value>,
): Promise<(value: Value) => Row> {
  const byText = new Map<string, { value: Value; key: string; row?: Row }>();
  const byValue = new Map<Value, { key: string; row?: Row }>();
  for (const value of values) {
    if (byValue.has(value)) continue;
    const text = textOf(value);
    let entry = byText.get(text);
    if (!entry) byText.set(text, (entry = { value, key: keyFromText(text) }));
    byValue.set(value, entry);
  }
  const entries = [...byText.values()];

  const column = raw(keyColumn);
  type Found = Row & { position: number };
  const keysOf = (wanted: typeof entries): Sql =>
    sql`${eachOf(
      keyType,
      wanted.map(({ key }) => key),
    )} WITH ORDINALITY AS wanted (wanted_key, position)`;
  const assign = (wanted: typeof entries, rows: Found[]): void => {
    for (const row of rows) Object.assign(wanted[row.position - 1] as object, { row });
  };

  if (entries.length > 0) {
    const known = sql`
      SELECT position, ${select} FROM ${keysOf(entries)},
        LATERAL (SELECT * FROM ${raw(table)} WHERE org_id = ${someOrg({ orgId })} AND ${column} = wanted_key LIMIT 1) stored`;
    assign(entries, await jsonRows<Found>(tx, known));
  }
  const unknown = entries.filter(({ row }) => !row);
  if (unknown.length > 0) {
    const fresh = unknown.map(({ value }) => value);
    const columns: Columns<Value> = {
      ...(await columnsFor(fresh)),
      [keyColumn]: [keyType, (value) => byValue.get(value)?.key],
    };
    const [made] = await tx.$queryRaw<{ rows: Found[] }[]>`
      WITH stored AS (
        INSERT INTO ${raw(table)} (org_id, ${namesOf(columns)})
        SELECT ${orgId}::int, * FROM (${selectFrom(fresh, columns)}) fresh RETURNING *)
      SELECT json_agg(found) AS rows
      FROM (SELECT position, ${select} FROM ${keysOf(unknown)} JOIN stored ON ${column} = wanted_key) found`;
    assign(unknown, made?.rows ?? []);
  }
  return (value) => byValue.get(value)?.row as Row;
}
