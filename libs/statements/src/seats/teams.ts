import {
  type Label,
  labelNames,
  minimumOf,
  NONE,
  type Reader,
  readerOfEveryone,
  type Roster,
} from '@tokentab/orgs';
import { type DayRange, groupedBy, rankedBy, sumOf } from '@tokentab/platform';
import { areFew, type Figure, orNull, spendBy } from '@tokentab/reports';
import { foldSmall } from '../groups';
import type { MemberAdvice } from './advice';
import { savingsOfTeams } from './savings';
import type { Verdict } from './verdict';

export interface TeamAdvice {
  team: Label | null;
  other: boolean;
  people: number;
  idleSeats: number;
  movesToTokens: number;
  movesToSeat: number;
  yearlySaving: Figure;
}

/** Largest saving first. A member counts in the roster's team on the last day, or else where they spent most. */
export async function adviceByTeam(
  reader: Reader,
  roster: Roster,
  period: DayRange,
  members: MemberAdvice[],
): Promise<TeamAdvice[]> {
  const names = await labelNames(reader, 'TEAM');
  const ids = new Map<string | undefined, number>([...names].map(([id, name]) => [name, id]));
  const spent = rankedBy(
    await spendBy(readerOfEveryone(reader), period, ['MEMBER', 'TEAM']),
    ({ spend }) => -spend.cost,
  );
  const spentMostIn = new Map(spent.map(({ keys }) => keys as [number, number]));
  const teams = groupedBy(
    members,
    ({ member }) => ids.get(roster.on(member.id, period.to).TEAM) ?? spentMostIn.get(member.id) ?? NONE,
  );

  const { shown, folded } = foldSmall(
    reader,
    [...teams],
    (some) =>
      areFew(
        minimumOf(reader),
        some.map(([, own]) => ({ memberIds: own.map(({ member }) => member.id) })),
      ),
    ([, own]) => sumOf(own, ({ monthlyTokenCost }) => monthlyTokenCost ?? 0n),
  );
  const others = folded.flatMap(([, own]) => own);
  const savings = savingsOfTeams(reader, [...shown.map(([, own]) => own), others]);
  const rows = shown.map(([id, own], index) => {
    const name = names.get(id);
    return {
      team: name === undefined ? null : { id, name },
      other: false,
      ...counted(own),
      yearlySaving: savings[index] as Figure,
    };
  });
  rows.sort((a, b) => (a.team?.name ?? '').localeCompare(b.team?.name ?? ''));
  const other = { team: null, other: true, ...counted(others), yearlySaving: savings.at(-1) as Figure };
  return [
    ...rankedBy(rows, (row) => orNull(() => row.yearlySaving) ?? 0n),
    ...(folded.length > 0 ? [other] : []),
  ];
}

function counted(members: MemberAdvice[]): Omit<TeamAdvice, 'team' | 'other' | 'yearlySaving'> {
  const count = (verdict: Verdict): number => members.filter((member) => member.verdict === verdict).length;
  return {
    people: members.length,
    idleSeats: count('IDLE_SEAT'),
    movesToTokens: count('MOVE_TO_TOKENS'),
    movesToSeat: count('MOVE_TO_SEAT'),
  };
}
