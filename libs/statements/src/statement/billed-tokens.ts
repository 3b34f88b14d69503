import { NONE } from '@tokentab/orgs';
import { eachInSlices, groupInSlices } from '@tokentab/platform';
import { divideRounded, NANOS_PER_CENT, nanosToCents, roundTogether, shareOut } from '@tokentab/pricing';
import type { AccountBill } from '../bills/booked';
import type { Month } from '../months';
import type { Accrual, Accruals } from './accruals';
import { keptAsMeasured } from './awaited-bills';
import { seatsInMixedTotals } from './billed-seats';
import { type BillsAround, type Covered, coveredUse } from './covered-use';
import { keyOf, type Line, type Payer } from './lines';
import { nobodyAt, type Share, shared } from './shares';

/** One vendor's month. */
export interface VendorMonth {
  vendor: string;
  month: Month;
  bills: BillsAround;
  accrued: Accrual[];
  lines: Line[];
  /** For someone who is billed and has no use of this vendor. */
  payerOf(memberId: number): Payer;
}

const paidUse = ({ nanos }: Covered): bigint => nanos.tokenBilled + nanos.unknownBilling;
const seatUse = ({ nanos }: Covered): bigint => nanos.subscriptionValue;

/**
 * What one vendor's bills for tokens come to over what was measured. The measured cost of the covered days is taken
 * back, each person that a bill names is given their amount, and the rest is shared by the use that this leaves unexplained.
 */
export async function tokenDifference(books: VendorMonth, accruals: Accruals): Promise<Share[]> {
  const { vendor, accrued, lines } = books;
  const bills = books.bills.own ?? [];
  const covered = await coveredUse(accruals, books, books.bills);
  const replaced = new Map(covered.map((use) => [keyOf(use), use.replaced]));
  const measured = new Map(accrued.map((accrual) => [keyOf(accrual), accrual.nanos.tokenBilled]));
  const takenBack = lines.flatMap((line): Share | [] => {
    const [part, whole] = [replaced.get(keyOf(line)), measured.get(keyOf(line))];
    return part && whole ? { payer: line, cents: -divideRounded(line.cents.tokenBilled * part, whole) } : [];
  });
  const carrying = covered.filter((use) => use.carried !== 0n);
  const carried = roundTogether(carrying.map((use) => use.carried)).map((cents, index) => ({
    payer: carrying[index] as Covered,
    cents,
  }));

  const billed = billedByMember(bills, seatsInMixedTotals(bills, lines));
  const byMember = await groupInSlices(covered, ({ memberId }) => memberId);
  const given = await keptAsMeasured(vendor, bills, billed, covered);
  const allUse = (use: Covered): bigint => paidUse(use) + seatUse(use);
  await eachInSlices(billed, ([memberId, cents]) => {
    if (memberId !== NONE)
      given.push(...shared(cents, byMember.get(memberId) ?? [], [allUse], () => books.payerOf(memberId)));
  });
  const explained = new Map<string, bigint>();
  await eachInSlices(given, ({ payer, cents }) => {
    explained.set(keyOf(payer), (explained.get(keyOf(payer)) ?? 0n) + cents * NANOS_PER_CENT);
  });
  const unexplained = (use: Covered): bigint => paidUse(use) - (explained.get(keyOf(use)) ?? 0n);
  const rest = shared(billed.get(NONE) ?? 0n, covered, [unexplained, paidUse, seatUse], () =>
    nobodyAt(vendor),
  );
  return takenBack.concat(carried, given, rest);
}

/** In cents, so that each account's parts add up to its own bill. */
function billedByMember(bills: AccountBill[], seatCents: bigint): Map<number, bigint> {
  const billed = new Map<number, bigint>();
  const mixed = bills.filter(({ totals }) => totals.BOTH !== undefined);
  const seats =
    mixed.length > 0
      ? shareOut(
          seatCents,
          mixed.map(({ totals }) => (totals.BOTH as bigint) + 1n),
        )
      : [];
  for (const bill of bills) {
    const typed = bill.totals.TOKENS ?? bill.totals.BOTH;
    const total = typed === undefined ? undefined : nanosToCents(typed) - (seats[mixed.indexOf(bill)] ?? 0n);
    for (const [memberId, cents] of partsOf(bill, total))
      billed.set(memberId, (billed.get(memberId) ?? 0n) + cents);
  }
  return billed;
}

/** Where a total is booked in a report's place, the report still says whose it is. */
function partsOf({ reported, isReportedWhole }: AccountBill, total: bigint | undefined): [number, bigint][] {
  const [memberIds, nanos] = [[...reported.keys()], [...reported.values()]];
  const canShare =
    isReportedWhole && nanos.every((amount) => amount >= 0n) && nanos.some((amount) => amount > 0n);
  if (total !== undefined && !canShare) return [[NONE, total]];
  const cents = total === undefined ? roundTogether(nanos) : shareOut(total, nanos);
  return memberIds.map((memberId, index) => [memberId, cents[index] as bigint]);
}
