import { sumOf } from '@tokentab/platform';
import { nanosToCents } from '@tokentab/pricing';
import type { AccountBill } from '../bills/booked';
import type { Accrual } from './accruals';
import { keyOf, type Line } from './lines';
import { nobodyAt, type Share, shared } from './shares';

const seatTotals = (bills: AccountBill[]): bigint =>
  sumOf(bills, ({ totals }) => nanosToCents(totals.SEATS ?? 0n));
const rosterFees = (lines: Line[]): bigint => sumOf(lines, ({ cents }) => cents.seatFee);

export const hasSeatTotal = ({ totals }: AccountBill): boolean => (totals.SEATS ?? totals.BOTH) !== undefined;

export const lacksSeatTotal = (bill: AccountBill): boolean => bill.expects.SEATS && !hasSeatTotal(bill);

/** How far the totals for tokens and seats together fall short of the roster's fees that no other total has. */
export function seatShortfall(bills: AccountBill[], lines: Line[]): bigint {
  if (bills.every(({ totals }) => totals.BOTH === undefined)) return 0n;
  const mixed = sumOf(bills, ({ totals }) => nanosToCents(totals.BOTH ?? 0n));
  const short = rosterFees(lines) - seatTotals(bills) - mixed;
  return short > 0n ? short : 0n;
}

/** Such a total doesn't say how it splits, so its seats are those fees, as far as it goes. */
export function seatsInMixedTotals(bills: AccountBill[], lines: Line[]): bigint {
  const rest = rosterFees(lines) - seatTotals(bills) - seatShortfall(bills, lines);
  return rest > 0n && bills.some(({ totals }) => totals.BOTH !== undefined) ? rest : 0n;
}

/** What one vendor's bills for seats come to over the roster's fees, shared by those fees. */
export function seatDifference(
  vendor: string,
  bills: AccountBill[],
  lines: Line[],
  accruals: Accrual[],
): Share[] {
  if (!bills.some(hasSeatTotal)) return [];
  const unpriced = new Set(accruals.filter(({ seat }) => seat === 'WITHOUT_FEE').map(keyOf));
  const cents = seatTotals(bills) + seatsInMixedTotals(bills, lines) - rosterFees(lines);
  // The fees that the totals lack may be on the one that is still to come.
  if (cents < 0n && bills.some(lacksSeatTotal)) return [];
  const weights = [
    // What the roster lacks is most likely the fees that it doesn't know.
    (line: Line) => BigInt(cents > 0n && unpriced.has(keyOf(line))),
    (line: Line) => line.cents.seatFee,
    (line: Line) => line.cents.subscriptionValue,
  ];
  return shared(cents, lines, weights, () => nobodyAt(vendor));
}
