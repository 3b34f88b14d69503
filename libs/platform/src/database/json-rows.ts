import type { Prisma } from '../generated/client';
import { giveWay } from '../slices';
import { join, raw, type Sql, sql } from './sql';

/** JSON takes it for a space, and has none inside a value. */
const ROW_END = '\r';
const PARSED_AT_ONCE = 150_000;

interface Gathered {
  queries: Sql[];
  texts: Promise<Record<string, string | null>>;
}

const gathering = new WeakMap<Prisma.TransactionClient, Gathered>();

/**
 * One JSON value crosses the driver, which would otherwise convert every cell. Queries that are asked for together, as
 * in a `Promise.all`, go in one statement, since a round trip costs more than a small look-up.
 */
export async function jsonRows<Row>(tx: Prisma.TransactionClient, query: Sql): Promise<Row[]> {
  const { queries, texts } = gathering.get(tx) ?? gather(tx);
  const place = queries.push(query) - 1;
  const text = (await texts)[`rows_${place}`] ?? '';
  const slices: Row[][] = [];
  for (let start = 0; start < text.length;) {
    if (start > 0) await giveWay();
    const found = text.indexOf(ROW_END, start + PARSED_AT_ONCE);
    const end = found < 0 ? text.length : found - 1;
    slices.push(JSON.parse(`[${text.slice(start, end)}]`) as Row[]);
    start = end + 1;
  }
  return ([] as Row[]).concat(...slices);
}

function gather(tx: Prisma.TransactionClient): Gathered {
  const queries: Sql[] = [];
  const texts = Promise.resolve().then(async () => {
    gathering.delete(tx);
    const columns = queries.map(
      (query, place) =>
        sql`(SELECT string_agg(row_to_json(found)::text, E',\\r') FROM (${query}) found) AS ${raw(`rows_${place}`)}`,
    );
    const [row] = await tx.$queryRaw<Record<string, string | null>[]>`SELECT ${join(columns)}`;
    return row ?? {};
  });
  gathering.set(tx, { queries, texts });
  return { queries, texts };
}
