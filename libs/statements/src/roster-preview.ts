import { ALWAYS, orgOf, type SeatChange } from '@tokentab/orgs';
import {
  type Day,
  dayAt,
  type DayRange,
  eachInSlices,
  mapInSlices,
  sumOf,
  type Tenant,
} from '@tokentab/platform';
import { divideRounded, NANOS_PER_CENT } from '@tokentab/pricing';
import { daysOf, type Month, monthAfter, monthBefore } from './months';
import { closedMonths } from './statement/frozen';

/** What an edit of the roster does to the seat fees that statements book. Money is in nano-dollars. */
export interface SeatFeePreview {
  /** A total is null where its days have no start or no end. */
  changes: (SeatChange & { difference: bigint | null })[];
  /** Last month while it is open, this month and the next. */
  months: { month: Month; difference: bigint }[];
  /** What becomes an adjustment. */
  closedMonths: bigint;
}

export async function previewSeatFees(
  tenant: Tenant,
  changes: SeatChange[],
  now: Date,
): Promise<SeatFeePreview> {
  const thisMonth = dayAt(now, (await orgOf(tenant)).timeZone).slice(0, 7);
  const nextMonth = monthAfter(thisMonth);
  const closed = (await closedMonths(tenant)).map(({ month }) => month);
  const differenceIn = async (month: Month): Promise<{ month: Month; difference: bigint }> => {
    const days = daysOf(month);
    let difference = 0n;
    await eachInSlices(changes, (change) => (difference += differenceOver(change, days)));
    return { month, difference };
  };
  const inEach = async (months: Month[]): Promise<SeatFeePreview['months']> => {
    const differences = [];
    for (const month of months) differences.push(await differenceIn(month));
    return differences;
  };
  const isBounded = ({ from, to }: DayRange): boolean => from !== ALWAYS.from && to !== ALWAYS.to;
  return {
    changes: await mapInSlices(changes, (change) =>
      Object.assign(change, { difference: isBounded(change) ? differenceOver(change, change) : null }),
    ),
    months: await inEach(
      [monthBefore(thisMonth), thisMonth, nextMonth].filter((month) => !closed.includes(month)),
    ),
    closedMonths: sumOf(await inEach(closed), ({ difference }) => difference),
  };
}

/** The least number that 28, 29, 30 and 31 all divide, so that any month's day is a whole number of parts. */
const PARTS_A_MONTH = 377_580;

/** How many parts lie before the day, or with `including` up to its end. */
function partsUpTo(day: Day, including: boolean): number {
  const [year, month, date] = day.split('-').map(Number) as [number, number, number];
  const length = new Date(Date.UTC(year, month, 0)).getUTCDate();
  return (year * 12 + month) * PARTS_A_MONTH + (date - (including ? 0 : 1)) * (PARTS_A_MONTH / length);
}

/** Prorated by calendar days as a statement does, to the cent. A fee that is not known counts as nothing there too. */
function differenceOver(change: SeatChange, days: DayRange): bigint {
  const from = change.from > days.from ? change.from : days.from;
  const to = change.to < days.to ? change.to : days.to;
  const monthly = (change.after?.monthlyFee ?? 0n) - (change.before?.monthlyFee ?? 0n);
  if (to < from || monthly === 0n) return 0n;
  const parts = BigInt(partsUpTo(to, true) - partsUpTo(from, false));
  return divideRounded(monthly * parts, BigInt(PARTS_A_MONTH) * NANOS_PER_CENT) * NANOS_PER_CENT;
}
