import { firstOpenDay, orgOf } from '@tokentab/orgs';
import { addDays, type Day, join, periodAround, raw, sql, type Tenant } from '@tokentab/platform';
import { MEMBER_PERIODS, type Rollup, ROLLUPS } from '../rollups';
import { expectedRows } from './expected';

export interface Mismatch {
  day: Day;
  rollup: string;
  rows: number;
}

export interface RollupCheck {
  /** Where to go on. Undefined once the last day is done. */
  nextDay?: Day;
  firstOpenDay?: Day;
  checkedDays: number;
  mismatches: Mismatch[];
}

/** A long snapshot slows the inbox, so history is checked in pages. */
const PAGE_MS = 2000;

/** Holds the rollups against the requests, day by day from `from` or the first. The tenant must be a snapshot. */
export async function checkRollups(tenant: Tenant, from?: Day): Promise<RollupCheck> {
  const deadline = performance.now() + PAGE_MS;
  const open = firstOpenDay(await orgOf(tenant));
  const check: RollupCheck = { firstOpenDay: open, checkedDays: 0, mismatches: [] };
  let day = await firstDayWithData(tenant, open && (!from || from < open) ? open : (from ?? '2000-01-01'));
  while (day) {
    for (const rollup of ROLLUPS) {
      const rows = await countWrongRows(tenant, rollup, day);
      if (rows > 0) check.mismatches.push({ day, rollup: rollup.table, rows });
    }
    check.checkedDays++;
    const next = await firstDayWithData(tenant, addDays(day, 1));
    for (const rollup of Object.values(MEMBER_PERIODS)) {
      const { from: first, to: last } = periodAround(day, rollup.period);
      if (next && next <= last) continue;
      const rows = await countWrongRows(tenant, rollup, first);
      if (rows > 0) check.mismatches.push({ day, rollup: rollup.table, rows });
    }
    day = next;
    if (performance.now() > deadline) break;
  }
  return { ...check, nextDay: day };
}

/** In the requests or in any rollup, since either side may be the one that has it. */
async function firstDayWithData({ orgId, tx }: Tenant, from: Day): Promise<Day | undefined> {
  const inRollups = ROLLUPS.map(
    ({ table }) => sql`(SELECT min(day) FROM ${raw(table)} WHERE org_id = ${orgId} AND day >= ${from}::date)`,
  );
  // A month or a year whose rows have no days under them.
  const strays = Object.values(MEMBER_PERIODS).map(
    ({ table, period }) => sql`(
    SELECT min(first)::date FROM generate_series(${periodAround(from, period).from}::timestamp,
      (SELECT max(day) FROM ${raw(table)} WHERE org_id = ${orgId}), ${`1 ${period}`}::interval) first
    WHERE first >= ${from}::date
      AND (SELECT true FROM ${raw(table)} WHERE org_id = ${orgId} AND day = first::date LIMIT 1)
      AND (SELECT true FROM member_days WHERE org_id = ${orgId}
        AND day >= first::date AND day < (first + ${`1 ${period}`}::interval)::date LIMIT 1) IS NULL)`,
  );
  const [first] = await tx.$queryRaw<{ day: Day | null }[]>`
    SELECT least(${join([...inRollups, ...strays])}, (
      SELECT day FROM requests
      WHERE org_id = ${orgId} AND at >= ${from}::date - interval '14 hours' AND day >= ${from}::date
      ORDER BY at LIMIT 1))::text AS day`;
  return first?.day ?? undefined;
}

/** Those that are missing, left over or different. */
async function countWrongRows({ orgId, tx }: Tenant, rollup: Rollup, day: Day): Promise<number> {
  const { table, keys, measures } = rollup;
  const [wrong] = await tx.$queryRaw<{ rows: number }[]>`
    SELECT count(*)::int AS rows FROM (
      SELECT FROM (
        (${expectedRows(rollup, orgId, day)})
        UNION ALL
        SELECT ${raw(`${keys}, ${measures.map((measure) => `-${measure}`)} FROM ${table}`)}
        WHERE org_id = ${orgId} AND day = ${day}::date) both_sides
      GROUP BY ${raw(`${keys} HAVING ${measures.map((measure) => `sum(${measure}) <> 0`).join(' OR ')}`)}) wrong`;
  return wrong?.rows ?? 0;
}
