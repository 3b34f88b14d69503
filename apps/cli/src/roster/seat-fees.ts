import { dollars } from '../wording';

type Days = Record<'from' | 'to', string | null>;
type Charge = Record<'monthlyFee' | 'team' | 'costCenter', string | null>;

export interface SeatFees {
  changes: (Days & {
    member: string;
    vendor?: string;
    before: Charge | null;
    after: Charge | null;
    difference: string | null;
  })[];
  months: { month: string; difference: string }[];
  closedMonths: string;
}

export function describeDays({ from, to }: Days): string {
  const days = [from && `from ${from}`, to && `through ${to}`].filter(Boolean).join(' ');
  return days && `, ${days}`;
}

/** `width` is that of the members' column. */
export function describeSeatFees({ changes, months, closedMonths }: SeatFees, width: number): string[] {
  if (changes.length === 0) return [];
  const totals = [
    ...(Number(closedMonths) ? [`${signed(closedMonths)} in closed months (an adjustment)`] : []),
    ...months.map(({ month, difference }) => `${signed(difference)} in ${month}`),
  ];
  return [
    '',
    'Seats:',
    ...changes.map(({ member, vendor, before, after, difference, ...days }) => {
      const when = days.from ? describeDays(days) : `, from the beginning${describeDays(days).slice(1)}`;
      const total = difference && Number(difference) ? `: ${signed(difference)}` : '';
      return `${member.padEnd(width)}  ${describeCharge(before)} -> ${describeCharge(after)}${vendor ? ` at ${vendor}` : ''}${when}${total}`;
    }),
    `Seat fees change by ${totals.join(', ')}.`,
    '',
  ];
}

function describeCharge(charge: Charge | null): string {
  if (!charge) return 'no seat';
  const fee = charge.monthlyFee === null ? 'an unknown fee' : `${dollars(charge.monthlyFee)} a month`;
  return `${fee} (${[charge.team ?? 'No team', ...(charge.costCenter ? [charge.costCenter] : [])].join(', ')})`;
}

const signed = (usd: string): string => (Number(usd) > 0 ? '+' : '') + dollars(usd);
