import { addDays } from '@tokentab/platform';
import { ANTHROPIC } from '@tokentab/pricing';
import type { Entry } from './entries';
import { givenFacts, type RosterRow } from './rows';
import { ALWAYS } from './timeline';

// A person's seat with each other vendor has a history of its own, which follows the same rules as the main one.

/** The sheet with the person's team, cost centre, override and Claude seat. */
export const MAIN = '';

const sheetOf = ({ vendor = ANTHROPIC }: RosterRow): string => (vendor === ANTHROPIC ? MAIN : vendor);
const isEndAlone = (row: RosterRow): boolean => row.to !== ALWAYS.to && givenFacts(row).length === 0;

export const entriesIn = (sheet: string, entries: Entry[]): Entry[] =>
  entries.filter(({ vendor }) => vendor === sheet);

/** One person's rows for each sheet that they have, the main one first. */
export function rowsBySheet(
  rows: RosterRow[],
  stored: Entry[],
  problems: string[],
): Map<string, RosterRow[]> {
  const others = [...new Set([...rows.map(sheetOf), ...stored.map(({ vendor }) => vendor)])]
    .filter((sheet) => sheet !== MAIN)
    .sort();
  const main = rows.filter((row) => sheetOf(row) === MAIN);
  // Someone who leaves gives up every seat.
  const leaving = main.filter((row) => isEndAlone(row) && row.vendor === undefined);
  const beside = rows.filter((row) => sheetOf(row) !== MAIN).flatMap((row) => besideSeat(row, main, stored));
  return new Map([
    [MAIN, [...main.map(endingOwnSeat), ...beside]],
    ...others.map((sheet): [string, RosterRow[]] => [
      sheet,
      [...rows.filter((row) => sheetOf(row) === sheet).map((row) => seatAlone(row, problems)), ...leaving],
    ]),
  ]);
}

/** An end beside a vendor's name ends that seat, and not the person. */
function endingOwnSeat(row: RosterRow): RosterRow {
  if (row.vendor === undefined || !isEndAlone(row)) return row;
  return { ...row, from: addDays(row.to, 1), to: ALWAYS.to, facts: { PLAN: null } };
}

function seatAlone(row: RosterRow, problems: string[]): RosterRow {
  const { PLAN: plan, MONTHLY_FEE: fee = plan === null ? null : undefined } = row.facts;
  if (fee === undefined && row.to === ALWAYS.to)
    problems.push(
      `${row.place}: a seat with ${row.vendor} needs its monthly fee, since it has no list price.`,
    );
  return { ...row, facts: { MONTHLY_FEE: fee } };
}

/** What such a row says about the person. A team that it only repeats must not end with the seat. */
function besideSeat(row: RosterRow, main: RosterRow[], stored: Entry[]): RosterRow[] {
  const news = givenFacts(row).filter(
    ([fact, value]) =>
      fact !== 'PLAN' &&
      fact !== 'MONTHLY_FEE' &&
      !main.some(({ facts }) => facts[fact] === value) &&
      !stored.some(
        (entry) => entry.fact === fact && entry.value === value && entry.from <= row.to && row.to <= entry.to,
      ),
  );
  return news.length > 0 ? [{ ...row, facts: Object.fromEntries(news) }] : [];
}
