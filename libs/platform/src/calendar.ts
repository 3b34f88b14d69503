import { Temporal } from 'temporal-polyfill';
import { Refusal } from './errors';

/** YYYY-MM-DD. Days compare as strings. */
export type Day = string;
export type Period = 'DAY' | 'WEEK' | 'MONTH';
export type FiscalPeriod = Period | 'QUARTER' | 'YEAR';

/** Both days are included. */
export interface DayRange {
  from: Day;
  to: Day;
}

/** From one moment, up to but not including another. */
export interface Moments {
  since: Date;
  before: Date;
}

/** A class, so that it can be injected by its name. */
export abstract class Clock {
  abstract now(): Date;
}

export const systemClock: Clock = { now: () => new Date() };

export const HOUR_MS = 3_600_000;
export const DAY_MS = 86_400_000;
const QUARTER_HOUR_MS = 900_000;

export function isDay(text: string): boolean {
  if (!/^[12]\d{3}-\d\d-\d\d$/.test(text)) return false;
  const date = dateFromDay(text);
  return !Number.isNaN(date.getTime()) && dayFromDate(date) === text;
}

/** Prisma reads and writes a `date` column as midnight UTC. */
export const dateFromDay = (day: Day): Date => new Date(day);
export const dayFromDate = (date: Date): Day => date.toISOString().slice(0, 10);

export function checkedTimeZone(name: string): string {
  try {
    const { timeZoneId } = Temporal.Now.zonedDateTimeISO(name);
    // Temporal also takes a bare offset, which knows no daylight saving, and a whole timestamp.
    if (/^[a-z]/i.test(name)) return timeZoneId;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw new Refusal('BAD_USER_INPUT', `"${name}" is not an IANA time zone, such as Europe/Berlin.`);
}

export function machineTimeZone(): string {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone as string | undefined;
  return zone && /^[a-z]/i.test(zone) && zone !== 'Etc/Unknown' ? zone : 'UTC';
}

export function dayAt(moment: Date, timeZone: string): Day {
  return Temporal.Instant.fromEpochMilliseconds(moment.getTime())
    .toZonedDateTimeISO(timeZone)
    .toPlainDate()
    .toString();
}

/** `dayAt` for many moments. Every zone's midnight falls on a quarter hour, so one look-up serves each. */
export function dayFinder(timeZone: string): (atMs: number) => Day {
  const known = new Map<number, Day>();
  return (atMs) => {
    const quarter = Math.floor(atMs / QUARTER_HOUR_MS);
    let day = known.get(quarter);
    if (!day) known.set(quarter, (day = dayAt(new Date(atMs), timeZone)));
    return day;
  };
}

export function startOfDay(day: Day, timeZone: string): Date {
  return new Date(Temporal.PlainDate.from(day).toZonedDateTime(timeZone).epochMilliseconds);
}

export const midnightAfter = (day: Day, timeZone: string): Date => startOfDay(addDays(day, 1), timeZone);

/** An hour that daylight saving skips gives the next one, and one that it repeats gives the first. */
export function hourOn(day: Day, hour: number, timeZone: string): Date {
  const zoned = Temporal.PlainDate.from(day).toZonedDateTime({ timeZone, plainTime: { hour } });
  return new Date(zoned.epochMilliseconds);
}

/** "2026-03-01 09:30", on the zone's clocks. */
export function localTime(moment: Date, timeZone: string): string {
  return Temporal.Instant.fromEpochMilliseconds(moment.getTime())
    .toZonedDateTimeISO(timeZone)
    .toPlainDateTime()
    .toString({ smallestUnit: 'minute' })
    .replace('T', ' ');
}

/** 1 for Monday, up to 7. */
export const weekdayOf = (day: Day): number => dateFromDay(day).getUTCDay() || 7;

export function momentsOf({ from, to }: DayRange, timeZone: string): Moments {
  return { since: startOfDay(from, timeZone), before: midnightAfter(to, timeZone) };
}

/** The days that the moments touch. */
export function daysTouched({ since, before }: Moments, timeZone: string): DayRange {
  return { from: dayAt(since, timeZone), to: dayAt(new Date(before.getTime() - 1), timeZone) };
}

/** Undefined where they share no moment. */
export function overlapOf(...spans: Moments[]): Moments | undefined {
  const since = new Date(Math.max(...spans.map((span) => span.since.getTime())));
  const before = new Date(Math.min(...spans.map((span) => span.before.getTime())));
  return since < before ? { since, before } : undefined;
}

/** The UTC months that the moments touch. */
export function wholeMonths({ since, before }: Moments): Moments {
  return {
    since: dateFromDay(periodAround(dayFromDate(since), 'MONTH').from),
    before: dateFromDay(addDays(periodAround(dayFromDate(before), 'MONTH').to, 1)),
  };
}

export function addDays(day: Day, days: number): Day {
  return dayFromDate(new Date(Date.parse(day) + days * DAY_MS));
}

export function daysIn({ from, to }: DayRange): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
}

/** Weeks start on Monday. With a plain Date, since every report asks this, and the polyfill is slow. */
export function periodAround(day: Day, period: Period): DayRange {
  if (period === 'DAY') return { from: day, to: day };
  if (period === 'WEEK')
    return { from: addDays(day, 1 - weekdayOf(day)), to: addDays(day, 7 - weekdayOf(day)) };
  const last = dateFromDay(day);
  last.setUTCMonth(last.getUTCMonth() + 1, 0);
  return { from: `${day.slice(0, 7)}-01`, to: dayFromDate(last) };
}

/** The same for a quarter or a year too. Those start from the month `fiscalYearStart`, 1 to 12. */
export function fiscalPeriodAround(
  day: Day,
  period: FiscalPeriod,
  { fiscalYearStart }: { fiscalYearStart: number },
): DayRange {
  if (period !== 'QUARTER' && period !== 'YEAR') return periodAround(day, period);
  const months = period === 'YEAR' ? 12 : 3;
  const [year, month] = day.split('-').map(Number) as [number, number];
  const first = month - 1 - ((month - fiscalYearStart + 12) % months);
  return {
    from: dayFromDate(new Date(Date.UTC(year, first, 1))),
    to: dayFromDate(new Date(Date.UTC(year, first + months, 0))),
  };
}

/** The first day of every period that the range touches. The first may lie before the range. */
export function periodStartsIn(range: DayRange, period: Period): Day[] {
  const starts: Day[] = [];
  for (let start = periodAround(range.from, period).from; start <= range.to;) {
    starts.push(start);
    start = addDays(periodAround(start, period).to, 1);
  }
  return starts;
}
