import { minimumOf, NONE, type Reader, readerOfEveryone } from '@tokentab/orgs';
import { type Day, groupedBy, periodStartsIn, type Rows, sumOf } from '@tokentab/platform';
import { NANOS_PER_CENT } from '@tokentab/pricing';
import { areFew, groupTooSmall, portionsOf, spendByUtcDay, type UtcDaySpend } from '@tokentab/reports';
import { listAccounts, type VendorAccount } from '../bills/accounts';
import { type AccountBill, billsIn, hasTokenTotal } from '../bills/booked';
import { bookedIn, type Booking, listBookings } from '../bills/bookings';
import { type BilledLine, billedLines, type InvoiceSource } from '../bills/lines';
import { type InvoiceTotal, listTotals } from '../bills/totals';
import { checkSeesWholeOrg } from '../groups';
import { daysOf, type Month } from '../months';
import { Accruals } from '../statement/accruals';
import type { Line } from '../statement/lines';
import { rounded } from '../statement/rounding';
import { costBilledAs, isTooFewOnASide, type Sides } from './gaps';

/** One source's word on one account's month, beside what was measured at its vendor on the same UTC days. */
export interface Comparison extends Sides {
  month: Month;
  account: VendorAccount;
  source: InvoiceSource;
  covers: Rows.BillPart;
  /** In workspaces and products that the account doesn't count. */
  leftOut: BilledLine[];
  /** The month's days that the source doesn't cover, and what was measured on them. */
  missingDays: Day[];
  measuredOnMissingDays: bigint | null;
  /** The month's requests were purged, so what was measured is by the organisation's days. */
  byLocalDay: boolean;
  /** The roster's fees, where a typed total includes seats. */
  seatFees: bigint | null;
  /** Whether those are too few people's to be shown apart. */
  hasFewSeats: boolean;
  /** Whether either side is too few people's, so that no amount is shown. */
  isTooSmall: boolean;
  /** Whether the statement books it, on some days at least. */
  isBooked: boolean;
}

const REPORTS: InvoiceSource[] = [
  'ANALYTICS_COST',
  'SPEND_CSV',
  'CONSOLE_CSV',
  'COST_REPORT',
  'USAGE_REPORT',
];

/** One for each source of each account. An account's sources overlap, so they are never added. */
export async function compareInvoices(reader: Reader, month: Month): Promise<Comparison[]> {
  checkSeesWholeOrg(reader);
  const everyone = readerOfEveryone(reader);
  const range = daysOf(month);
  const totals = await listTotals(reader, month);
  const reports = groupedBy(
    await billedLines(reader, range),
    ({ accountId, source }) => `${accountId} ${source}`,
  );
  const loaded = (await listAccounts(reader))
    .flatMap((account) => [
      ...REPORTS.map((source) => ({
        account,
        source,
        covers: 'TOKENS' as const,
        lines: reports.get(`${account.id} ${source}`) ?? [],
      })),
      ...totals
        .filter(({ accountId }) => accountId === account.id)
        .map((total) => ({
          account,
          source: 'TOTAL' as const,
          covers: total.covers,
          lines: [lineOf(total)],
        })),
    ])
    .filter(({ lines }) => lines.length > 0);

  const spend = new Map<string, { days: UtcDaySpend[]; byLocalDay: boolean }>();
  for (const vendor of new Set(loaded.map(({ account }) => account.vendor)))
    spend.set(vendor, await spendByUtcDay(everyone, vendor, range));
  const allSeats = totals.some(({ covers }) => covers !== 'TOKENS') ? await seatsIn(everyone, month) : [];
  const [bills, bookings] = [await billsIn(reader, month), bookedIn(month, await listBookings(reader))];
  const minimum = minimumOf(reader);
  return loaded.map(({ lines, ...bill }) => {
    const { account, covers } = bill;
    const { days = [], byLocalDay = false } = spend.get(account.vendor) ?? {};
    const spans = new Map(lines.map(({ utcDay, lastDay }) => [utcDay, lastDay]));
    const covered = new Set([...spans].flatMap(([from, to]) => periodStartsIn({ from, to }, 'DAY')));
    const billed = lines.filter(({ counts }) => counts);
    const measured = covers === 'SEATS' ? [] : days.filter(({ utcDay }) => covered.has(utcDay));
    const isTooSmall = isTooFewOnASide(reader, { billed, measured });
    // A released call is refused as a whole. Another account's bill must not hide the rest.
    if (isTooSmall && account.isDefault) throw groupTooSmall(minimum);
    const uncovered = days.filter(({ utcDay }) => !covered.has(utcDay));
    const paid = uncovered.filter(({ billingMode }) => billingMode === 'TOKEN');
    const seats =
      covers === 'TOKENS' ? undefined : allSeats.filter(({ vendor }) => vendor === account.vendor);
    return {
      ...bill,
      month,
      billed,
      leftOut: lines.filter(({ counts }) => !counts),
      measured,
      byLocalDay,
      missingDays: periodStartsIn(range, 'DAY').filter((day) => !covered.has(day)),
      measuredOnMissingDays: areFew(minimum, portionsOf(paid)) ? null : costBilledAs('TOKEN', uncovered),
      seatFees: seats ? sumOf(seats, ({ cents }) => cents.seatFee) * NANOS_PER_CENT : null,
      hasFewSeats: areFew(minimum, portionsOf(seats ?? [])),
      isTooSmall,
      isBooked: isBooked(bill, bills, bookings),
    };
  });
}

function isBooked(
  { account, source, covers }: Pick<Comparison, 'account' | 'source' | 'covers'>,
  bills: AccountBill[],
  bookings: Booking[],
): boolean {
  const bill = bills.find((each) => each.account.id === account.id) as AccountBill;
  const isChosen = bookings.some(
    ({ vendor, part }) => vendor === account.vendor && (covers === 'BOTH' || covers === part),
  );
  return isChosen && (source === 'TOTAL' || (bill.sources.has(source) && !hasTokenTotal(bill)));
}

function lineOf({ accountId, month, amountNanos }: InvoiceTotal): BilledLine {
  const { from: utcDay, to: lastDay } = daysOf(month);
  const unsplit = { modelId: NONE, memberId: NONE, workspace: '', product: '' };
  return {
    ...unsplit,
    accountId,
    source: 'TOTAL',
    utcDay,
    lastDay,
    counts: true,
    charge: 'TOKENS',
    amountNanos,
  };
}

async function seatsIn(reader: Reader, month: Month): Promise<Line[]> {
  return (await rounded(month, await (await Accruals.load(reader)).of(month))).filter(
    ({ cents }) => cents.seatFee !== 0n,
  );
}
