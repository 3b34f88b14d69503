import type { Picked } from '@tokentab/ledger';
import { type Census, firstOpenDay, loadCensus, orgOf, type Reader, readerOfEveryone } from '@tokentab/orgs';
import { addDays, allOf, arrayOf, countOf, jsonRows, Refusal, sql } from '@tokentab/platform';
import { requestSource } from './drill-down/request-source';
import { namesPeople, type SpendFilter } from './filter';
import { type Admitted, censusUnder, fewestOf, headCount, sidesOf } from './privacy';
import { sumBy } from './sums';

/** They move in one transaction, during which the organisation's ledger waits. */
const MAX_PICKED = 100_000;
/** No group is larger, so there is no need to count further. */
const ENOUGH_PEOPLE = 1000;

/** The stored requests that a filter takes, or those of them with these ids, for an admin who is to void them. */
export async function pickRequests(
  caller: Reader,
  filter: SpendFilter,
  requestIds?: number[],
): Promise<Picked> {
  const census = censusUnder(await loadCensus(caller), filter);
  const reader: Admitted = { ...readerOfEveryone(caller), minimum: { people: ENOUGH_PEOPLE, census } };
  await checkNotSealed(reader, filter, requestIds !== undefined);
  const found = sql`
    SELECT r.id, r.at, r.day, r.cost_nanos ${await requestSource(reader, filter)}
      AND ${allOf([requestIds && sql`r.id = ANY(${arrayOf('bigint', requestIds)})`])} LIMIT ${MAX_PICKED + 1}`;
  type Summary = Pick<Picked, 'requests' | 'firstDay' | 'lastDay'> & {
    cost: string;
    ids: number[] | null;
    times: string[];
  };
  const [{ cost, ids, times, ...summary }] = (await jsonRows(
    reader.tx,
    sql`
      SELECT count(*) AS requests, coalesce(sum(cost_nanos), 0)::text AS cost, min(day) AS "firstDay", max(day) AS "lastDay",
        array_agg(id) AS ids, ARRAY[min(at), max(at)] AS times
      FROM (${found}) found`,
  )) as [Summary];
  if (summary.requests > MAX_PICKED) {
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `One voiding can take ${countOf(MAX_PICKED, 'request')} at most. Take fewer days at a time.`,
    );
  }
  const open = firstOpenDay(await orgOf(reader));
  if (open && summary.firstDay && summary.firstDay < open) throw sealed(open);
  return {
    ...summary,
    cost: BigInt(cost),
    people: requestIds || namesPeople(filter) ? 1 : await fewerSide(reader, census, filter),
    which: sql`r.at BETWEEN ${times[0]}::timestamptz AND ${times[1]}::timestamptz
      AND r.id IN (SELECT unnest(${arrayOf('bigint', ids ?? [])}))`,
  };
}

/** A sealed day's spend is in the rollups alone. With ids, what is gone can't be meant unless every day is sealed. */
async function checkNotSealed(reader: Reader, filter: SpendFilter, byId: boolean): Promise<void> {
  const open = firstOpenDay(await orgOf(reader));
  if (!open || filter.from >= open || (byId && filter.to >= open)) return;
  const to = filter.to < open ? filter.to : addDays(open, -1);
  const [spent] = await sumBy(reader, { ...filter, to }, [], ['requests']);
  if (spent?.requests) throw sealed(open);
}

const sealed = (open: string): Refusal =>
  new Refusal(
    'CONFLICT',
    `The days before ${open} are sealed, and can't change. Nothing was voided.`,
    'from',
  );

/** The people whom the filter takes, or those whom it leaves out if they are fewer. */
async function fewerSide(reader: Admitted, census: Census, filter: SpendFilter): Promise<number> {
  const { inside, outside } = await sidesOf(reader, filter);
  return fewestOf([headCount(census, inside), headCount(census, outside)]);
}
