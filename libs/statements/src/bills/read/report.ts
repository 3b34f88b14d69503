import {
  type Day,
  dayFromDate,
  type DayRange,
  daysIn,
  periodStartsIn,
  Refusal,
  type Rows,
} from '@tokentab/platform';

export type ReportSource = Exclude<Rows.InvoiceSource, 'TOTAL'>;

export interface ReportLine {
  utcDay: Day;
  /** Where the amount is for several days together. */
  lastDay?: Day;
  model?: string;
  email?: string;
  /** The vendor's id for a person whose email it doesn't give. */
  accountId?: string;
  workspace?: string;
  product?: string;
  charge: Rows.InvoiceCharge;
  amountNanos: bigint;
}

/** Every day that it covers has a line, if only of 0. */
export interface Report {
  source: ReportSource;
  lines: ReportLine[];
  /** Days that it has, but that the vendor had not finished counting. */
  unreadyDays?: Day[];
}

export const SOURCE_NAMES: Record<Rows.InvoiceSource, string> = {
  ANALYTICS_COST: 'analytics cost report',
  CONSOLE_CSV: 'Console cost file',
  SPEND_CSV: 'claude.ai spend report',
  COST_REPORT: 'cost report',
  USAGE_REPORT: 'usage report',
  TOTAL: 'typed total',
};

export const NOTHING_LOADED = 'Nothing was loaded.';
/** The API gives it no id, and the Console this name. */
export const DEFAULT_WORKSPACE = 'Default';
const MAX_DAYS = 3660;

export function refuse(why: string): never {
  throw new Refusal('BAD_USER_INPUT', `${why} ${NOTHING_LOADED}`);
}

/** "Claude Code" as claude_code. */
export const productKey = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');

/** A type is missing where a report is not grouped by it. */
export const chargeFor = (costType?: string | null): Rows.InvoiceCharge =>
  /^tokens?$/i.test(costType ?? 'tokens') ? 'TOKENS' : 'OTHER';

/** For a report that has no row for an empty day. It covers the days that were asked for, or else its first to its last. */
export function withEmptyDays(lines: ReportLine[], asked: Partial<DayRange>): ReportLine[] {
  const days = [...new Set(lines.map(({ utcDay }) => utcDay))].sort();
  const { from = days[0], to = days.at(-1) } = asked;
  if (!from || !to) refuse('The report has no rows. If nothing was billed, give its first and last day.');
  const outside = days.find((day) => day < from || day > to);
  if (outside) refuse(`The report has ${outside}, which is not within the days that were given.`);
  if (daysIn({ from, to }) > MAX_DAYS)
    refuse(`The report runs from ${from} to ${to}, which is over ten years.`);
  const filled = new Set(days);
  const empty = periodStartsIn({ from, to }, 'DAY').filter((day) => !filled.has(day));
  return lines.concat(empty.map((utcDay) => ({ utcDay, charge: 'TOKENS', amountNanos: 0n })));
}

/** Leaves out the days that had not ended when the vendor last brought its figures up to date. Null is never. */
export function readyPart(report: Report, refreshedAt: string | null | undefined): Report {
  if (refreshedAt === undefined) return report;
  const firstUnready = refreshedAt === null ? '' : dayFromDate(new Date(refreshedAt));
  const days = new Set(report.lines.map(({ utcDay }) => utcDay));
  return {
    ...report,
    lines: report.lines.filter(({ utcDay }) => utcDay < firstUnready),
    unreadyDays: [...days].filter((day) => day >= firstUnready).sort(),
  };
}

/** The earliest of some pages' `data_refreshed_at`. */
export function refreshedAtOf(pages: { data_refreshed_at?: string | null }[]): string | null | undefined {
  const given = pages.map((page) => page.data_refreshed_at).filter((moment) => moment !== undefined);
  if (given.includes(null)) return null;
  return (given as string[]).sort((a, b) => Date.parse(a) - Date.parse(b))[0];
}
