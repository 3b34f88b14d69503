import type { BillingMode, Minimum } from '@tokentab/orgs';
import { BILLING_CUTS, type Portion, shownCuts, shownCutsOfRows } from '@tokentab/reports';
import { FIGURES, type Figure, type Line } from './lines';

export const ALL_AMOUNTS = ['cash', ...FIGURES] as const;
export type AmountName = (typeof ALL_AMOUNTS)[number];

const USE: [Figure, BillingMode][] = [
  ['tokenBilled', 'TOKEN'],
  ['subscriptionValue', 'SUBSCRIPTION'],
  ['unknownBilling', 'UNKNOWN'],
];

const CASH_CUTS = { cash: () => true, seatFee: ({ isFee }: { isFee: boolean }) => isFee };

const useIn = (lines: Line[]): (Portion & { billingMode: BillingMode })[] =>
  lines.flatMap(({ memberId, cents }) =>
    USE.flatMap(([figure, billingMode]) =>
      cents[figure] === 0n ? [] : { memberIds: [memberId], billingMode },
    ),
  );

const cashIn = (lines: Line[]): (Portion & { isFee: boolean })[] =>
  lines.flatMap(({ memberId, cents }) =>
    [cents.seatFee, cents.tokenBilled].flatMap((amount, place) =>
      amount === 0n ? [] : { memberIds: [memberId], isFee: place === 0 },
    ),
  );

/** Token-billed cost is a part of both the use and the cash, and it and the fees give each other away. */
function amountsFrom(cuts: string[]): AmountName[] {
  const needs: Record<AmountName, string[]> = {
    cash: ['cash'],
    seatFee: ['seatFee', 'tokenBilled'],
    tokenBilled: ['seatFee', 'tokenBilled'],
    subscriptionValue: ['subscription'],
    unknownBilling: ['unknownBilling'],
  };
  return ALL_AMOUNTS.filter((name) => needs[name].every((cut) => cuts.includes(cut)));
}

/** What aggregate-only mode shows of the sum of some lines. */
export function shownInTotal(minimum: Minimum, lines: Line[]): AmountName[] {
  return amountsFrom([
    ...shownCuts(minimum, BILLING_CUTS, useIn(lines)),
    ...shownCuts(minimum, CASH_CUTS, cashIn(lines)),
  ]);
}

/** The same for the rows that make up that sum, the most wanted first. */
export function shownInRows(minimum: Minimum, rows: Line[][]): AmountName[][] {
  const use = shownCutsOfRows(minimum, BILLING_CUTS, rows.map(useIn));
  const cash = shownCutsOfRows(minimum, CASH_CUTS, rows.map(cashIn));
  return rows.map((_, index) => amountsFrom([...(use[index] ?? []), ...(cash[index] ?? [])]));
}
