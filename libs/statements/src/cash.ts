import { orgOf, type Reader, readerOfEveryone } from '@tokentab/orgs';
import { addDays, type Day, dayAt, type DayRange, daysIn, periodStartsIn } from '@tokentab/platform';
import { divideRounded, NANOS_PER_CENT } from '@tokentab/pricing';
import type { SpendFilter } from '@tokentab/reports';
import { bookedIn, listBookings } from './bills/bookings';
import { daysOf, type Month } from './months';
import { Accruals } from './statement/accruals';
import { disclose } from './statement/disclose';
import { cashOf, type Line, lineFor, type Payer } from './statement/lines';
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

  const month = to.slice(0, 7);
  const parts = await cashByMonth(readerOfEveryone(reader), [{ from, to }], now);
  const isSpread = parts.some((part) => part.isSpread);
  const lines = parts
    .flatMap((part) => part.lines)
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

/** What is paid beside token-billed cost, by payer, for some days of one month. */
export interface FixedCost extends Payer {
  days: DayRange;
  nanos: bigint;
}

/** Seats, charges and differences to bills. The days to come are apart from the rest. The reader sees everyone. */
export async function fixedCosts(reader: Reader, range: DayRange, now: Date): Promise<FixedCost[]> {
  const today = dayAt(now, (await orgOf(reader)).timeZone);
  const halves = [
    within(range, { ...range, to: today }),
    within(range, { ...range, from: addDays(today, 1) }),
  ];
  const parts = await cashByMonth(
    reader,
    halves.filter(({ from, to }) => from <= to),
    now,
  );
  return parts.flatMap(({ days, lines }) =>
    lines.flatMap(({ memberId, teamId, costCenterId, vendor, cents }) => {
      const nanos = (cashOf(cents) - cents.tokenBilled) * NANOS_PER_CENT;
      return nanos === 0n ? [] : { memberId, teamId, costCenterId, vendor, days, nanos };
    }),
  );
}

async function cashByMonth(
  reader: Reader,
  ranges: DayRange[],
  now: Date,
): Promise<{ days: DayRange; lines: Line[]; isSpread: boolean }[]> {
  const accruals = await Accruals.load(reader);
  const today = dayAt(now, (await orgOf(reader)).timeZone);
  const parts = [];
  for (const range of ranges) {
    for (const month of periodStartsIn(range, 'MONTH').map((day) => day.slice(0, 7))) {
      const days = within(daysOf(month), range);
      const { measured, spread } =
        daysIn(days) === daysIn(daysOf(month))
          ? { measured: (await workOut(accruals, month)).lines, spread: [] }
          : await partOf(accruals, month, days, today);
      parts.push({ days, lines: measured.concat(spread), isSpread: spread.length > 0 });
    }
  }
  return parts;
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
