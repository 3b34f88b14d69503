import { labelIds, loadCensus, loadRoster, NONE, type Reader, type Seat } from '@tokentab/orgs';
import {
  addDays,
  type Day,
  type DayRange,
  groupInSlices,
  mapInSlices,
  periodStartsIn,
} from '@tokentab/platform';
import { activeDays, ALL_TIME, membersSeenIn } from '@tokentab/reports';

/** A person's use over a range, and their seats. Days are counted from the range's first. */
export interface Person {
  memberId: number;
  /** The roster's on the last day, or else the one where they last spent. */
  teamId: number;
  uses: { vendor: string; days: number[] }[];
  seats: (Seat & { first: number; last: number })[];
  lastDay: Day | null;
  isNew: boolean;
  hasLapsed: boolean;
  /** Of those held on the last day. */
  neverUsed: Seat[];
}

/** Someone who was at work in these days before the range can lapse in it. */
const LOOK_BACK_DAYS = 28;
/** Longer than most holidays. */
const LAPSED_DAYS = 21;

/** Everyone who has a seat in the range, or made a request in it or shortly before. The reader sees everyone. */
export async function peopleIn(
  reader: Reader,
  range: DayRange,
): Promise<{ people: Person[]; anonymous: number }> {
  const [roster, census] = [await loadRoster(reader), await loadCensus(reader)];
  const teamIds = await labelIds(reader, 'TEAM');
  const lookedAt = { from: addDays(range.from, -LOOK_BACK_DAYS), to: range.to };
  const active = await groupInSlices(await activeDays(reader, lookedAt), ({ memberId }) => memberId);
  const seenBefore = await membersSeenIn(reader, { from: ALL_TIME.from, to: addDays(range.from, -1) });
  const days = periodStartsIn(lookedAt, 'DAY');
  const placeOf = new Map(days.map((day, place) => [day, place - LOOK_BACK_DAYS]));
  const end = placeOf.get(range.to) as number;

  const everyone = await mapInSlices(new Set([...roster.memberIds, ...active.keys()]), (memberId): Person => {
    const own = (active.get(memberId) ?? []).sort((a, b) => Math.max(...b.days) - Math.max(...a.days));
    const last = own[0]?.days.at(-1);
    const uses = own
      .map((use) => ({
        vendor: use.vendor,
        days: use.days.map((day) => day - LOOK_BACK_DAYS).filter((day) => day >= 0),
      }))
      .filter((use) => use.days.length > 0);
    const seats = roster
      .stretchesIn(memberId, range)
      .flatMap(({ from, to }) =>
        roster
          .seatsOn(memberId, from)
          .map((seat) => ({ ...seat, first: placeOf.get(from) as number, last: placeOf.get(to) as number })),
      );
    return {
      memberId,
      teamId: teamIds.get(roster.on(memberId, range.to).TEAM) ?? own[0]?.teamId ?? NONE,
      uses,
      seats,
      lastDay: last === undefined ? null : (days[last] as Day),
      isNew: uses.length > 0 && !seenBefore(memberId),
      hasLapsed: last !== undefined && end - (last - LOOK_BACK_DAYS) >= LAPSED_DAYS,
      neverUsed: seats.filter(
        (seat) => seat.last === end && !own.some(({ vendor }) => vendor === seat.vendor),
      ),
    };
  });
  const people = everyone.filter(
    ({ memberId, seats, lastDay }) => census.isPerson(memberId) && (seats.length > 0 || lastDay !== null),
  );
  await dropOnceUsed(reader, people);
  const anonymous = everyone.filter(
    ({ memberId, uses }) => census.anonymous.has(memberId) && uses.length > 0,
  );
  return { people, anonymous: anonymous.length };
}

/** All of history is read only for the seats that the range leaves in doubt. Use since the range counts too. */
async function dropOnceUsed(reader: Reader, people: Person[]): Promise<void> {
  const doubted = people.filter(({ neverUsed }) => neverUsed.length > 0);
  if (doubted.length === 0) return;
  const memberIds = doubted.map(({ memberId }) => memberId);
  const hasUsed = await membersSeenIn(reader, { ...ALL_TIME, memberIds }, true);
  for (const person of doubted)
    person.neverUsed = person.neverUsed.filter(({ vendor }) => !hasUsed(person.memberId, vendor));
}
