import { eachInSlices, sumOf } from '@tokentab/platform';
import type { Person } from './people';

/** Over some days. Seats are those that are held on the last of them. */
export interface Activity {
  activePeople: number;
  seats: number;
  /** Their holder made a request that the seat's vendor bills. */
  seatsInUse: number;
}

export interface Counts extends Activity {
  newPeople: number;
  lapsedPeople: number;
  neverUsedSeats: number;
  /** A month's, of those that have a known fee. */
  neverUsedFees: bigint;
}

/** `ends` has the last day of each interval, in order. */
export async function activityOf(people: Person[], ends: number[]): Promise<Activity[]> {
  const intervals = ends.map(() => ({ activePeople: 0, seats: 0, seatsInUse: 0 }));
  const intervalOn = ends.flatMap((end, place) =>
    Array<Activity>(end - (ends[place - 1] ?? -1)).fill(intervals[place] as Activity),
  );
  const touched = (uses: Person['uses']): Set<Activity> =>
    new Set(uses.flatMap(({ days }) => days.map((day) => intervalOn[day] as Activity)));
  await eachInSlices(people, ({ uses, seats }) => {
    for (const interval of touched(uses)) interval.activePeople++;
    for (const { vendor, first, last } of seats) {
      const used = touched(uses.filter((use) => use.vendor === vendor));
      for (const end of ends.filter((day) => day >= first && day <= last)) {
        const interval = intervalOn[end] as Activity;
        interval.seats++;
        if (used.has(interval)) interval.seatsInUse++;
      }
    }
  });
  return intervals;
}

export async function countsOf(people: Person[], lastDay: number): Promise<Counts> {
  const neverUsed = people.flatMap((person) => person.neverUsed);
  return {
    ...((await activityOf(people, [lastDay]))[0] as Activity),
    newPeople: people.filter(({ isNew }) => isNew).length,
    lapsedPeople: people.filter(({ hasLapsed }) => hasLapsed).length,
    neverUsedSeats: neverUsed.length,
    neverUsedFees: sumOf(neverUsed, ({ feeNanos }) => feeNanos ?? 0n),
  };
}
