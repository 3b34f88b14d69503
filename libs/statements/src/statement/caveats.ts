import { joinAlike, NONE } from '@tokentab/orgs';
import { countOf, type DayRange, periodStartsIn, sumOf } from '@tokentab/platform';
import { displayRoundPercent } from '@tokentab/pricing';
import { type AccountBill, coversDay, lacksDay } from '../bills/booked';
import { daysOf } from '../months';
import type { Accrual } from './accruals';
import { hasSeatTotal, lacksSeatTotal, seatShortfall } from './billed-seats';
import { cashOf, type Line } from './lines';
import type { WorkedMonth } from './month';

/** A reason why a statement's cash may be off. It names no person, since it is frozen with the statement. */
export interface Caveat {
  kind: keyof typeof WORDING;
  memberIds: number[];
  /** Of the cash. */
  share?: number;
  vendor?: string;
  accountId?: number;
  days?: DayRange[];
}

interface Words {
  members: string;
  share: string;
  vendor?: string;
  account: string;
  days: string;
}

const WORDING = {
  SEAT_WITHOUT_FEE: ({ members }) =>
    `${members} had an Enterprise seat with no monthly_fee, which counts as 0.`,
  SEAT_NOT_IN_ROSTER: ({ members }) =>
    `${members} used a subscription, but the roster has no seat for them, so no fee is charged.`,
  SEAT_IN_DOUBT: ({ members }) =>
    `Some use of ${members} counts as a seat's, but looks like an API key's, so it may be missing from the cash. Say how it is paid.`,
  UNKNOWN_BILLING: ({ members }) =>
    `Nothing says how the use of ${members} was paid, so it is not in the cash. Give them a plan.`,
  UNPRICED_REQUESTS: ({ members }) =>
    `${members} used a model with no price, which counts at the client's own figure, or 0.`,
  HELD_REQUESTS: ({ members }) =>
    `Requests of ${members} can't be true, and are held back. Admit or drop them in Data health.`,
  FAILED_BATCHES: () =>
    'Some telemetry was acknowledged and could not be written. Data health lists the batches.',
  REFUSED_EXPORTS: () =>
    'Some telemetry was refused during this month, and may be missing. Data health lists the causes.',
  DAYS_NOT_BILLED: ({ vendor, days }) =>
    `No bill from ${vendor} covers ${days}, so the measured cost is booked for those days.`,
  SEATS_NOT_BILLED: ({ vendor }) =>
    `No total for seats has been typed in for ${vendor}, so the roster's fees are booked.`,
  ACCOUNT_NOT_BILLED: ({ vendor, account, days }) =>
    `${account} has no bill for ${days || 'seats'}, though another account with ${vendor} has. So no less than ${days ? 'the measured cost' : "the roster's fees"} is booked, and the cash may be off. If it was billed nothing, type a total of 0.`,
  NOTHING_COUNTED: ({ account }) =>
    `${account} has a report with none of the workspaces or products that it counts, so that report is not booked. List them as the report names them.`,
  TOTAL_NOT_FINAL: ({ account }) =>
    `${account} has a typed total that stands for the whole month, which is not over. Use since then is not in the cash.`,
  TOTAL_BELOW_SEATS: ({ vendor }) =>
    `A total from ${vendor} that includes seats is below the roster's fees, so it leaves nothing for tokens. Check the total and the roster.`,
  NO_COST_CENTER: ({ share }) => `${share} of the cash is in no cost centre.`,
} satisfies Record<string, (words: Words) => string>;

/** What else is known about the month. */
export interface Signs {
  held: { memberId: number }[];
  doubted: { memberId: number }[];
  failedBatches: number;
  refusals: number;
  usesCostCenters: boolean;
  /** In UTC, as for a bill. */
  isOver: boolean;
}

export function caveatsOf(worked: WorkedMonth, signs: Signs): Caveat[] {
  const { accrued, bookings, lines } = worked;
  const seatOf = ({ memberId, vendor }: Accrual): string => `${memberId} ${vendor}`;
  const seated = new Set(accrued.filter(({ seat }) => seat).map(seatOf));
  const about = (kind: Caveat['kind'], concerns: (accrual: Accrual) => boolean): Caveat[] =>
    naming(kind, accrued.filter(concerns));
  const unbilled = bookings.map((booking) =>
    (booking.part === 'SEATS' ? unbilledSeats : unbilledDays)(worked, booking),
  );
  // Where the bills are booked, they have all that was paid for.
  const whollyBilled = new Set(
    bookings.flatMap(({ vendor, part }, index) =>
      part === 'TOKENS' && !unbilled[index]?.length ? vendor : [],
    ),
  );
  return [
    ...about('SEAT_WITHOUT_FEE', ({ seat }) => seat === 'WITHOUT_FEE'),
    ...about(
      'SEAT_NOT_IN_ROSTER',
      (accrual) => accrual.nanos.subscriptionValue > 0n && !seated.has(seatOf(accrual)),
    ),
    ...naming('SEAT_IN_DOUBT', signs.doubted),
    ...about(
      'UNKNOWN_BILLING',
      ({ nanos, vendor }) => nanos.unknownBilling > 0n && !whollyBilled.has(vendor),
    ),
    ...about('UNPRICED_REQUESTS', ({ hasUnpriced }) => hasUnpriced),
    ...naming('HELD_REQUESTS', signs.held),
    ...(signs.failedBatches > 0 ? [{ kind: 'FAILED_BATCHES' as const, memberIds: [] }] : []),
    ...(signs.refusals > 0 ? [{ kind: 'REFUSED_EXPORTS' as const, memberIds: [] }] : []),
    ...unbilled.flat(),
    ...doubtfulTotals(worked, signs),
    ...(signs.usesCostCenters ? inNoCostCenter(lines) : []),
  ];
}

type Billed = { vendor: string; bills: AccountBill[] };

function unbilledDays({ month, accrued }: WorkedMonth, { vendor, bills }: Billed): Caveat[] {
  const expected = bills.filter(({ expects }) => expects.TOKENS);
  if (expected.length === 0 && !accrued.some((accrual) => accrual.vendor === vendor)) return [];
  const isCovered = (day: string): boolean => bills.some((bill) => coversDay(bill, day));
  const lacking = (kind: Caveat['kind'], lacks: (day: string) => boolean, accountId?: number): Caveat[] => {
    const each = periodStartsIn(daysOf(month), 'DAY').map((day) => ({ from: day, to: day }));
    const days = joinAlike(each, ({ from }) => String(lacks(from))).filter(({ from }) => lacks(from));
    return days.length > 0 ? [{ kind, memberIds: [], vendor, accountId, days }] : [];
  };
  return [
    ...lacking('DAYS_NOT_BILLED', (day) => !isCovered(day)),
    ...expected.flatMap((bill) =>
      lacking('ACCOUNT_NOT_BILLED', (day) => isCovered(day) && lacksDay(bill, day), bill.account.id),
    ),
    ...bills.flatMap((bill) =>
      bill.matchesNothing ? lacking('NOTHING_COUNTED', (day) => !coversDay(bill, day), bill.account.id) : [],
    ),
  ];
}

function unbilledSeats({ accrued }: WorkedMonth, { vendor, bills }: Billed): Caveat[] {
  if (!bills.some(hasSeatTotal))
    return accrued.some((accrual) => accrual.vendor === vendor && accrual.seat)
      ? [{ kind: 'SEATS_NOT_BILLED', memberIds: [], vendor }]
      : [];
  return bills
    .filter(lacksSeatTotal)
    .map(({ account }) => ({ kind: 'ACCOUNT_NOT_BILLED', memberIds: [], vendor, accountId: account.id }));
}

function doubtfulTotals({ bookings, lines }: WorkedMonth, { isOver }: Signs): Caveat[] {
  const early = bookings
    .flatMap(({ part, bills }) => (part === 'TOKENS' && !isOver ? bills : []))
    .filter(({ totals }) => totals.TOKENS ?? totals.BOTH);
  const short = bookings.filter(({ vendor, bills }) => {
    const own = lines.filter((line) => line.vendor === vendor);
    return seatShortfall(bills, own) > 0n;
  });
  return [
    ...early.map(({ account }): Caveat => ({
      kind: 'TOTAL_NOT_FINAL',
      memberIds: [],
      accountId: account.id,
    })),
    ...[...new Set(short.map(({ vendor }) => vendor))].map((vendor): Caveat => ({
      kind: 'TOTAL_BELOW_SEATS',
      memberIds: [],
      vendor,
    })),
  ];
}

function inNoCostCenter(lines: Line[]): Caveat[] {
  const size = (some: Line[]): number =>
    Number(sumOf(some, ({ cents }) => (cashOf(cents) < 0n ? -cashOf(cents) : cashOf(cents))));
  const unplaced = lines.filter(({ costCenterId, cents }) => costCenterId === NONE && cashOf(cents) !== 0n);
  return unplaced.length > 0
    ? [{ kind: 'NO_COST_CENTER', memberIds: idsOf(unplaced), share: size(unplaced) / size(lines) }]
    : [];
}

const idsOf = (rows: { memberId: number }[]): number[] =>
  [...new Set(rows.map(({ memberId }) => memberId))].filter((id) => id !== NONE).sort((a, b) => a - b);

const naming = (kind: Caveat['kind'], rows: { memberId: number }[]): Caveat[] =>
  rows.length > 0 ? [{ kind, memberIds: idsOf(rows) }] : [];

export function caveatSummary(
  { kind, memberIds, share, vendor, accountId, days = [] }: Caveat,
  accountNames: Map<number | undefined, string>,
): string {
  const name = accountNames.get(accountId);
  return WORDING[kind]({
    members: countOf(memberIds.length, 'member'),
    share: share === undefined || share < 0.01 ? 'Some' : displayRoundPercent(share),
    vendor,
    account: name ? `The account "${name}"` : 'An account',
    days: days.map(({ from, to }) => (from === to ? from : `${from} to ${to}`)).join(', '),
  });
}
