import { firstOpenDay, orgOf } from '@tokentab/orgs';
import { addDays, type Day, join, momentsOf, periodAround, raw, sql, type Tenant } from '@tokentab/platform';
import { isRestating } from '../restating/waiting';
import { MEMBER_MONTHS, type Rollup, ROLLUPS } from '../rollups';
import { areOwnRules } from '../rules/version';
import { expectedRows } from './expected';
import { checkSample } from './sample';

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
  sampledRequests: number;
  /** The days on which some of those are not stored as they would be decided now. */
  misdecided: { day: Day; sampled: number; wrong: number }[];
  /** Those that were not sampled, since a restatement or an upgrade is still under way. */
  unsampledDays: number;
}

/** A long snapshot slows the inbox, so history is checked in pages. */
const PAGE_MS = 2000;

/**
 * Holds the rollups against the requests, and a sample of those against the facts, day by day from `from` or the
 * first. The tenant must be a snapshot.
 */
export async function checkRollups(tenant: Tenant, from?: Day): Promise<RollupCheck> {
  const deadline = performance.now() + PAGE_MS;
  const org = await orgOf(tenant);
  const open = firstOpenDay(org);
  const rules = await tenant.tx.ruleSet.findUnique({ where: { version: org.rulesVersion ?? 0 } });
  const check: RollupCheck = {
    firstOpenDay: open,
    checkedDays: 0,
    mismatches: [],
    sampledRequests: 0,
    misdecided: [],
    unsampledDays: 0,
  };
  let day = await firstDayWithData(tenant, open && (!from || from < open) ? open : (from ?? '2000-01-01'));
  while (day) {
    for (const rollup of ROLLUPS) {
      const rows = await countWrongRows(tenant, rollup, day);
      if (rows > 0) check.mismatches.push({ day, rollup: rollup.table, rows });
    }
    if (
      (rules && !areOwnRules(rules)) ||
      (await isRestating(tenant, momentsOf({ from: day, to: day }, org.timeZone)))
    )
      check.unsampledDays++;
    else {
      const sample = await checkSample(tenant, day);
      check.sampledRequests += sample.sampled;
      if (sample.wrong > 0) check.misdecided.push({ day, ...sample });
    }
    check.checkedDays++;
    const next = await firstDayWithData(tenant, addDays(day, 1));
    const month = periodAround(day, 'MONTH');
    if (!next || next > month.to) {
      const rows = await countWrongRows(tenant, MEMBER_MONTHS, month.from);
      if (rows > 0) check.mismatches.push({ day, rollup: MEMBER_MONTHS.table, rows });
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
  // A month whose rows have no days under them.
  const stray = sql`(
    SELECT min(first)::date FROM generate_series(${periodAround(from, 'MONTH').from}::timestamp,
      (SELECT max(day) FROM member_months WHERE org_id = ${orgId}), '1 month') first
    WHERE first >= ${from}::date
      AND (SELECT true FROM member_months WHERE org_id = ${orgId} AND day = first::date LIMIT 1)
      AND (SELECT true FROM member_days WHERE org_id = ${orgId}
        AND day >= first::date AND day < (first + '1 month')::date LIMIT 1) IS NULL)`;
  const [first] = await tx.$queryRaw<{ day: Day | null }[]>`
    SELECT least(${join([...inRollups, stray])}, (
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
