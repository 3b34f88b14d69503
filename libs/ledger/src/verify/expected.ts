import {
  dateFromDay,
  type Day,
  type DayRange,
  HOUR_MS,
  periodAround,
  raw,
  sql,
  type Sql,
} from '@tokentab/platform';
import { MEASURES, MEMBER_DAYS, type Rollup } from '../rollups';

/** From 14 hours before UTC's midnight to 12 after the next. While a new time zone is applied, days are in either. */
const EARLIEST_MS = -14 * HOUR_MS;
const LATEST_MS = 36 * HOUR_MS;

/** Over `requests`. */
export function isOnDay(orgId: number, day: Day): Sql {
  const midnightMs = dateFromDay(day).getTime();
  return sql`org_id = ${orgId} AND day = ${day}::date
    AND at >= ${new Date(midnightMs + EARLIEST_MS)} AND at < ${new Date(midnightMs + LATEST_MS)}`;
}

/** What a rollup should hold for a day: its keys and then its measures, summed anew from the requests. */
export function expectedRows(rollup: Rollup, orgId: number, day: Day): Sql {
  if (rollup.period) return expectedPeriod(orgId, periodAround(day, rollup.period));
  const { keys, measures } = rollup;
  const sums = measures.map((measure) => `sum(${MEASURES[measure]})::bigint AS ${measure}`);
  return sql`
    SELECT ${raw(`${keys}, ${sums}`)} FROM requests WHERE ${isOnDay(orgId, day)}
    GROUP BY ${raw(keys.join())}`;
}

/** From the days, not the requests: part of the period may have been purged. */
function expectedPeriod(orgId: number, { from, to }: DayRange): Sql {
  const { table, keys, measures } = MEMBER_DAYS;
  const others = keys.filter((key) => key !== 'day');
  const sums = measures.map((measure) => `sum(${measure})::bigint AS ${measure}`);
  return sql`
    SELECT ${from}::date AS day, ${raw(`${others}, ${sums} FROM ${table}`)}
    WHERE org_id = ${orgId} AND day BETWEEN ${from}::date AND ${to}::date
    GROUP BY ${raw(others.join())}`;
}
