import { type Reader, readerOfEveryone } from '@tokentab/orgs';
import { type Day, periodStartsIn, sumOf } from '@tokentab/platform';
import { isCloudSpelling, NANOS_PER_CENT } from '@tokentab/pricing';
import { directSpendByUtcDay, type UtcDaySpend } from '@tokentab/reports';
import { checkEnoughPeople, checkSeesWholeOrg, countPeople, isTooFewFor } from '../groups';
import { daysOf, type Month } from '../months';
import { Accruals } from '../statement/accruals';
import { linesDue } from '../statement/rounding';
import { amountBilled, type BilledLine, billedLines, type InvoiceSource } from './store';

/** One source's word on a month, beside what was measured on the same UTC days. */
export interface Comparison {
  month: Month;
  source: InvoiceSource;
  billed: BilledLine[];
  measured: UtcDaySpend[];
  /** The month's days that the source doesn't cover, and what was measured on them. */
  missingDays: Day[];
  measuredOnMissingDays: bigint | null;
  /** The month's requests were purged, so what was measured is by the organisation's days. */
  byLocalDay: boolean;
  /** The roster's fees, where a typed total includes seats. */
  seatFees: bigint | null;
}

export interface Gap {
  billed: bigint;
  measured: bigint;
  gap: bigint;
  unknownBilling: bigint;
  subscriptionValue: bigint;
  reportedSubscriptionValue: bigint | null;
}

export const costBilledAs = (mode: UtcDaySpend['billingMode'], spend: UtcDaySpend[]): bigint =>
  sumOf(spend, ({ billingMode, costNanos }) => (billingMode === mode ? costNanos : 0n));

export function gapOf(source: InvoiceSource, lines: BilledLine[], spend: UtcDaySpend[], seatFees = 0n): Gap {
  const billed = amountBilled(lines);
  const measured = costBilledAs('TOKEN', spend) + seatFees;
  return {
    billed,
    measured,
    gap: billed - measured,
    unknownBilling: costBilledAs('UNKNOWN', spend),
    subscriptionValue: costBilledAs('SUBSCRIPTION', spend),
    reportedSubscriptionValue:
      source === 'USAGE_REPORT' ? sumOf(lines, (line) => line.amountNanos) - billed : null,
  };
}

/** Each side is a sum of its own, so the one over fewer people counts. */
export const peopleBehind = (billed: BilledLine[], measured: UtcDaySpend[]): number => {
  const sides = [countPeople(billed), countPeople(measured)].filter(Boolean);
  return sides.length > 0 ? Math.min(...sides) : 0;
};

export const totalGap = ({ source, billed, measured, seatFees }: Comparison): Gap =>
  gapOf(source, billed, measured, seatFees ?? 0n);

/** One for each source that has been loaded for the month. They overlap, so they are never added. */
export async function compareInvoices(reader: Reader, month: Month): Promise<Comparison[]> {
  checkSeesWholeOrg(reader);
  const everyone = readerOfEveryone(reader);
  const range = daysOf(month);
  const typed = await reader.tx.invoiceTotal.findFirst({ where: { orgId: reader.orgId, month } });
  const sources: [InvoiceSource, BilledLine[]][] = [
    ['COST_REPORT', await billedLines(reader, 'COST_REPORT', range)],
    ['USAGE_REPORT', await billedLines(reader, 'USAGE_REPORT', range)],
    [
      'TOTAL',
      typed
        ? [{ utcDay: range.from, modelId: 0, memberId: 0, charge: 'TOKENS', amountNanos: typed.amountNanos }]
        : [],
    ],
  ];
  const loaded = sources.filter(([, billed]) => billed.length > 0);
  if (loaded.length === 0) return [];

  const { byLocalDay, days: direct } = await directSpendByUtcDay(everyone, range);
  const spend = direct.filter(({ sentModel }) => !isCloudSpelling(sentModel));
  const seatFees = typed?.includesSeats ? await seatFeesIn(everyone, month) : null;
  const days = periodStartsIn(range, 'DAY');
  return loaded.map(([source, billed]) => {
    const covered = new Set(source === 'TOTAL' ? days : billed.map(({ utcDay }) => utcDay));
    const measured = spend.filter(({ utcDay }) => covered.has(utcDay));
    const leftOut = spend.filter(({ utcDay }) => !covered.has(utcDay));
    checkEnoughPeople(reader, peopleBehind(billed, measured));
    return {
      month,
      source,
      billed,
      measured,
      byLocalDay,
      missingDays: days.filter((day) => !covered.has(day)),
      measuredOnMissingDays: isTooFewFor(reader, countPeople(leftOut))
        ? null
        : costBilledAs('TOKEN', leftOut),
      seatFees: source === 'TOTAL' ? seatFees : null,
    };
  });
}

async function seatFeesIn(reader: Reader, month: Month): Promise<bigint> {
  const lines = linesDue(month, await (await Accruals.load(reader)).of(month));
  return sumOf(lines, ({ cents }) => cents.seatFee) * NANOS_PER_CENT;
}
