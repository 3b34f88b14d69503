import { type Minimum, type Reader, readerOfEveryone } from '@tokentab/orgs';
import { groupedBy, rankedBy } from '@tokentab/platform';
import {
  censusUnder,
  isTooFew,
  spendBy,
  type SpendFilter,
  type Split,
  trend,
  unlessTooFew,
  withheldOf,
} from '@tokentab/reports';
import { peopleBehind } from '../privacy';
import type { BurnDay } from './forecast';

/**
 * A group's burn-down in aggregate-only mode. It withholds the days that the trend does, or each would fill the other's
 * gaps. The running total shows wherever the withheld days both before and after it have enough people.
 */
export async function inGroups(
  reader: Reader,
  minimum: Minimum,
  filter: SpendFilter,
  split: Split | undefined,
  days: BurnDay[],
): Promise<BurnDay[]> {
  const byDay = groupedBy(
    await spendBy(readerOfEveryone(reader), filter, ['DAY', 'MEMBER']),
    ({ keys }) => keys[0],
  );
  const census = censusUnder(minimum.census, filter);
  const tooFew = (some: BurnDay[]): boolean => {
    const portions = some.flatMap(({ day }) => byDay.get(day) ?? []).flatMap(({ spend }) => spend.portions);
    return isTooFew(peopleBehind(census, portions, split), minimum);
  };
  const points = (await unlessTooFew(trend(reader, filter, 'DAY', ['costNanos']))) ?? [];
  const gaps = days.filter(({ day }) => points.some(({ start, withheld }) => withheld && start === day));
  const used = rankedBy(
    days.filter(({ day }) => byDay.has(day)),
    ({ spent }) => spent ?? 0n,
  );
  const withheld = withheldOf([used], tooFew, gaps);

  let open: BurnDay[] = [];
  return days.map((day, index) => {
    if (withheld.has(day)) open.push(day);
    const later = days.slice(index + 1).filter((each) => withheld.has(each));
    if (!tooFew(open) && !tooFew(later)) open = [];
    return {
      ...day,
      spent: withheld.has(day) ? null : day.spent,
      cumulative: open.length > 0 ? null : day.cumulative,
    };
  });
}
