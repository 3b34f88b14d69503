import {
  addDays,
  type Day,
  dayAt,
  type DayRange,
  momentsOf,
  periodStartsIn,
  weekdayOf,
} from '@tokentab/platform';
import { divideRounded } from '@tokentab/pricing';

const HISTORY_DAYS = 28;
/** Each weekday once. */
const LEAST_HISTORY_DAYS = 7;

/** An amount for each day that had any request. */
export type ByDay = ReadonlyMap<Day, bigint>;

export interface BurnDay {
  day: Day;
  /** On this day. Null for a day to come. */
  spent: bigint | null;
  /** In the period, up to the end of this day. */
  cumulative: bigint | null;
  /** What `cumulative` is expected to be, from today on. */
  forecast: bigint | null;
}

export interface Outlook {
  days: BurnDay[];
  forecast: bigint | null;
  runsOutOn: Day | null;
}

/** The whole days that say what is usual, as of this one. */
export const historyBefore = (today: Day): DayRange => ({
  from: addDays(today, -HISTORY_DAYS),
  to: addDays(today, -1),
});

/** The mean of each weekday, from the first day with use. Undefined where that is less than a week ago. */
export function usualByWeekday(history: Day[], amounts: ByDay): ((day: Day) => bigint) | undefined {
  const first = history.findIndex((day) => amounts.has(day));
  if (first < 0 || history.length - first < LEAST_HISTORY_DAYS) return undefined;
  const means = new Map<number, bigint>();
  for (let start = first; start < first + 7; start++) {
    const alike = history.filter((_, index) => index >= start && (index - start) % 7 === 0);
    const sum = alike.reduce((total, day) => total + (amounts.get(day) ?? 0n), 0n);
    means.set(weekdayOf(history[start] as Day), divideRounded(sum, BigInt(alike.length)));
  }
  return (day) => means.get(weekdayOf(day)) ?? 0n;
}

/** Each day to come adds its weekday's mean, and today adds the part of that for the time it has left. What is `fixed` is known ahead. */
export function forecaster(
  period: DayRange,
  now: Date,
  timeZone: string,
): (spent: ByDay, limit: bigint, fixed?: ByDay) => Outlook {
  const today = dayAt(now, timeZone);
  const history = periodStartsIn(historyBefore(today), 'DAY');
  const periodDays = periodStartsIn(period, 'DAY');
  const { since, before } = momentsOf({ from: today, to: today }, timeZone);
  const msLeft = BigInt(before.getTime() - now.getTime());
  const msInDay = BigInt(before.getTime() - since.getTime());

  return (spent, limit, fixed) => {
    const isAllFixed = spent.size === 0 && fixed?.size;
    const usual = period.to < today ? undefined : isAllFixed ? () => 0n : usualByWeekday(history, spent);
    let cumulative = 0n;
    let expected = 0n;
    const days = periodDays.map((day): BurnDay => {
      const known = fixed?.get(day) ?? 0n;
      const onDay = (spent.get(day) ?? 0n) + (day <= today ? known : 0n);
      cumulative += onDay;
      if (day > today) expected += known;
      if (usual && day >= today)
        expected += day > today ? usual(day) : divideRounded(usual(day) * msLeft, msInDay);
      // A client whose clock runs ahead can date a request tomorrow.
      const isPast = day <= today || onDay > 0n;
      return {
        day,
        spent: isPast ? onDay : null,
        cumulative: isPast ? cumulative : null,
        forecast: usual && day >= today ? cumulative + expected : null,
      };
    });
    return {
      days,
      forecast: days.at(-1)?.forecast ?? null,
      runsOutOn: days.find((day) => (day.forecast ?? day.cumulative ?? 0n) >= limit)?.day ?? null,
    };
  };
}
