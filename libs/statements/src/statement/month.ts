import { loadMerges, NONE } from '@tokentab/orgs';
import { groupedBy, groupInSlices, rankedBy } from '@tokentab/platform';
import { NANOS_PER_CENT } from '@tokentab/pricing';
import { type AccountBill, billsIn } from '../bills/booked';
import { bookedIn, type Booking, listBookings } from '../bills/bookings';
import { listCharges } from '../bills/charges';
import type { Month } from '../months';
import type { Accrual, Accruals } from './accruals';
import { seatDifference } from './billed-seats';
import { tokenDifference } from './billed-tokens';
import { combine, type Line, lineFor, type Payer } from './lines';
import { rounded } from './rounding';
import { nobodyAt } from './shares';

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
  const chosen = bookedIn(month, await listBookings(reader));
  const bills = groupedBy(
    chosen.length > 0 ? await billsIn(reader, month) : [],
    ({ account }) => account.vendor,
  );
  const bookings = chosen.map((booking) => ({ ...booking, bills: bills.get(booking.vendor) ?? [] }));
  const placeOf = await placesIn(accruals, month, accrued);

  const extras: Line[][] = [await chargeLines(accruals, month, placeOf)];
  for (const { vendor, part, bills } of bookings) {
    const isOwn = (payer: Payer): boolean => payer.vendor === vendor;
    const own = { vendor, month, bills, accrued: accrued.filter(isOwn), lines: measured.filter(isOwn) };
    const [figure, shares] =
      part === 'SEATS'
        ? ['seatBillDifference', seatDifference(vendor, bills, own.lines, own.accrued)]
        : [
            'tokenBillDifference',
            await tokenDifference({ ...own, payerOf: (id) => placeOf(id, vendor) }, accruals),
          ];
    extras.push(shares.map(({ payer, cents }) => lineFor(payer, month, { [figure]: cents })));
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
