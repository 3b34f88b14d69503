import { flagOf, startingWith } from '@tokentab/dimensions';
import { InvalidArgumentError } from 'commander';
import { isValid } from 'date-fns/isValid';
import { lightFormat } from 'date-fns/lightFormat';
import { parse } from 'date-fns/parse';
import type { Connection } from '../api';

export interface ReportOptions extends Connection {
  from?: string;
  to?: string;
  /** A Dimension or an Interval of the API. */
  by: string;
  /** Each is `ATTRIBUTE=VALUE`. */
  tag?: string[];
  top: number;
  json?: boolean;
  csv?: boolean;
  bom?: boolean;
}

/** The most that the API gives. */
export const MAX_ROWS = 20_000;

const INTERVALS = ['day', 'week', 'month'];
/** In the order of the help. */
export const FILTERS = startingWith(['CATEGORY', 'MEMBER', 'TEAM', 'COST_CENTER']);
export const GROUPINGS = [
  ...FILTERS.flatMap(({ name, isTag }) => (isTag ? [] : flagOf(name))),
  'tag:ATTRIBUTE',
  ...INTERVALS,
];

/** Only the spellings that mean the same everywhere. */
const DAY_FORMATS = [
  'yyyy-M-d',
  'yyyy/M/d',
  'yyyy.M.d',
  'yyyyMMdd',
  'd.M.yyyy',
  'd MMMM yyyy',
  'd-MMMM-yyyy',
  'MMMM d yyyy',
  'MMMM d, yyyy',
];

export function isInterval(by: string): boolean {
  return INTERVALS.includes(by.toLowerCase());
}

/** "billing-mode" as BILLING_MODE. */
export const apiName = (text: string): string => text.trim().toUpperCase().replaceAll('-', '_');

/** A tag stays as `tag:ATTRIBUTE`, since only the service knows its place. */
export function readGrouping(text: string): string {
  if (text.startsWith('tag:')) return text;
  const name = text.trim().toLowerCase().replace(/[_ ]/g, '-').replace('centre', 'center');
  if (isInterval(name)) return apiName(name);
  const dimension = FILTERS.find((each) => flagOf(each.name) === name || each.name === apiName(name));
  if (!dimension) throw new InvalidArgumentError(`Choose one of ${GROUPINGS.join(', ')}.`);
  return dimension.name;
}

export function readDay(text: string): string {
  const date = DAY_FORMATS.map((format) => parse(text.trim(), format, 0)).find(
    (found) => isValid(found) && found.getFullYear() >= 2000,
  );
  if (date) return lightFormat(date, 'yyyy-MM-dd');
  const cause = /^\d\d?[-/]\d\d?[-/]/.test(text.trim())
    ? 'Day and month come in either order in that spelling.'
    : 'There is no such day.';
  throw new InvalidArgumentError(`${cause} Write it as YYYY-MM-DD.`);
}

export function readTop(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_ROWS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_ROWS}.`);
}
