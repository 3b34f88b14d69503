import type { Day, DayRange } from '@tokentab/platform';
import { ANTHROPIC } from '@tokentab/pricing';
import type { Entry } from './entries';
import { seatsOf, standingOn } from './roster';
import { joinAlike, stretchesOf } from './timeline';

/** What a seat costs, and whom. */
export interface SeatCharge {
  /** Null where neither the roster nor the list has one. */
  monthlyFee: bigint | null;
  team: string | null;
  costCenter: string | null;
}

/** Days on which an edit changes what a member's seat costs, or whom. Null is no seat. */
export interface SeatChange extends DayRange {
  member: string;
  /** Where it is not Anthropic. */
  vendor?: string;
  before: SeatCharge | null;
  after: SeatCharge | null;
}

export function chargeOn(entries: Entry[], day: Day, vendor = ANTHROPIC): SeatCharge | null {
  const standing = standingOn([entries], day);
  const seat = seatsOf(standing).find((each) => each.vendor === vendor);
  if (!seat) return null;
  return { monthlyFee: seat.feeNanos, team: standing.TEAM ?? null, costCenter: standing.COST_CENTER ?? null };
}

const keyOf = (charge: SeatCharge | null): string =>
  JSON.stringify(charge && [String(charge.monthlyFee), charge.team, charge.costCenter]);

export function seatChanges(member: string, older: Entry[], newer: Entry[]): SeatChange[] {
  const vendors = new Set([...older, ...newer].map(({ vendor }) => vendor || ANTHROPIC));
  return [...vendors].flatMap((vendor) => changesWith(vendor, member, older, newer));
}

function changesWith(vendor: string, member: string, older: Entry[], newer: Entry[]): SeatChange[] {
  const stretches = stretchesOf([...older, ...newer]).map((days) => ({
    member,
    ...(vendor !== ANTHROPIC && { vendor }),
    ...days,
    before: chargeOn(older, days.from, vendor),
    after: chargeOn(newer, days.from, vendor),
  }));
  return joinAlike(stretches, ({ before, after }) => keyOf(before) + keyOf(after)).filter(
    ({ before, after }) => keyOf(before) !== keyOf(after),
  );
}
