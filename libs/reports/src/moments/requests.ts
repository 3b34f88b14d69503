import { orgOf, type Reader } from '@tokentab/orgs';
import { allOf, momentsOf, sql, type Sql } from '@tokentab/platform';
import { type SpendFilter, visibleSpend } from '../filter';
import { spendSource } from '../sums';

/** The narrowings that a request answers without its profile. */
export type RequestFilter = Pick<SpendFilter, 'from' | 'to' | 'memberIds' | 'sessionIds' | 'billingModes'>;

/** A condition over `requests r`, for the questions that are finer than a day and so have no rollup. */
export async function visibleRequests(reader: Reader, filter: RequestFilter): Promise<Sql> {
  const { since, before } = momentsOf(filter, (await orgOf(reader)).timeZone);
  return allOf([
    visibleSpend(reader, filter).where,
    sql`r.at >= ${since} AND r.at < ${before}`,
    // Requests have an index by session and none by member.
    filter.memberIds &&
      !filter.sessionIds &&
      sql`r.session_id = ANY(ARRAY(SELECT DISTINCT r.session_id ${await spendSource(reader, filter, ['SESSION'], [])}))`,
  ]);
}
