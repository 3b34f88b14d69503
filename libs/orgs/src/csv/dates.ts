import { addDays, type Day, Refusal } from '@tokentab/platform';
import { format } from 'date-fns/format';
import { isValid } from 'date-fns/isValid';
import { parse } from 'date-fns/parse';
import { ALWAYS } from '../roster/timeline';

export type DateOrder = 'DMY' | 'MDY';

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* /i;
const TIME = /(?:T|,? )\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/i;
/** With dashes and a short year, the year could be at either end. */
const YEAR_LAST = /^\d{1,2}(?:[/.] ?\d{1,2}[/.] ?(?:\d\d){1,2}|[- ]\d{1,2}[- ]\d{4})$/;
/** Spreadsheets count days from here, and save the count when a cell has lost its format. */
const SERIAL_ZERO = '1899-12-30';
/** Two-digit years lie within fifty years of this. */
const REFERENCE = new Date(2030, 0, 1);
const MAX_LENGTH = 60;

/** The date's parts, with one space between them. */
const partsOf = (date: string): string =>
  date
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/i, '')
    .replace(/\bsept\b/i, 'Sep')
    .replace(/[-/., ]+/g, ' ');
const dateIn = (cell: string): string => cell.slice(0, MAX_LENGTH).replace(WEEKDAY, '').replace(TIME, '');

function dayBy(date: string, patterns: string[]): Day | undefined {
  const parts = partsOf(date);
  const parsed = patterns
    .map((pattern) => parse(parts, pattern, REFERENCE))
    .find((candidate) => isValid(candidate) && candidate.getFullYear() >= 1900);
  return parsed && format(parsed, 'yyyy-MM-dd');
}

function readings(date: string): Record<DateOrder, Day | undefined> {
  return { DMY: dayBy(date, ['d M yyyy', 'd M yy']), MDY: dayBy(date, ['M d yyyy', 'M d yy']) };
}

function plainDay(date: string): Day | undefined {
  if (/^[3-7]\d{4}(?:\.0+)?$/.test(date)) return addDays(SERIAL_ZERO, Number(date));
  if (/^\d{8}$/.test(date)) return dayBy(date, ['yyyyMMdd']);
  if (/^\d{4}\D/.test(date)) return dayBy(date, ['yyyy M d', 'yyyy MMMM d']);
  return dayBy(date, ['d MMMM yyyy', 'MMMM d yyyy', 'd MMMM yy', 'MMMM d yy']);
}

/** Reads the dates of one file. Whether the day or the month comes first is settled by the file as a whole. */
export function dateReader(cells: string[], given?: DateOrder): (cell: string) => Day {
  const dates = [...new Set(cells.map(dateIn))];
  const twoWay = new Map(dates.filter((date) => YEAR_LAST.test(date)).map((date) => [date, readings(date)]));
  const plain = new Map(dates.filter((date) => !twoWay.has(date)).map((date) => [date, plainDay(date)]));
  const proofOf = (order: DateOrder, other: DateOrder): string | undefined =>
    [...twoWay].find(([, days]) => days[order] && !days[other])?.[0];
  const [dayFirst, monthFirst] = [proofOf('DMY', 'MDY'), proofOf('MDY', 'DMY')];

  const refuse = (why: string): never => {
    throw new Refusal('BAD_USER_INPUT', why);
  };
  const choose = (date: string, days: Record<DateOrder, Day | undefined>): Day | undefined => {
    if (given) return days[given];
    if (!days.DMY || !days.MDY || days.DMY === days.MDY) return days.DMY ?? days.MDY;
    const doubt = `is ambiguous: it could be ${days.DMY} or ${days.MDY}`;
    if (dayFirst && monthFirst)
      refuse(`${doubt}, and the file has both ${dayFirst} and ${monthFirst}. Write YYYY-MM-DD.`);
    if (monthFirst) return days.MDY;
    // Where dates are written with dots, the day comes first.
    if (dayFirst || date.includes('.')) return days.DMY;
    return refuse(`${doubt}. Write YYYY-MM-DD, or give the date order (DMY or MDY).`);
  };
  return (cell) => {
    const date = dateIn(cell);
    const days = twoWay.get(date);
    const day =
      (days ? choose(date, days) : plain.get(date)) ??
      refuse(`is not a date${given ? ` in the order ${given}` : ''}. Write YYYY-MM-DD.`);
    // Personnel systems write 9999-12-31 for no end.
    return day > ALWAYS.to ? ALWAYS.to : day;
  };
}
