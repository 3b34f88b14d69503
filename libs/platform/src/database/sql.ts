import { Prisma } from '../generated/client';

export type Sql = Prisma.Sql;
export const { sql, raw, join } = Prisma;

type Cell = string | number | bigint | boolean | null | undefined;

/** A column's Postgres type, and how to get its value from a row. */
export type Columns<Row> = Record<string, readonly [type: string, value: (row: Row) => Cell]>;

/** Numbers, times, ids and enums. */
const NEEDS_NO_QUOTES = /^(int|bigint|float8|bool|date|timestamptz|uuid|".+")$/;

/** An array as one parameter. Prisma would otherwise inspect and copy every element. */
export function arrayOf(type: string, cells: readonly Cell[]): Sql {
  return sql`${arrayLiteral(NEEDS_NO_QUOTES.test(type) ? cells : cells.map(quoted))}::${raw(type)}[]`;
}

/** For a look-up of each value. Postgres can't see how many there are, or it would plan a prepared statement anew for a few. */
export const eachOf = (type: string, cells: readonly Cell[]): Sql =>
  sql`unnest((SELECT ${arrayOf(type, cells)}))`;

/** For numbers, days, ids and enum values, which need no quotes. */
export function arrayLiteral(cells: readonly Cell[]): string {
  // It prints numbers quicker than a join does.
  if (typeof cells[0] === 'number') return `{${JSON.stringify(cells).slice(1, -1)}}`;
  const hasGaps = cells.includes(null) || cells.includes(undefined);
  return `{${(hasGaps ? cells.map((cell) => cell ?? 'NULL') : cells).join()}}`;
}

function quoted(cell: Cell): Cell {
  if (typeof cell !== 'string') return cell;
  return `"${cell.includes('"') || cell.includes('\\') ? cell.replace(/["\\]/g, '\\$&') : cell}"`;
}

/** Up to this many, a statement's text doesn't depend on its rows, so that it can be prepared. */
const FEW_ROWS = 500;

/** The rows as a `SELECT`, with one parameter a column however many rows there are. */
export function selectFrom<Row>(rows: readonly Row[], columns: Columns<Row>): Sql {
  const outputs = Object.entries(columns).map(([name, [type, value]], index) => {
    const cells = rows.map(value);
    // Many columns, such as the day, are the same all through a batch. The first stays whole, to give the length.
    return index > 0 && rows.length > FEW_ROWS && cells.every((cell) => cell === cells[0])
      ? sql`(${arrayOf(type, cells.slice(0, 1))})[1] AS ${raw(name)}`
      : sql`unnest(${arrayOf(type, cells)}) AS ${raw(name)}`;
  });
  return sql`SELECT ${join(outputs)}`;
}

export function namesOf(columns: object): Sql {
  return raw(Object.keys(columns).join(', '));
}

/** All of the conditions that are given. */
export function allOf(conditions: (Sql | false | undefined | null)[]): Sql {
  return join(
    [sql`true`, ...conditions.filter((condition): condition is Sql => Boolean(condition))],
    ' AND ',
  );
}

/** The organisations whose id leaves this remainder. */
export interface OrgGroup {
  remainder: number;
  of: number;
}

/** With no group, it holds for all. */
export const inGroup = (orgId: Sql, group?: OrgGroup): Sql =>
  group ? sql`${orgId} % ${group.of}::int = ${group.remainder}::int` : sql`true`;

/** The query gives an id and a text. Two arrays are quicker to build and to parse than as many JSON rows. */
export async function textsById(tx: Prisma.TransactionClient, query: Sql): Promise<Map<number, string>> {
  const [result] = await tx.$queryRaw<{ both: string }[]>`
    SELECT json_build_array(array_agg(id), array_agg(text))::text AS both FROM (${query}) found (id, text)`;
  const [ids, texts] = JSON.parse(result?.both ?? '[]') as [number[] | null, string[]];
  return new Map(ids?.map((id, index) => [id, texts[index] as string]));
}

/**
 * The organisation, for a condition beside one that picks a few rows. Postgres is not told which: it takes one that its
 * statistics have not met to be a single row, and would read all of its rows rather than use the other's index.
 */
export const someOrg = ({ orgId }: { orgId: number }): Sql => sql`(SELECT ${orgId}::int)`;
