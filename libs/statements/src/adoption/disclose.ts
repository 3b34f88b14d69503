import type { Minimum } from '@tokentab/orgs';
import { areFew, portionsOf } from '@tokentab/reports';
import type { Activity, Counts } from './counts';
import type { Person } from './people';

// The roster says who holds the seats. So what is said of the seats of a few is said of those people.

export type ShownActivity = Omit<Activity, 'seatsInUse'> & { seatsInUse: number | null };
export type ShownCounts = Omit<Counts, keyof Activity | 'neverUsedSeats' | 'neverUsedFees'> &
  ShownActivity & { neverUsedSeats: number | null; neverUsedFees: bigint | null };

const areFewOf = (
  minimum: Minimum | undefined,
  people: Person[],
  test: (person: Person) => boolean,
): boolean => minimum !== undefined && areFew(minimum, portionsOf(people.filter(test)));

export const fewHoldSeats = (minimum: Minimum | undefined, people: Person[], day: number): boolean =>
  areFewOf(minimum, people, ({ seats }) => seats.some(({ first, last }) => first <= day && day <= last));

/** A fee can tell whose seat it is. */
export const fewNeverUsed = (minimum: Minimum | undefined, people: Person[]): boolean =>
  areFewOf(minimum, people, ({ neverUsed }) => neverUsed.length > 0);

export function shownCounts(counts: Counts, hides: { seats: boolean; fees: boolean }): ShownCounts {
  return {
    ...counts,
    ...(hides.seats && { seatsInUse: null, neverUsedSeats: null }),
    ...((hides.seats || hides.fees) && { neverUsedFees: null }),
  };
}
