import { lockLedger } from '@tokentab/ledger';
import type { Rows, Tenant, Warning } from '@tokentab/platform';
import { ALL_MONTHS, daysFromTo, type Month, monthAfter } from '../months';
import { closedMonths } from '../statement/frozen';
import { noteBillChange } from './note-change';

/** From a month on, whether a vendor's seats or tokens are booked as billed, and not as measured. */
export type Booking = Omit<Rows.Booking, 'orgId'>;

/** Earliest first. */
export function listBookings({ orgId, tx }: Tenant): Promise<Booking[]> {
  return tx.booking.findMany({
    where: { orgId },
    orderBy: [{ vendor: 'asc' }, { part: 'asc' }, { fromMonth: 'asc' }],
  });
}

/** What is booked as billed in a month. */
export function bookedIn(month: Month, bookings: Booking[]): Booking[] {
  const standing = bookings.filter(({ fromMonth }) => fromMonth <= month);
  return [
    ...new Map(standing.map((booking) => [`${booking.part} ${booking.vendor}`, booking])).values(),
  ].filter(({ billed }) => billed);
}

/** It holds from its month on, over any later choice. Without a month it leaves the closed ones alone. */
export async function setBooking(
  tenant: Tenant,
  choice: Omit<Booking, 'fromMonth'> & { fromMonth?: Month },
): Promise<{ booking: Booking; warnings: Warning[] }> {
  const { orgId, tx } = tenant;
  await lockLedger(tenant);
  const lastClosed = (await closedMonths(tenant))[0]?.month;
  const { vendor, part, billed, fromMonth = lastClosed ? monthAfter(lastClosed) : ALL_MONTHS.first } = choice;
  await tx.booking.deleteMany({ where: { orgId, vendor, part, fromMonth: { gte: fromMonth } } });
  const booking = await tx.booking.create({ data: { orgId, vendor, part, billed, fromMonth } });
  await noteBillChange(tenant, [daysFromTo(fromMonth, ALL_MONTHS.last)]);
  if (!lastClosed || (choice.fromMonth && fromMonth > lastClosed)) return { booking, warnings: [] };
  const message = choice.fromMonth
    ? `Months up to ${lastClosed} are closed, so what this changes in them is an adjustment.`
    : `This holds from ${fromMonth}, since ${lastClosed} is closed. Give an earlier first month to book closed ones too, as adjustments.`;
  return { booking, warnings: [{ code: 'SIDE_EFFECT', message, field: 'fromMonth' }] };
}
