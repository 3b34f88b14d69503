import { orgOf, type Reader, readerOfEveryone } from '@tokentab/orgs';
import { type Day, dayAt, type DayRange, daysIn, periodStartsIn } from '@tokentab/platform';
import { divideRounded } from '@tokentab/pricing';
import type { SpendFilter } from '@tokentab/reports';
import { bookedIn, listBookings } from './bills/bookings';
import { daysOf, type Month } from './months';
import { Accruals } from './statement/accruals';
import { disclose } from './statement/disclose';
import { type Line, lineFor } from './statement/lines';
import { chargeLines, placesIn, workOut } from './statement/month';
import { NOTHING_PENDING } from './statement/pending';
import { rounded } from './statement/rounding';
import { type Amounts, amountsOf } from './statement/rows';

/** What vendors charge for some days, by all that is known now. */
export interface Cash extends Amounts {
  /** A month's bill or charge was spread over its days. */
  isSpread: boolean;
}

const MAX_DAYS = 400;

/** What a seat, a bill or a charge can be narrowed by. */
const NARROWINGS = {
  memberIds: 'memberId',
  teamIds: 'teamId',
  costCenterIds: 'costCenterId',
  vendors: 'vendor',
} as const;

/** Null under a filter that a fee has no answer to, such as a model, and over more than 400 days. */
export async function cashIn(
  reader: Reader,
  { from, to, ...lists }: SpendFilter,
  now: Date,
): Promise<Cash | null> {
  const { visibility } = reader;
  const given = Object.entries(lists).filter(([, values]) => values) as [
    keyof typeof NARROWINGS,
    unknown[],
  ][];
  // Under aggregate-only privacy only a statement's own groups are judged.
  const canNarrow = visibility.kind !== 'groups';
  if (daysIn({ from, to }) > MAX_DAYS || given.some(([list]) => !canNarrow || !(list in NARROWINGS)))
    return null;
  if (visibility.kind === 'self') given.push(['memberIds', [visibility.memberId]]);

  const accruals = await Accruals.load(readerOfEveryone(reader));
  const today = dayAt(now, (await orgOf(reader)).timeZone);
  const month = to.slice(0, 7);
  const parts: Line[][] = [];
  let isSpread = false;
  for (const each of periodStartsIn({ from, to }, 'MONTH').map((day) => day.slice(0, 7))) {
    const days = within(daysOf(each), { from, to });
    if (daysIn(days) === daysIn(daysOf(each))) parts.push((await workOut(accruals, each)).lines);
    else {
      const { measured, spread } = await partOf(accruals, each, days, today);
      parts.push(measured, spread);
      isSpread ||= spread.length > 0;
    }
  }
  const lines = parts
    .flat()
    .filter((line) => given.every(([list, values]) => values.includes(line[NARROWINGS[list]])));
  if (visibility.kind === 'self') return { ...amountsOf(lines), isSpread };
  for (const line of lines) line.forMonth = month;
  const disclosed = await disclose(reader, {
    month,
    lines,
    closedAt: null,
    pending: NOTHING_PENDING,
    caveats: [],
  });
  return { ...amountsOf(disclosed.lines, disclosed.isTooSmall ? [] : disclosed.shown?.total), isSpread };
}

const within = (a: DayRange, b: DayRange): DayRange => ({
  from: a.from > b.from ? a.from : b.from,
  to: a.to < b.to ? a.to : b.to,
});

/** Use and seats are known by the day. A charge is spread over its month, and a bill for tokens over the days so far. */
async function partOf(
  accruals: Accruals,
  month: Month,
  days: DayRange,
  today: Day,
): Promise<{ measured: Line[]; spread: Line[] }> {
  const accrued = await accruals.of(month, days);
  const whole =
    bookedIn(month, await listBookings(accruals.reader)).length > 0
      ? (await workOut(accruals, month)).lines
      : await chargeLines(accruals, month, await placesIn(accruals, month, accrued));
  const soFar =
    today < daysOf(month).from
      ? daysOf(month)
      : within(daysOf(month), { from: daysOf(month).from, to: today });
  const share = (cents: bigint, of: DayRange): bigint =>
    divideRounded(cents * BigInt(Math.max(0, daysIn(within(days, of)))), BigInt(daysIn(of)));
  const spread = whole
    .filter(({ cents }) => cents.seatBillDifference || cents.tokenBillDifference || cents.otherCharges)
    .map(({ cents, ...line }) => ({
      ...lineFor(line, month, {
        seatBillDifference: share(cents.seatBillDifference, daysOf(month)),
        tokenBillDifference: share(cents.tokenBillDifference, soFar),
        otherCharges: share(cents.otherCharges, daysOf(month)),
      }),
      chargeId: line.chargeId,
    }));
  return { measured: await rounded(month, accrued), spread };
}
