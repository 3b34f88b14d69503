import { minimumOf, type Reader } from '@tokentab/orgs';
import { sumOf } from '@tokentab/platform';
import {
  areFew,
  BILLING_CUTS,
  type Figure,
  portionsOf,
  shownCuts,
  shownCutsOfRows,
  unless,
  type UtcDaySpend,
} from '@tokentab/reports';
import { amountBilled, type BilledLine, type InvoiceSource } from '../bills/lines';

/** What was billed, and what was measured, for a month or for a part of it. */
export interface Sides {
  billed: BilledLine[];
  measured: UtcDaySpend[];
}

export interface Gap {
  billed: Figure;
  measured: Figure;
  gap: Figure;
  unknownBilling: Figure;
  subscriptionValue: Figure;
  reportedSubscriptionValue: Figure<bigint | null>;
}

/** No figure adds these two up, so each is judged by itself. */
const CHARGES = {
  billed: ({ charge }: BilledLine) => charge !== 'SUBSCRIPTION_VALUE',
  reported: ({ charge }: BilledLine) => charge === 'SUBSCRIPTION_VALUE',
};

function shownCharges(reader: Reader, rows: Sides[]): string[][] {
  const byCharge = Object.entries(CHARGES).map(([name, takes]) =>
    shownCutsOfRows(
      minimumOf(reader),
      { [name]: takes },
      rows.map(({ billed }) => portionsOf(billed.filter(takes))),
    ),
  );
  return rows.map((_, index) => byCharge.flatMap((shown) => shown[index] ?? []));
}

export const costBilledAs = (mode: UtcDaySpend['billingMode'], spend: UtcDaySpend[]): bigint =>
  sumOf(spend, ({ billingMode, costNanos }) => (billingMode === mode ? costNanos : 0n));

/** Each side is a sum of its own. */
export const isTooFewOnASide = (reader: Reader, { billed, measured }: Sides): boolean =>
  areFew(minimumOf(reader), portionsOf(billed)) || areFew(minimumOf(reader), portionsOf(measured));

export function totalGap(
  reader: Reader,
  total: Sides & { source: InvoiceSource; seatFees: bigint | null; isTooSmall: boolean },
): Gap {
  // An admin typed a total, and can be shown it.
  if (total.isTooSmall) return gapOf(total.source, total, total.source === 'TOTAL' ? ['billed'] : []);
  const shown = [
    ...shownCharges(reader, [total]).flat(),
    ...shownCuts(minimumOf(reader), BILLING_CUTS, portionsOf(total.measured)),
  ];
  return gapOf(total.source, total, shown, total.seatFees ?? 0n);
}

/** The rows are all of a comparison, the most wanted first. */
export function gapsOfRows(reader: Reader, source: InvoiceSource, rows: Sides[]): Gap[] {
  const billed = shownCharges(reader, rows);
  const measured = shownCutsOfRows(
    minimumOf(reader),
    BILLING_CUTS,
    rows.map((row) => portionsOf(row.measured)),
  );
  return rows.map((row, index) => gapOf(source, row, [...(billed[index] ?? []), ...(measured[index] ?? [])]));
}

function gapOf(source: InvoiceSource, sides: Sides, shown: string[], seatFees = 0n): Gap {
  const billed = amountBilled(sides.billed);
  const measured = costBilledAs('TOKEN', sides.measured) + seatFees;
  const showing = (amount: bigint, ...cuts: (keyof typeof CHARGES | keyof typeof BILLING_CUTS)[]): Figure =>
    unless(!cuts.every((cut) => shown.includes(cut)), amount);
  return {
    billed: showing(billed, 'billed'),
    measured: showing(measured, 'tokenBilled'),
    gap: showing(billed - measured, 'billed', 'tokenBilled'),
    unknownBilling: showing(costBilledAs('UNKNOWN', sides.measured), 'unknownBilling'),
    subscriptionValue: showing(costBilledAs('SUBSCRIPTION', sides.measured), 'subscription'),
    reportedSubscriptionValue:
      source === 'USAGE_REPORT'
        ? showing(sumOf(sides.billed, (line) => line.amountNanos) - billed, 'reported')
        : null,
  };
}
