import { orgOf, type Reader } from '@tokentab/orgs';
import {
  addDays,
  dateFromDay,
  dayFromDate,
  momentsOf,
  periodAround,
  raw,
  sql,
  type Sql,
} from '@tokentab/platform';
import { namesSessions, type SpendFilter, visibleSpend } from '../filter';
import { withProfileOf } from '../look-ups';

/** Over `r`: all that a request sent to the model. */
export const CONTEXT_TOKENS = raw('(r.input_tokens::bigint + r.cache_read_tokens + r.cache_write_tokens)');

/** `FROM … WHERE …` over the requests that the filter takes and the reader may see, as `r`, with their profile as `p`. */
export async function requestSource(reader: Reader, filter: SpendFilter): Promise<Sql> {
  const moments = momentsOf(filter, (await orgOf(reader)).timeZone);
  const { since, before } = namesSessions(filter) ? wholeMonths(moments.since, moments.before) : moments;
  return sql`
    FROM requests r ${withProfileOf('r')}
    WHERE r.at >= ${since} AND r.at < ${before} AND ${visibleSpend(reader, filter).where}`;
}

/**
 * These pick the partitions and no more. Postgres takes the newest days to be empty until it next counts
 * them, and given those alone it would read everyone's requests there rather than use the session's index.
 */
function wholeMonths(since: Date, before: Date): { since: Date; before: Date } {
  return {
    since: dateFromDay(periodAround(dayFromDate(since), 'MONTH').from),
    before: dateFromDay(addDays(periodAround(dayFromDate(before), 'MONTH').to, 1)),
  };
}
