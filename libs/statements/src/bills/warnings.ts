import { readerOfEveryone } from '@tokentab/orgs';
import { addDays, type Day, dayFromDate, jsonRows, sql, type Tenant, type Warning } from '@tokentab/platform';
import { ALL_TIME } from '@tokentab/reports';
import { daysOf, type Month } from '../months';
import { Accruals } from '../statement/accruals';
import { seatShortfall } from '../statement/billed-seats';
import { closedMonths } from '../statement/frozen';
import { rounded } from '../statement/rounding';
import type { VendorAccount } from './accounts';
import { billsIn } from './booked';
import { bookedIn, listBookings } from './bookings';
import { CLAUDE_CODE_PRODUCT, type InvoiceSource, LINES, MATCHES_NOTHING, partsSeen } from './lines';
import { SOURCE_NAMES } from './read/report';
import type { InvoiceTotal } from './totals';

const KNOWN_PRODUCTS = [CLAUDE_CODE_PRODUCT, 'chat'];
const LONG_AGO_DAYS = 2 * 365;
const MAX_NAMED = 5;

const aside = (message: string, field?: string): Warning => ({ code: 'SIDE_EFFECT', message, field });
const quoted = (names: string[]): string =>
  names
    .slice(0, MAX_NAMED)
    .map((name) => `"${name}"`)
    .join(', ') + (names.length > MAX_NAMED ? ' and more' : '');

/** A slip in the year puts a bill where nobody looks for it. */
export const ifLongAgo = (day: Day, now: Date): Warning[] =>
  day < addDays(dayFromDate(now), -LONG_AGO_DAYS)
    ? [aside(`This bill goes back to ${day}, over two years ago. Check its year.`)]
    : [];

/** Of the account's reports from a day on, each kind that is passed over in some month. */
export async function ifNothingCounts(
  { orgId, tx }: Tenant,
  account: VendorAccount,
  since: Day = ALL_TIME.from,
): Promise<Warning[]> {
  if (account.workspaces.length + account.products.length === 0) return [];
  const reports = await jsonRows<{ source: InvoiceSource; month: Month; names: string[] }>(
    tx,
    sql`
      SELECT DISTINCT ON (source) source, to_char(utc_day, 'YYYY-MM') AS month,
        array_remove(array_agg(DISTINCT workspace) || array_agg(DISTINCT product), '') AS names
      FROM ${LINES} WHERE l.org_id = ${orgId} AND account_id = ${account.id} AND utc_day >= ${since}::date
      GROUP BY 1, 2 HAVING ${MATCHES_NOTHING} ORDER BY 1, 2 DESC`,
  );
  return reports.map(({ source, month, names }) => ({
    code: 'UNKNOWN_NAME',
    message: `"${account.name}" counts nothing in its ${SOURCE_NAMES[source]} of ${month}, so that is not booked. The report has ${quoted(names)}.`,
  }));
}

/** For an account whose key, workspaces or products were just set. */
export async function accountWarnings(tenant: Tenant, account: VendorAccount): Promise<Warning[]> {
  const unusual = account.products.filter((product) => !KNOWN_PRODUCTS.includes(product));
  const seen = unusual.length > 0 ? (await partsSeen(tenant, account.id)).products : [];
  const unknown = unusual.filter((product) => !seen.includes(product));
  const warnings = await ifNothingCounts(tenant, account);
  if (unknown.length > 0)
    warnings.push({
      code: 'UNKNOWN_NAME',
      field: 'products',
      message: `No report of "${account.name}" has had the product ${quoted(unknown)}. Claude Code's is "${CLAUDE_CODE_PRODUCT}".`,
    });
  const names = account.workspaces.filter((name) => !/^(?:wrkspc_|default$)/i.test(name));
  if (account.sealedKey && names.length > 0 && names.length === account.workspaces.length)
    warnings.push(
      aside(
        `A pull gives a workspace's id, such as wrkspc_01, so list the ids of ${quoted(names)} too.`,
        'workspaces',
      ),
    );
  return warnings;
}

/** Ask before the account is deleted. */
export async function ifBookedInClosedMonths(tenant: Tenant, account: VendorAccount): Promise<Warning[]> {
  const billed = await jsonRows<{ month: Month; covers: InvoiceTotal['covers'] }>(
    tenant.tx,
    sql`
      SELECT month, covers::text FROM invoice_totals WHERE org_id = ${tenant.orgId} AND account_id = ${account.id}
      UNION SELECT to_char(utc_day, 'YYYY-MM'), 'TOKENS' FROM invoice_lines
      WHERE org_id = ${tenant.orgId} AND account_id = ${account.id} AND source <> 'USAGE_REPORT'`,
  );
  const bookings = await listBookings(tenant);
  const isBooked = (month: Month): boolean =>
    bookedIn(month, bookings).some(
      ({ vendor, part }) =>
        vendor === account.vendor &&
        billed.some((bill) => bill.month === month && [part, 'BOTH'].includes(bill.covers)),
    );
  const months = (await closedMonths(tenant)).map(({ month }) => month).filter(isBooked);
  return months.length > 0
    ? [
        aside(
          `The bills of "${account.name}" were booked when ${months.sort().join(', ')} closed. Taking them out is an adjustment in the next open month.`,
        ),
      ]
    : [];
}

/** For a total that was just stored. */
export async function totalWarnings(
  tenant: Tenant,
  { vendor }: VendorAccount,
  { month, covers, amountNanos }: Pick<InvoiceTotal, 'month' | 'covers' | 'amountNanos'>,
  now: Date,
): Promise<Warning[]> {
  const { from, to } = daysOf(month);
  const today = dayFromDate(now);
  const warnings = ifLongAgo(from, now);
  if (from > today) warnings.push(aside(`${month} has not begun. Check the month.`, 'month'));
  else if (to >= today && covers !== 'SEATS' && amountNanos > 0n)
    warnings.push(
      aside(
        `${month} is not over, and a total stands for all its days. Type it again once it is final.`,
        'month',
      ),
    );
  if (covers !== 'BOTH') return warnings;
  const accrued = await (await Accruals.load(readerOfEveryone(tenant))).of(month);
  const lines = (await rounded(month, accrued)).filter((line) => line.vendor === vendor);
  const bills = (await billsIn(tenant, month)).filter(({ account }) => account.vendor === vendor);
  if (seatShortfall(bills, lines) > 0n)
    warnings.push(
      aside(
        `This total is below the roster's fees for seats with ${vendor}. Where it is booked, the seats are lowered to it and the tokens cost 0.`,
        'amount',
      ),
    );
  return warnings;
}
