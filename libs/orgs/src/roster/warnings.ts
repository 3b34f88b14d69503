import { addDays, countOf, type Day, groupedBy, type Warning } from '@tokentab/platform';
import { displayUsd, PLANS } from '@tokentab/pricing';
import type { Member } from '../members';
import type { Entry } from './entries';
import type { Roster } from './roster';
import { givenFacts, type RosterRow } from './rows';
import { chargeOn, type SeatChange, type SeatCharge } from './seat-changes';
import { ALWAYS, entryOn, stretchesOf, valueOn } from './timeline';

/** What one edit did to one person. */
export interface PersonsEdit {
  member: string;
  rows: RosterRow[];
  before: Entry[];
  after: Entry[];
  seats: SeatChange[];
}

const SHOWN_OF_A_KIND = 5;

const priced = ({ monthlyFee }: SeatCharge): string =>
  monthlyFee === null ? 'a fee that is not known' : `${displayUsd(monthlyFee)} a month`;

/** Rows that are valid, but seldom meant. Each check gives a sentence, or nothing. */
const CHECKS: [check: (edit: PersonsEdit) => string | undefined, ofTheRest: string][] = [
  [seatOutlivesEnd, 'A seat goes on after the end'],
  [leaverIsBack, "A leaver's seat is charged again"],
  [endedAlready, 'An end is later than the one that stands'],
  [upgradeEndsSeat, 'A seat ends with a changed plan'],
  [chargedFromTheBeginning, 'A seat fee changes in every earlier month'],
  [seatWithoutFee, 'A seat has no fee'],
  [addsNothing, 'Nothing is put on the roster'],
];

/** Gathers the warnings of an edit, person by person. */
export class RosterWarnings {
  private readonly kinds = CHECKS.map(([check, ofTheRest]) => ({ check, ofTheRest, found: [] as string[] }));

  note(edit: PersonsEdit): void {
    for (const { check, found } of this.kinds) {
      const sentence = check(edit);
      if (sentence) found.push(sentence);
    }
  }

  get all(): Warning[] {
    return this.kinds
      .flatMap(({ found, ofTheRest }) => {
        const rest = found.length - SHOWN_OF_A_KIND;
        const more = rest > 0 ? [`${ofTheRest} for ${countOf(rest, 'more person', 'more people')}.`] : [];
        return [...found.slice(0, SHOWN_OF_A_KIND), ...more];
      })
      .map((message) => ({ code: 'SIDE_EFFECT', message }));
  }
}

/** A merge cancels no seat, though the roster then shows only the one of the member who stays. */
export function severalSeats(roster: Roster, { id, label }: Member, today: Day): Warning[] {
  const seats = Math.max(
    0,
    ...[...groupedBy(roster.seatsOn(id, today), ({ vendor }) => vendor).values()].map(({ length }) => length),
  );
  if (seats < 2) return [];
  const team = roster.on(id, today).TEAM;
  const message = `${label} now has ${seats} seats, and each is still charged${team ? `, to the team ${team}` : ''}. If only one is paid for, undo the merge, end the other, and merge again.`;
  return [{ code: 'SIDE_EFFECT', message }];
}

/** Use with no email is mostly on an API key, which nothing in it says. */
export function underSeat(roster: Roster, merged: Member, { id, label }: Member): Warning[] {
  const isSeated = roster.periodsOf(id).some(({ PLAN: plan }) => plan && !PLANS[plan].tokenBilled);
  if (merged.kind === 'EMAIL' || !isSeated) return [];
  const message = `${label} has a seat, so use by ${merged.label} that doesn't say how it was paid now counts as subscription value, not cash. In a closed month that is an adjustment. If it was on an API key, undo the merge.`;
  return [{ code: 'SIDE_EFFECT', message }];
}

/** A leaver's row ends only the facts that it names. */
function seatOutlivesEnd({ member, rows, before, after }: PersonsEdit): string | undefined {
  const last = rows.toSorted((a, b) => a.from.localeCompare(b.from) || b.to.localeCompare(a.to)).at(-1);
  if (!last || last.to === ALWAYS.to) return undefined;
  const nextDay = addDays(last.to, 1);
  const named = givenFacts(last).flatMap(([fact, value]) => (value === null ? [] : fact));
  const namedGoingOn = (entries: Entry[]): number =>
    named.filter((fact) =>
      entryOn(
        entries.filter((entry) => entry.fact === fact),
        nextDay,
      ),
    ).length;
  const isLeaving = last.from === ALWAYS.from || namedGoingOn(after) < namedGoingOn(before);
  if (!isLeaving) return undefined;

  const laterDays = stretchesOf(after).map(({ from }) => from);
  const day = [nextDay, ...laterDays].find((each: Day) => each >= nextDay && chargeOn(after, each));
  const seat = day && chargeOn(after, day);
  if (!seat) return undefined;
  return `The row for ${member} ends on ${last.to}, but their seat is charged from ${day} on, at ${priced(seat)}, under ${seat.team ?? 'No team'}. For someone who leaves, give the end and nothing else.`;
}

/** The last day on which the roster says anything, or charges a seat. */
const lastDayOf = (entries: Entry[], counts: (day: Day) => unknown = () => true): Day | undefined =>
  stretchesOf(entries).findLast(({ from }) => counts(from))?.to;

/** A late row with no end runs over the day on which they left. */
function leaverIsBack({ member, rows, before, after }: PersonsEdit): string | undefined {
  const left = lastDayOf(before, (day) => chargeOn(before, day));
  if (!left || left === ALWAYS.to || rows.some(({ from }) => from > left)) return undefined;
  const seat = chargeOn(after, ALWAYS.to);
  if (!seat) return undefined;
  return `The seat of ${member} had ended on ${left}. Their row has no end, so it is charged after that day too, at ${priced(seat)}. If they have left, give the row that end.`;
}

function endedAlready({ member, rows, before, after }: PersonsEdit): string | undefined {
  const end = rows.findLast((row) => row.to !== ALWAYS.to && givenFacts(row).length === 0)?.to;
  const left = lastDayOf(before);
  if (!end || !left || left >= end || lastDayOf(after) !== left) return undefined;
  return `The roster already ends for ${member} on ${left}, and an end alone doesn't extend it. To keep them until ${end}, give their team and plan from ${addDays(left, 1)} with that end.`;
}

/** It may be a temporary upgrade whose end was forgotten at first, but the row only repeats what stands. */
function upgradeEndsSeat({ member, rows, before, after }: PersonsEdit): string | undefined {
  const plans = before.filter(({ fact }) => fact === 'PLAN');
  const row = rows.find(({ from, to, facts }) => {
    if (!facts.PLAN || to === ALWAYS.to) return false;
    const earlier = valueOn(plans, addDays(from, -1));
    const endsSeat = chargeOn(before, addDays(to, 1)) && !chargeOn(after, addDays(to, 1));
    return endsSeat && earlier !== null && earlier !== facts.PLAN;
  });
  if (!row) return undefined;
  return `The row for ${member} repeats the plan that stands, so their seat ends on ${row.to}. If they go back to their earlier plan, add a row for it from ${addDays(row.to, 1)}.`;
}

/** A new person with no dates at all is the usual first roster, and no surprise. */
function chargedFromTheBeginning({ member, before, seats }: PersonsEdit): string | undefined {
  const first = seats[0];
  if (first?.from !== ALWAYS.from || !first.after) return undefined;
  if (first.after.monthlyFee === first.before?.monthlyFee) return undefined;
  const hadSeat = before.some(({ from }) => chargeOn(before, from));
  if (!hadSeat && first.to === ALWAYS.to) return undefined;
  const months = first.to === ALWAYS.to ? 'every month' : `every month up to ${first.to}`;
  return `The row for ${member} has no start, so their seat is charged at ${priced(first.after)} in ${months}, however far back, in place of ${first.before ? priced(first.before) : 'nothing'}. Give a start to leave earlier days alone.`;
}

function seatWithoutFee({ member, seats }: PersonsEdit): string | undefined {
  if (!seats.some(({ before, after }) => after?.monthlyFee === null && before?.monthlyFee !== null))
    return undefined;
  return `The plan of ${member} has no list price, so their seat is missing from the cash. Give its monthly fee.`;
}

function addsNothing({ member, rows, before, after }: PersonsEdit): string | undefined {
  // Also true of no rows, as for someone whose seats are all with other vendors.
  const onlyNames = rows.every(({ name, to }) => name !== undefined && to === ALWAYS.to);
  if (before.length > 0 || after.length > 0 || onlyNames) return undefined;
  return `${member} is not on the roster, and their row gives no team, cost centre or plan to put there.`;
}
