import { NONE, type Reader } from '@tokentab/orgs';
import { type Day, type DayRange, groupedBy, periodStartsIn, remembered, sumOf } from '@tokentab/platform';
import { shareOut } from '@tokentab/pricing';
import { type FixedCost, fixedCosts } from '@tokentab/statements';
import { periodKey } from '../alerts/raised';
import { onlyIdIn, SUBJECT_KINDS } from '../scope';
import { spendListsOf } from './filter';
import type { Budget } from './load';

/** What a seat or a charge can be narrowed by. */
export const CASH_LISTS = { vendors: 'vendor', teamIds: 'teamId', costCenterIds: 'costCenterId' } as const;

/** A cash budget's seats and charges in a period, by subject's id. The organisation's is 0. */
export async function fixedBySubject(
  reader: Reader,
  budget: Budget,
  days: DayRange,
  now: Date,
): Promise<Map<number, FixedCost[]>> {
  if (budget.measure !== 'CASH') return new Map();
  const all = await remembered(reader, `fixed costs ${periodKey(days)}`, () => fixedCosts(reader, days, now));
  const [kind, only] = [SUBJECT_KINDS[budget.scope], onlyIdIn(budget)];
  const lists = Object.entries(spendListsOf(budget.filter)) as [keyof typeof CASH_LISTS, unknown[]][];
  const idOf = (cost: FixedCost): number => (kind === 'org' ? NONE : cost[`${kind}Id`]);
  const isCounted = (cost: FixedCost): boolean =>
    lists.every(([list, values]) => values.includes(cost[CASH_LISTS[list]])) &&
    (kind === 'org' || (only === null ? idOf(cost) !== NONE : idOf(cost) === only));
  return groupedBy(all.filter(isCounted), idOf);
}

export const fixedUpTo = (today: Day, costs: FixedCost[] = []): bigint =>
  sumOf(costs, ({ days, nanos }) => (days.to <= today ? nanos : 0n));

/** Evenly over their days. */
export function fixedByDay(costs: FixedCost[] = []): Map<Day, bigint> {
  return new Map(
    [...groupedBy(costs, ({ days }) => days.from).values()].flatMap((own) => {
      const days = periodStartsIn((own[0] as FixedCost).days, 'DAY');
      const parts = shareOut(
        sumOf(own, ({ nanos }) => nanos),
        days.map(() => 1n),
      );
      return days.map((day, index) => [day, parts[index] as bigint] as const);
    }),
  );
}
