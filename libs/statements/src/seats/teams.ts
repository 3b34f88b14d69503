import { type Label, labelNames, minimumOf, NONE, type Reader, readerOfEveryone } from '@tokentab/orgs';
import { type DayRange, giveWay, groupInSlices, rankedBy, sumOf } from '@tokentab/platform';
import { areFew, type Figure, orNull, sumColumns } from '@tokentab/reports';
import { foldSmall } from '../groups';
import type { MemberAdvice } from './member-advice';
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
  period: DayRange,
  members: MemberAdvice[],
): Promise<TeamAdvice[]> {
  const names = await labelNames(reader, 'TEAM');
  const ids = new Map<string | undefined, number>([...names].map(([id, name]) => [name, id]));
  const { keys, sums } = await sumColumns(
    readerOfEveryone(reader),
    period,
    ['MEMBER', 'TEAM'],
    ['cost_nanos'],
  );
  const [memberIds, teamIds] = keys as [number[], number[]];
  const cheapestFirst = rankedBy([...memberIds.keys()], (row) => -(sums.cost_nanos[row] as bigint));
  const spentMostIn = new Map(cheapestFirst.map((row) => [memberIds[row], teamIds[row]]));
  await giveWay();
  const teams = await groupInSlices(
    members,
    ({ member, rosteredTeam }) => ids.get(rosteredTeam) ?? spentMostIn.get(member.id) ?? NONE,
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
  await giveWay();
  const rows = shown.map(([id, own], index) => {
    const name = names.get(id);
    return {
      team: name === undefined ? null : { id, name },
      other: false,
      ...counted(own),
      yearlySaving: savings[index] as Figure,
    };
  });
  // They came costliest first, which would show through where savings are withheld.
  if (minimumOf(reader) !== undefined)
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
