import { joinAlike, NONE } from '@tokentab/orgs';
import { type DayRange, eachInSlices, groupInSlices, periodStartsIn } from '@tokentab/platform';
import { divideRounded, NANOS_PER_CENT, nanosToCents, roundTogether, shareOut } from '@tokentab/pricing';
import { type AccountBill, coversDay } from '../bills/booked';
import { daysOf, type Month } from '../months';
import type { Accrual, Accruals } from './accruals';
import { seatsInMixedTotals } from './billed-seats';
import { addTo, byPayer, type Figures, keyOf, type Line, noFigures, type Payer } from './lines';
import { nobodyAt, type Share, shared } from './shares';

/** One vendor's month. */
export interface VendorMonth {
  vendor: string;
  month: Month;
  bills: AccountBill[];
  accrued: Accrual[];
  lines: Line[];
  /** For someone who is billed and has no use of this vendor. */
  payerOf(memberId: number): Payer;
}

/** A payer's use on the days that a bill covers, in nano-dollars. */
type Covered = Payer & { nanos: Figures };

const paidUse = ({ nanos }: Covered): bigint => nanos.tokenBilled + nanos.unknownBilling;
const seatUse = ({ nanos }: Covered): bigint => nanos.subscriptionValue;

/**
 * What one vendor's bills for tokens come to over what was measured. The measured cost of the covered days is taken
 * back, each person that a bill names is given their amount, and the rest is shared by the use that this leaves unexplained.
 */
export async function tokenDifference(books: VendorMonth, accruals: Accruals): Promise<Share[]> {
  const { vendor, bills, accrued, lines } = books;
  const covered = await coveredUse(books, accruals);
  const measured = new Map(accrued.map((accrual) => [keyOf(accrual), accrual.nanos.tokenBilled]));
  const shares = lines.flatMap((line): Share | [] => {
    const [part, whole] = [covered.get(keyOf(line))?.nanos.tokenBilled, measured.get(keyOf(line))];
    return part && whole ? { payer: line, cents: -divideRounded(line.cents.tokenBilled * part, whole) } : [];
  });

  const billed = billedByMember(bills, seatsInMixedTotals(bills, lines));
  const byMember = await groupInSlices(covered.values(), ({ memberId }) => memberId);
  const named = new Map<string, bigint>();
  await eachInSlices(billed, ([memberId, cents]) => {
    if (memberId === NONE) return;
    const allUse = (use: Covered): bigint => paidUse(use) + seatUse(use);
    for (const share of shared(cents, byMember.get(memberId) ?? [], [allUse], () =>
      books.payerOf(memberId),
    )) {
      shares.push(share);
      named.set(keyOf(share.payer), share.cents * NANOS_PER_CENT);
    }
  });
  const unexplained = (use: Covered): bigint => paidUse(use) - (named.get(keyOf(use)) ?? 0n);
  return shares.concat(
    shared(billed.get(NONE) ?? 0n, [...covered.values()], [unexplained, paidUse, seatUse], () =>
      nobodyAt(vendor),
    ),
  );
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

/** Telemetry doesn't say which account a request is billed to. Someone whom some accounts name is taken to be theirs. */
async function coveredUse(
  { vendor, month, bills, accrued }: VendorMonth,
  accruals: Accruals,
): Promise<Map<string, Covered>> {
  const covered = new Map<string, Covered>();
  const stretches = alikeInCover(month, bills);
  for (const days of stretches) {
    const covering = bills.filter((bill) => coversDay(bill, days.from));
    if (covering.length === 0) continue;
    await eachInSlices(stretches.length === 1 ? accrued : (await accruals.useIn(days)).values(), (use) => {
      const naming = bills.filter(({ reported }) => reported.has(use.memberId));
      if (use.vendor !== vendor || (naming.length > 0 && !naming.some((bill) => covering.includes(bill))))
        return;
      const sum = covered.get(keyOf(use)) ?? { ...use, nanos: noFigures() };
      addTo(sum.nanos, use.nanos);
      covered.set(keyOf(use), sum);
    });
  }
  return new Map([...covered].sort(([, a], [, b]) => byPayer(a, b)));
}

/** The runs of days that the same accounts cover. */
function alikeInCover(month: Month, bills: AccountBill[]): DayRange[] {
  const days = periodStartsIn(daysOf(month), 'DAY').map((day) => ({ from: day, to: day }));
  return joinAlike(days, ({ from }) => bills.map((bill) => coversDay(bill, from)).join());
}
