import { asPeople, type Reader } from '@tokentab/orgs';
import { type Day, type DayRange, jsonRows, type Rows, sql } from '@tokentab/platform';

export interface Oddity {
  kind: Rows.OddityKind;
  memberId: number;
  bookedOn: Day;
  requests: number;
}

/** Those that arrived or are booked in these days, and have not been voided since. */
export async function odditiesIn(reader: Reader, { from, to }: DayRange): Promise<Oddity[]> {
  const rows = await jsonRows<Oddity>(
    reader.tx,
    sql`
      SELECT kind, (SELECT member_id FROM identities WHERE id = o.identity_id) AS "memberId", booked_on AS "bookedOn", requests
      FROM oddities o
      WHERE org_id = ${reader.orgId}
        AND (arrived_on BETWEEN ${from}::date AND ${to}::date OR booked_on BETWEEN ${from}::date AND ${to}::date)
        AND (SELECT true FROM requests WHERE org_id = o.org_id AND at = o.sample_at AND identity_id = o.identity_id LIMIT 1)
      ORDER BY booked_on`,
  );
  return asPeople(reader, rows);
}
