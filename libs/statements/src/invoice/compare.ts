import { minimumOf, type Reader, readerOfEveryone } from '@tokentab/orgs';
import { type Day, periodStartsIn, sumOf } from '@tokentab/platform';
import { isCloudSpelling, NANOS_PER_CENT } from '@tokentab/pricing';
import { areFew, directSpendByUtcDay, groupTooSmall, portionsOf } from '@tokentab/reports';
import { checkSeesWholeOrg } from '../groups';
import { daysOf, type Month } from '../months';
import { Accruals } from '../statement/accruals';
import type { Line } from '../statement/lines';
import { linesDue } from '../statement/rounding';
import { costBilledAs, isTooFewOnASide, type Sides } from './gaps';
import { type BilledLine, billedLines, type InvoiceSource } from './store';

/** One source's word on a month, beside what was measured on the same UTC days. */
export interface Comparison extends Sides {
  month: Month;
  source: InvoiceSource;
  /** The month's days that the source doesn't cover, and what was measured on them. */
  missingDays: Day[];
  measuredOnMissingDays: bigint | null;
  /** The month's requests were purged, so what was measured is by the organisation's days. */
  byLocalDay: boolean;
  /** The roster's fees, where a typed total includes seats. */
  seatFees: bigint | null;
  /** Whether those are too few people's to be shown apart. */
  hasFewSeats: boolean;
}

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
  const seats = typed?.includesSeats ? await seatsIn(everyone, month) : null;
  const minimum = minimumOf(reader);
  const days = periodStartsIn(range, 'DAY');
  return loaded.map(([source, billed]) => {
    const covered = new Set(source === 'TOTAL' ? days : billed.map(({ utcDay }) => utcDay));
    const measured = spend.filter(({ utcDay }) => covered.has(utcDay));
    const leftOut = spend.filter(({ utcDay }) => !covered.has(utcDay));
    if (isTooFewOnASide(reader, { billed, measured })) throw groupTooSmall(minimum);
    const paid = leftOut.filter(({ billingMode }) => billingMode === 'TOKEN');
    return {
      month,
      source,
      billed,
      measured,
      byLocalDay,
      missingDays: days.filter((day) => !covered.has(day)),
      measuredOnMissingDays: areFew(minimum, portionsOf(paid)) ? null : costBilledAs('TOKEN', leftOut),
      seatFees:
        source === 'TOTAL' && seats ? sumOf(seats, ({ cents }) => cents.seatFee) * NANOS_PER_CENT : null,
      hasFewSeats: source === 'TOTAL' && areFew(minimum, portionsOf(seats ?? [])),
    };
  });
}

async function seatsIn(reader: Reader, month: Month): Promise<Line[]> {
  return (await linesDue(month, await (await Accruals.load(reader)).of(month))).filter(
    ({ cents }) => cents.seatFee !== 0n,
  );
}
