import { minimumOf, type Reader } from '@tokentab/orgs';
import { sumOf } from '@tokentab/platform';
import { areFew, type Figure, type Portion, shownCuts, shownCutsOfRows, unless } from '@tokentab/reports';
import type { MemberAdvice } from './member-advice';

export interface Savings {
  yearlySaving: Figure;
  yearlySavingIfSeatsHold: Figure;
  yearlySavingWithoutNarration: Figure;
}

type Judged = Pick<MemberAdvice, 'verdict'>;

const CUTS = { all: () => true, ifSeatsHold: ({ verdict }: Judged) => verdict === 'MOVE_TO_SEAT' };

/** A sum of savings is over those who save, however many others there are. */
const saving = (members: MemberAdvice[], amount = savingOf): (Judged & Portion)[] =>
  members
    .filter((each) => amount(each) !== 0n)
    .map(({ verdict, member }) => ({ verdict, memberIds: [member.id] }));

const savingOf = ({ yearlySaving }: MemberAdvice): bigint => yearlySaving;
const savingWithoutNarration = ({ withoutNarration }: MemberAdvice): bigint => withoutNarration.yearlySaving;

export function totalSavings(reader: Reader, members: MemberAdvice[]): Savings {
  const minimum = minimumOf(reader);
  const behind = (amount = savingOf): (Judged & Portion)[] =>
    minimum === undefined ? [] : saving(members, amount);
  const shown = shownCuts(minimum, CUTS, behind());
  const difference = (each: MemberAdvice): bigint => savingOf(each) - savingWithoutNarration(each);
  return {
    yearlySaving: unless(!shown.includes('all'), sumOf(members, savingOf)),
    yearlySavingIfSeatsHold: unless(
      !shown.includes('ifSeatsHold'),
      sumOf(members.filter(CUTS.ifSeatsHold), savingOf),
    ),
    yearlySavingWithoutNarration: unless(
      [savingWithoutNarration, difference].some((amount) => areFew(minimum, behind(amount))),
      sumOf(members, savingWithoutNarration),
    ),
  };
}

/** The teams are all of the members, the most wanted first. */
export function savingsOfTeams(reader: Reader, teams: MemberAdvice[][]): Figure[] {
  const shown = shownCutsOfRows(
    minimumOf(reader),
    { all: CUTS.all },
    teams.map((members) => saving(members)),
  );
  return teams.map((members, index) => unless(!shown[index]?.length, sumOf(members, savingOf)));
}
