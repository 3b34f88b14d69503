import { joinAlike } from '@tokentab/orgs';
import { addDays, type Day, type DayRange, eachInSlices, periodStartsIn } from '@tokentab/platform';
import { spendAcrossMidnight } from '@tokentab/reports';
import { type AccountBill, coversDay, lacksDay } from '../bills/booked';
import { daysOf, type Month } from '../months';
import { type Accrual, type Accruals, FIGURE_OF } from './accruals';
import { addTo, byPayer, type Figures, keyOf, noFigures, type Payer } from './lines';

/** A vendor's bills for a month and those beside it. A month whose tokens are not booked as billed has none. */
export interface BillsAround {
  before?: AccountBill[];
  own?: AccountBill[];
  after?: AccountBill[];
}

/** What a month's bills say of a payer's use, in nano-dollars. */
export interface Covered extends Payer {
  /** On the UTC days that they cover. Some may have been measured in the month beside. */
  nanos: Figures;
  /** The token-billed part of that on days for which another account's bill is lacking. */
  awaited: bigint;
  /** Measured in this month, and booked by a bill of this month or the one beside. */
  replaced: bigint;
  /** Measured in the month before, which left it to a bill of this month that hasn't come. */
  carried: bigint;
}

/** Telemetry doesn't say which account a request is billed to. Someone whom some accounts name is taken to be theirs. */
function isBilled(bills: AccountBill[] = [], memberId: number, utcDay: Day): boolean {
  const naming = bills.filter(({ reported }) => reported.has(memberId));
  return (naming.length > 0 ? naming : bills).some((bill) => coversDay(bill, utcDay));
}

/** A statement goes by the organisation's days and a bill by UTC's, so the hours between the two midnights are moved. */
export async function coveredUse(
  accruals: Accruals,
  { vendor, month, accrued }: { vendor: string; month: Month; accrued: Accrual[] },
  { before, own, after }: BillsAround,
): Promise<Covered[]> {
  const { from, to } = daysOf(month);
  const covered = new Map<string, Covered>();
  const entryOf = ({ memberId, teamId, costCenterId }: Omit<Payer, 'vendor'>): Covered => {
    const payer = { memberId, teamId, costCenterId, vendor };
    const entry = covered.get(keyOf(payer)) ?? {
      ...payer,
      nanos: noFigures(),
      awaited: 0n,
      replaced: 0n,
      carried: 0n,
    };
    covered.set(keyOf(payer), entry);
    return entry;
  };
  const cover = (payer: Omit<Payer, 'vendor'>, nanos: Figures, utcDay: Day, sign = 1n): boolean => {
    if (!isBilled(own, payer.memberId, utcDay)) return false;
    const entry = entryOf(payer);
    addTo(entry.nanos, nanos, sign);
    if (own?.some((bill) => lacksDay(bill, utcDay))) entry.awaited += sign * nanos.tokenBilled;
    return true;
  };

  const stretches = alikeInCover(month, own ?? []);
  for (const days of stretches) {
    if (!own?.some((bill) => coversDay(bill, days.from))) continue;
    await eachInSlices(stretches.length === 1 ? accrued : (await accruals.useIn(days)).values(), (use) => {
      if (use.vendor === vendor && cover(use, use.nanos, days.from))
        entryOf(use).replaced += use.nanos.tokenBilled;
    });
  }

  const midnights = [...stretches.map((days) => days.from), addDays(to, 1)];
  await eachInSlices(await spendAcrossMidnight(accruals.reader, vendor, midnights), (use) => {
    const { memberId, day, utcDay } = use;
    const nanos = { ...noFigures(), [FIGURE_OF[use.billingMode]]: use.costNanos };
    const isInOwnBill = utcDay >= from && utcDay <= to && cover(use, nanos, utcDay);
    if (day < from || day > to) {
      if (day < from && own && !isInOwnBill && isBilled(before, memberId, day))
        entryOf(use).carried += nanos.tokenBilled;
      return;
    }
    const wasReplaced = cover(use, nanos, day, -1n);
    // A month that is billed to its end leaves its last hours to the next bill, so that it can close at its own bill's amount.
    const isReplaced =
      isInOwnBill ||
      (utcDay < from && isBilled(before, memberId, utcDay)) ||
      (utcDay > to && after !== undefined && (wasReplaced || isBilled(after, memberId, utcDay)));
    if (isReplaced !== wasReplaced) entryOf(use).replaced += (isReplaced ? 1n : -1n) * nanos.tokenBilled;
  });
  return [...covered.values()].sort(byPayer);
}

/** The runs of days that the same accounts cover. */
function alikeInCover(month: Month, bills: AccountBill[]): DayRange[] {
  const days = periodStartsIn(daysOf(month), 'DAY').map((day) => ({ from: day, to: day }));
  return joinAlike(days, ({ from }) => bills.map((bill) => coversDay(bill, from)).join());
}
