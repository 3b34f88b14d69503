import { asPeople, type Reader, teamOf } from '@tokentab/orgs';
import { groupedBy, Refusal, sumOf } from '@tokentab/platform';
import { areFew, headCountOfTotal, isTooFew, portionsOf } from '@tokentab/reports';
import { foldSmall } from '../groups';
import { type Caveat, caveatSummary } from './caveats';
import type { Line } from './lines';
import { ALL_AMOUNTS, type AmountName, shownInRows, shownInTotal } from './shown-amounts';
import type { Statement } from './statement';

/** Stands for the teams that are too small to show. */
export const FOLDED = -1;

/** The part of a statement that one reader may see. */
export interface Disclosed extends Omit<Statement, 'caveats'> {
  /** Whether its lines name no member and no cost centre. */
  byTeamOnly: boolean;
  /** Whether it is over too few people for any amount to be shown. */
  isTooSmall?: boolean;
  /** In aggregate-only mode, the amounts of the total, of each team and of the adjustments that may be shown. */
  shown?: { total: AmountName[]; teams: Map<number, AmountName[]>; adjustments: AmountName[] };
  /** Whether a team's correction of some month is too few people's to be told apart from its total. */
  adjustmentsWithheld?: boolean;
  caveats: (Caveat & { summary: string })[];
}

/** Fees and frozen lines don't pass through `visibleSpend`, so this is a statement's one door. */
export async function disclose(reader: Reader, statement: Statement): Promise<Disclosed> {
  const { visibility } = reader;
  if (visibility.kind === 'self')
    throw new Refusal('FORBIDDEN', 'A statement is for those who read a team or more.');
  const teamId = teamOf(visibility);
  const lines = statement.lines.filter((line) => teamId === undefined || line.teamId === teamId);
  const inView = new Set(lines.map(({ memberId }) => memberId));
  const caveats = statement.caveats
    .map(({ kind, memberIds }) => ({
      kind,
      memberIds: memberIds.filter((id) => teamId === undefined || inView.has(id)),
    }))
    .filter(
      ({ kind, memberIds }) =>
        memberIds.length > 0 || kind === 'FAILED_BATCHES' || kind === 'REFUSED_EXPORTS',
    )
    .map((caveat) => ({ ...caveat, summary: caveatSummary(caveat) }));
  if (visibility.kind !== 'groups') return { ...statement, lines, caveats, byTeamOnly: false };

  const unnamed = {
    ...statement,
    caveats: caveats.map((caveat) => ({ ...caveat, memberIds: [] })),
    byTeamOnly: true,
  };
  const { minimum } = visibility;
  // A closed month has the members that it was closed with.
  const counted = await asPeople(reader, lines);
  const tooFew = (some: Line[]): boolean => areFew(minimum, portionsOf(peopleBehind(some)));
  const showsAsTotal = (some: Line[]): boolean =>
    teamId === undefined && !isTooFew(headCountOfTotal(minimum.census, portionsOf(some)), minimum);
  if (tooFew(counted) && !showsAsTotal(peopleBehind(counted)))
    return { ...unnamed, lines: [], isTooSmall: true };
  const teams = [...groupedBy(counted, (line) => line.teamId).values()];
  // Cash is booked, so a team that can't show its own goes with the small ones.
  const hidesCash = (some: Line[]): boolean => areFew(minimum, portionsOf(paying(some)));
  const foldsForCash = !hidesCash(counted);
  const isSmall = (some: Line[]): boolean => tooFew(some) || (foldsForCash && hidesCash(some));
  const { shown, folded } = tooFew(counted)
    ? { shown: [], folded: teams }
    : foldSmall(reader, teams, (some) => isSmall(some.flat()), useIn);
  const rows = [...shown, folded.flat().map((line) => ({ ...line, teamId: FOLDED }))];
  const ofRows = shownInRows(minimum, rows);
  const adjusting = rows.flat().filter(({ forMonth }) => forMonth !== statement.month);
  const adjustments = [...groupedBy(adjusting, (line) => `${line.teamId} ${line.forMonth}`).values()];
  const ofAdjustments = adjustments.map((own) => shownInTotal(minimum, own));
  const total = shownInTotal(minimum, counted);
  if (!total.includes('cash') && showsAsTotal(paying(counted))) total.push('cash');
  return {
    ...unnamed,
    adjustmentsWithheld: adjustments.some(tooFew),
    shown: {
      total,
      teams: new Map(rows.map((row, index) => [row[0]?.teamId ?? FOLDED, ofRows[index] ?? []])),
      adjustments: ALL_AMOUNTS.filter((name) => ofAdjustments.every((names) => names.includes(name))),
    },
    lines: rows.flat().map((line) => ({ ...line, memberId: 0, costCenterId: 0 })),
  };
}

const paying = (lines: Line[]): Line[] => lines.filter(({ cents }) => cents.seatFee || cents.tokenBilled);

const useIn = (lines: Line[]): bigint =>
  sumOf(lines, ({ cents }) => cents.tokenBilled + cents.subscriptionValue + cents.unknownBilling);

/** Unused seats don't hide the few who did spend. */
function peopleBehind(lines: Line[]): Line[] {
  const spending = lines.filter(
    ({ cents }) => cents.tokenBilled || cents.subscriptionValue || cents.unknownBilling,
  );
  return spending.length > 0 ? spending : lines;
}
