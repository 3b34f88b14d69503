import type { BillingMode, Minimum } from '@tokentab/orgs';
import { BILLING_CUTS, type Portion, shownCuts, shownCutsOfRows } from '@tokentab/reports';
import { CASH, type CashFigure, FIGURES, type Figure, type Line } from './lines';

export const ALL_AMOUNTS = ['cash', ...FIGURES] as const;
export type AmountName = (typeof ALL_AMOUNTS)[number];

const USE: [Figure, BillingMode][] = [
  ['tokenBilled', 'TOKEN'],
  ['subscriptionValue', 'SUBSCRIPTION'],
  ['unknownBilling', 'UNKNOWN'],
];

type CashPortion = Portion & { figure: CashFigure };

const only =
  (name: CashFigure) =>
  ({ figure }: CashPortion) =>
    figure === name;
const CASH_CUTS = {
  cash: () => true,
  seatFee: only('seatFee'),
  measured: only('tokenBilled'),
  tokenBillDifference: only('tokenBillDifference'),
  seatBillDifference: only('seatBillDifference'),
};

const useIn = (lines: Line[]): (Portion & { billingMode: BillingMode })[] =>
  lines.flatMap(({ memberId, cents }) =>
    USE.flatMap(([figure, billingMode]) =>
      cents[figure] === 0n ? [] : { memberIds: [memberId], billingMode },
    ),
  );

/** A typed charge is left out: like the roster, it says nothing of anyone's use. */
const cashIn = (lines: Line[]): CashPortion[] =>
  lines.flatMap(({ memberId, cents }) =>
    CASH.flatMap((figure) =>
      figure === 'otherCharges' || cents[figure] === 0n ? [] : { memberIds: [memberId], figure },
    ),
  );

/** Token-billed cost is a part of both the use and the cash, and it and the rest of the cash give each other away. */
function amountsFrom(cuts: string[], lines: Line[]): AmountName[] {
  const split = ['seatFee', 'measured', 'tokenBilled'];
  const unlessNone = (figure: CashFigure): string[] =>
    lines.some(({ cents }) => cents[figure]) ? [...split, figure] : ['cash'];
  const needs: Record<AmountName, string[]> = {
    cash: ['cash'],
    seatFee: split,
    tokenBilled: split,
    subscriptionValue: ['subscription'],
    unknownBilling: ['unknownBilling'],
    seatBillDifference: unlessNone('seatBillDifference'),
    tokenBillDifference: unlessNone('tokenBillDifference'),
    otherCharges: [],
  };
  return ALL_AMOUNTS.filter((name) => needs[name].every((cut) => cuts.includes(cut)));
}

/** What aggregate-only mode shows of the sum of some lines. */
export function shownInTotal(minimum: Minimum, lines: Line[]): AmountName[] {
  return amountsFrom(
    [...shownCuts(minimum, BILLING_CUTS, useIn(lines)), ...shownCuts(minimum, CASH_CUTS, cashIn(lines))],
    lines,
  );
}

/** The same for the rows that make up that sum, the most wanted first. */
export function shownInRows(minimum: Minimum, rows: Line[][]): AmountName[][] {
  const use = shownCutsOfRows(minimum, BILLING_CUTS, rows.map(useIn));
  const cash = shownCutsOfRows(minimum, CASH_CUTS, rows.map(cashIn));
  return rows.map((row, index) => amountsFrom([...(use[index] ?? []), ...(cash[index] ?? [])], row));
}
