import { firstOpenDay, orgOf, type Reader } from '@tokentab/orgs';
import { addDays, jsonRows, momentsOf, raw, sql, type Sql, wholeMonths } from '@tokentab/platform';
import { namesSessions, type SpendFilter, visibleSpend } from '../filter';
import { WITH_TAGS, withProfileOf } from '../look-ups';
import { sumBy } from '../sums';

/** Over `r`: all that a request sent to the model. */
export const CONTEXT_TOKENS = raw('(r.input_tokens::bigint + r.cache_read_tokens + r.cache_write_tokens)');

/** `FROM … WHERE …` over the requests that the filter takes and the reader may see, as `r`, with their profile as `p` and their tags as `t`. */
export async function requestSource(reader: Reader, filter: SpendFilter, notBefore?: Date): Promise<Sql> {
  const moments = momentsOf(filter, (await orgOf(reader)).timeZone);
  // Whole months pick the partitions and no more. Postgres takes the newest days to be empty until it next counts
  // them, and given those alone it would read everyone's requests there rather than use the session's index.
  const { since, before } = namesSessions(filter) ? wholeMonths(moments) : moments;
  return sql`
    FROM requests r ${withProfileOf('r')} ${WITH_TAGS}
    WHERE r.at >= ${notBefore && notBefore > since ? notBefore : since} AND r.at < ${before} AND ${visibleSpend(reader, filter).where}`;
}

/** How many of the requests that a filter takes are in the totals alone, since retention has purged them. */
export async function purgedRequests(reader: Reader, filter: SpendFilter): Promise<bigint> {
  const firstOpen = firstOpenDay(await orgOf(reader));
  if (!firstOpen || firstOpen <= filter.from) return 0n;
  const sealed = { ...filter, to: filter.to < firstOpen ? filter.to : addDays(firstOpen, -1) };
  const [counted] = await sumBy(reader, sealed, [], ['requests']);
  const [kept] = await jsonRows<{ count: number }>(
    reader.tx,
    sql`SELECT count(*) ${await requestSource(reader, sealed)}`,
  );
  return (counted?.requests ?? 0n) - BigInt(kept?.count ?? 0);
}

/** When a session's first and last requests ended. Null where any of them were purged. */
export async function sessionTimes(
  reader: Reader,
  filter: SpendFilter,
): Promise<{ firstAt: Date; lastAt: Date } | null> {
  if ((await purgedRequests(reader, filter)) > 0n) return null;
  const [times] = await jsonRows<{ first: string; last: string }>(
    reader.tx,
    sql`SELECT min(r.at) AS first, max(r.at) AS last ${await requestSource(reader, filter)} HAVING count(*) > 0`,
  );
  return times ? { firstAt: new Date(times.first), lastAt: new Date(times.last) } : null;
}
