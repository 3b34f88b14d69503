import { type Label, labelNames, NONE, type Reader, readerOfEveryone, type Roster } from '@tokentab/orgs';
import { type DayRange, groupedBy, rankedBy, sumOf } from '@tokentab/platform';
import { spendBy } from '@tokentab/reports';
import { foldSmall } from '../groups';
import type { MemberAdvice } from './advice';
import type { Verdict } from './verdict';

export interface TeamAdvice {
  team: Label | null;
  other: boolean;
  people: number;
  idleSeats: number;
  movesToTokens: number;
  movesToSeat: number;
  yearlySaving: bigint;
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
    (some) => some.reduce((sum, [, own]) => sum + own.length, 0),
    ([, own]) => sumOf(own, ({ monthlyTokenCost }) => monthlyTokenCost ?? 0n),
  );
  const rows = shown.map(([id, own]) => {
    const name = names.get(id);
    return { team: name === undefined ? null : { id, name }, other: false, ...summed(own) };
  });
  const other = { team: null, other: true, ...summed(folded.flatMap(([, own]) => own)) };
  return [...rankedBy(rows, ({ yearlySaving }) => yearlySaving), ...(folded.length > 0 ? [other] : [])];
}

function summed(members: MemberAdvice[]): Omit<TeamAdvice, 'team' | 'other'> {
  const count = (verdict: Verdict): number => members.filter((member) => member.verdict === verdict).length;
  return {
    people: members.length,
    idleSeats: count('IDLE_SEAT'),
    movesToTokens: count('MOVE_TO_TOKENS'),
    movesToSeat: count('MOVE_TO_SEAT'),
    yearlySaving: sumOf(members, ({ yearlySaving }) => yearlySaving),
  };
}
