import { addDays, type DayRange, isDay, periodAround, Refusal } from '@tokentab/platform';

/** YYYY-MM. Months compare as strings. */
export type Month = string;

export function checkedMonth(text: string): Month {
  if (isDay(`${text}-01`) && text >= '2000' && text < '2999') return text;
  throw new Refusal(
    'BAD_USER_INPUT',
    `"${text.slice(0, 40)}" is not a month. Write it as YYYY-MM, such as 2026-11.`,
  );
}

export const daysOf = (month: Month): DayRange => periodAround(`${month}-01`, 'MONTH');
export const monthBefore = (month: Month): Month => addDays(`${month}-01`, -1).slice(0, 7);
export const monthAfter = (month: Month): Month => addDays(daysOf(month).to, 1).slice(0, 7);

/** What stand for a first or a last month that was left open. */
export const ALL_MONTHS = { first: '2000-01', last: '2998-12' };

export const daysFromTo = (first: Month, last: Month): DayRange => ({
  from: daysOf(first).from,
  to: daysOf(last).to,
});
