import { addDays, type DayRange, groupedBy, Refusal, refuseAll } from '@tokentab/platform';
import { ROSTER_FACTS, type RosterFact } from './entries';
import { ALWAYS } from './timeline';

/** What one row of a file, or one edit, says about a person. */
export interface RosterRow extends DayRange {
  /** How a message names it, such as "Row 7". */
  place: string;
  /** An email in lower case, or a member's id. */
  who: string | number;
  name?: string;
  /** Whose seat the row is about. Without one it is Anthropic's. */
  vendor?: string;
  /** Null takes a fact away. One that is left out stays as it is. */
  facts: Partial<Record<RosterFact, string | null>>;
}

/** What one row says of one fact. */
type Claim = DayRange & { place: string; value: string | null };

export const MAX_ROSTER_ROWS = 50_000;
const MAX_ROWS_A_PERSON = 500;

const FACT_NAMES: Record<RosterFact, string> = {
  TEAM: 'team',
  COST_CENTER: 'cost_center',
  PLAN: 'plan',
  MONTHLY_FEE: 'monthly_fee',
  BILLING_OVERRIDE: 'billing_override',
};

export const refuseRoster = (problems: string[]): never => refuseAll(problems, 'Nothing was changed.');

/**
 * One person's rows in the order that they apply, whatever order they came in. What makes them unclear is added to
 * `problems`.
 */
export function orderedRows(given: RosterRow[], problems: string[]): RosterRow[] {
  if (given.length > MAX_ROWS_A_PERSON) {
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `${given[0]?.place}: one person can have ${MAX_ROWS_A_PERSON} rows at most.`,
    );
  }
  for (const { place, from, to } of given) {
    if (to < from) problems.push(`${place}: the end (${to}) is before the start (${from}).`);
  }
  const rows = given.map(spelledOut).sort((a, b) => a.from.localeCompare(b.from));
  problems.push(...clashesIn(rows));

  // A plan goes first, since it can reset a fee that starts on the same day.
  const planLast = ({ facts }: RosterRow): number => Number(facts.PLAN === undefined);
  return [...groupedBy(rows, ({ from, to }) => from + to).values()]
    .map((alike) => ({ ...(alike[0] as RosterRow), facts: Object.fromEntries(alike.flatMap(givenFacts)) }))
    .sort((a, b) => a.from.localeCompare(b.from) || planLast(a) - planLast(b) || b.to.localeCompare(a.to));
}

export function givenFacts({ facts }: RosterRow): [RosterFact, string | null][] {
  return ROSTER_FACTS.flatMap((fact) => (facts[fact] === undefined ? [] : [[fact, facts[fact]] as const]));
}

/** A row with only an end takes every fact away from the next day on. */
function spelledOut(row: RosterRow): RosterRow {
  if (row.to === ALWAYS.to || givenFacts(row).length > 0) return row;
  const facts = Object.fromEntries(ROSTER_FACTS.map((fact) => [fact, null]));
  return { ...row, from: addDays(row.to, 1), to: ALWAYS.to, facts };
}

/** One for each row that clashes with an earlier one. */
function clashesIn(rows: RosterRow[]): Iterable<string> {
  const clashes = new Map<string, string>();
  for (const fact of ROSTER_FACTS) {
    const claims = rows.flatMap(({ place, from, to, facts: { [fact]: value } }) =>
      value === undefined ? [] : { place, from, to, value },
    );
    claims.forEach((claim, index) => {
      const earlier = claims[index - 1];
      if (!earlier || !clash(earlier, claim) || clashes.has(claim.place)) return;
      const when = claim.from === ALWAYS.from ? 'neither has a start' : `both cover ${claim.from}`;
      clashes.set(
        claim.place,
        `${claim.place}: its ${FACT_NAMES[fact]} clashes with that of ${earlier.place.toLowerCase()}, since ${when}. Start and end are both included.`,
      );
    });
  }
  return clashes.values();
}

/** A later row ends an open one. Any other overlap leaves two answers for a day, unless it is a plain repeat. */
function clash(earlier: Claim, later: Claim): boolean {
  const agree = earlier.value?.toLowerCase() === later.value?.toLowerCase();
  if (earlier.from === later.from) return !agree || earlier.to !== later.to;
  return earlier.to !== ALWAYS.to && later.from <= earlier.to && !(agree && later.to >= earlier.to);
}
