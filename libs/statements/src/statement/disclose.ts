import { type Reader, teamOf } from '@tokentab/orgs';
import { groupedBy, Refusal, sumOf } from '@tokentab/platform';
import { countPeople, foldSmall, isTooFewFor } from '../groups';
import { type Caveat, caveatSummary } from './caveats';
import type { Line } from './lines';
import type { Statement } from './statement';

/** Stands for the teams that are too small to show. */
export const FOLDED = -1;

/** The part of a statement that one reader may see. */
export interface Disclosed extends Omit<Statement, 'caveats'> {
  /** Whether its lines name no member and no cost centre. */
  byTeamOnly: boolean;
  /** How many people it is over, where that is too few for any amount to be shown. */
  tooFewPeople?: number;
  /** Whether a team's correction of some month is too few people's to be told apart from its total. */
  adjustmentsWithheld?: boolean;
  caveats: (Caveat & { summary: string })[];
}

/** Fees and frozen lines don't pass through `visibleSpend`, so this is a statement's one door. */
export function disclose(reader: Reader, statement: Statement): Disclosed {
  const { visibility } = reader;
  if (visibility.kind === 'self')
    throw new Refusal('FORBIDDEN', 'A statement is for those who read a team or more.');
  const teamId = teamOf(visibility);
  const lines = statement.lines.filter((line) => teamId === undefined || line.teamId === teamId);
  const inView = new Set(lines.map(({ memberId }) => memberId));
  const caveats = statement.caveats
    .map(({ kind, memberIds }) => ({ kind, memberIds: memberIds.filter((id) => inView.has(id)) }))
    .filter(({ memberIds }) => memberIds.length > 0)
    .map((caveat) => ({ ...caveat, summary: caveatSummary(caveat) }));
  if (visibility.kind !== 'groups') return { ...statement, lines, caveats, byTeamOnly: false };

  const unnamed = {
    ...statement,
    caveats: caveats.map((caveat) => ({ ...caveat, memberIds: [] })),
    byTeamOnly: true,
  };
  const people = peopleBehind(lines);
  if (isTooFewFor(reader, people)) return { ...unnamed, lines: [], tooFewPeople: people };
  const teams = [...groupedBy(lines, (line) => line.teamId).values()];
  const folded = new Set(foldSmall(reader, teams, (some) => peopleBehind(some.flat()), useIn).folded.flat());
  const shownTeamOf = (line: Line): number => (folded.has(line) ? FOLDED : line.teamId);
  const adjustments = groupedBy(
    lines.filter(({ forMonth }) => forMonth !== statement.month),
    (line) => `${shownTeamOf(line)} ${line.forMonth}`,
  );
  return {
    ...unnamed,
    adjustmentsWithheld: [...adjustments.values()].some((own) => isTooFewFor(reader, peopleBehind(own))),
    lines: lines.map((line) => ({
      ...line,
      memberId: 0,
      costCenterId: 0,
      teamId: shownTeamOf(line),
    })),
  };
}

const useIn = (lines: Line[]): bigint =>
  sumOf(lines, ({ cents }) => cents.tokenBilled + cents.subscriptionValue + cents.unknownBilling);

/** Unused seats don't hide the few who did spend. */
function peopleBehind(lines: Line[]): number {
  const spending = lines.filter(
    ({ cents }) => cents.tokenBilled || cents.subscriptionValue || cents.unknownBilling,
  );
  return countPeople(spending) || countPeople(lines);
}
