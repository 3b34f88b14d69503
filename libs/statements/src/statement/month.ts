import { loadMerges, NONE, orgOf, type Reader } from '@tokentab/orgs';
import { groupedBy, groupInSlices, rankedBy } from '@tokentab/platform';
import { NANOS_PER_CENT } from '@tokentab/pricing';
import { type AccountBill, billsIn } from '../bills/booked';
import { bookedIn, type Booking, listBookings } from '../bills/bookings';
import { listCharges } from '../bills/charges';
import { type Month, monthAfter, monthBefore } from '../months';
import type { Accrual, Accruals } from './accruals';
import { seatDifference, seatShortfall } from './billed-seats';
import { tokenDifference } from './billed-tokens';
import type { BillsAround } from './covered-use';
import { combine, type Line, lineFor, type Payer } from './lines';
import { rounded } from './rounding';
import { nobodyAt, type Share } from './shares';

/** A month by all that is known now. */
export interface WorkedMonth {
  month: Month;
  accrued: Accrual[];
  /** What is booked as billed, with that vendor's bills. */
  bookings: (Booking & { bills: AccountBill[] })[];
  lines: Line[];
}

/** `booked` is what closed statements hold for it, whose cents stay where they are if they can. */
export async function workOut(accruals: Accruals, month: Month, booked: Line[] = []): Promise<WorkedMonth> {
  const { reader } = accruals;
  const accrued = await accruals.of(month);
  const measured = await rounded(month, accrued, booked);
  const choices = await listBookings(reader);
  const chosen = bookedIn(month, choices);
  const bills = groupedBy(
    chosen.length > 0 ? await billsIn(reader, month) : [],
    ({ account }) => account.vendor,
  );
  const bookings = chosen.map((booking) => ({ ...booking, bills: bills.get(booking.vendor) ?? [] }));
  const placeOf = await placesIn(accruals, month, accrued);

  const extras: Line[][] = [await chargeLines(accruals, month, placeOf)];
  const add = (figure: 'seatBillDifference' | 'tokenBillDifference', shares: Share[]): void =>
    void extras.push(shares.map(({ payer, cents }) => lineFor(payer, month, { [figure]: cents })));
  const ofVendor = <Some extends Payer>(vendor: string, payers: Some[]): Some[] =>
    payers.filter((payer) => payer.vendor === vendor);
  for (const [vendor, parts] of groupedBy(bookings, (booking) => booking.vendor)) {
    const [own, lines] = [bills.get(vendor) ?? [], ofVendor(vendor, measured)];
    // Tokens can't cost less than nothing, so a total that is short of its seats' fees lowers those.
    if (parts.some(({ part }) => part === 'SEATS') || seatShortfall(own, lines) > 0n)
      add('seatBillDifference', seatDifference(vendor, own, lines, ofVendor(vendor, accrued)));
  }
  for (const [vendor, around] of await tokenBillsAround(reader, month, choices, bills)) {
    const books = { vendor, month, accrued: ofVendor(vendor, accrued), lines: ofVendor(vendor, measured) };
    const payerOf = (memberId: number): Payer => placeOf(memberId, vendor);
    add('tokenBillDifference', await tokenDifference({ ...books, bills: around, payerOf }, accruals));
  }
  // What was frozen with no vendor is corrected with none, or each vendor's whole cost would show as moved.
  const lines = booked.some(({ vendor }) => vendor === '')
    ? await rounded(
        month,
        accrued.map((accrual) => ({ ...accrual, vendor: '' })),
        booked,
      )
    : measured;
  return { month, accrued, bookings, lines: combine(lines, extras.flat()) };
}

/** By vendor. Outside UTC, a month's first or last hours are in the bills of the month beside it. */
async function tokenBillsAround(
  reader: Reader,
  month: Month,
  choices: Booking[],
  own: Map<string, AccountBill[]>,
): Promise<Map<string, BillsAround>> {
  const months: [keyof BillsAround, Month][] = [['own', month]];
  if (choices.length > 0 && (await orgOf(reader)).timeZone !== 'UTC')
    months.push(['before', monthBefore(month)], ['after', monthAfter(month)]);
  const around = new Map<string, BillsAround>();
  for (const [place, each] of months) {
    const booked = bookedIn(each, choices).filter(({ part }) => part === 'TOKENS');
    if (booked.length === 0) continue;
    const bills =
      place === 'own' ? own : groupedBy(await billsIn(reader, each), ({ account }) => account.vendor);
    for (const { vendor } of booked)
      around.set(vendor, { ...around.get(vendor), [place]: bills.get(vendor) ?? [] });
  }
  return around;
}

type PlaceOf = (memberId: number, vendor: string) => Payer;

/** The roster's team and cost centre, or else where the member spent most. */
export async function placesIn(accruals: Accruals, month: Month, accrued: Accrual[]): Promise<PlaceOf> {
  const byMember = await groupInSlices(accrued, ({ memberId }) => memberId);
  const useOf = ({ nanos }: Accrual): bigint =>
    nanos.tokenBilled + nanos.subscriptionValue + nanos.unknownBilling;
  return (memberId, vendor) => {
    const place =
      accruals.placeOf(memberId, month) ??
      rankedBy(byMember.get(memberId) ?? [], useOf)[0] ??
      nobodyAt(vendor);
    return { memberId, teamId: place.teamId, costCenterId: place.costCenterId, vendor };
  };
}

export async function chargeLines({ reader }: Accruals, month: Month, placeOf: PlaceOf): Promise<Line[]> {
  const merges = await loadMerges(reader);
  return (await listCharges(reader, month)).map(
    ({ id, vendor, memberId, teamId, costCenterId, amountNanos }) => {
      const payer = memberId
        ? placeOf(merges.personOf(memberId), vendor)
        : { memberId: NONE, teamId: teamId ?? NONE, costCenterId: costCenterId ?? NONE, vendor };
      return { ...lineFor(payer, month, { otherCharges: amountNanos / NANOS_PER_CENT }), chargeId: id };
    },
  );
}
