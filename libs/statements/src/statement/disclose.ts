import { asPeople, type Minimum, NONE, type Reader, teamOf } from '@tokentab/orgs';
import { groupedBy, Refusal, sumOf } from '@tokentab/platform';
import { areFew, headCountOfTotal, isTooFew, portionsOf } from '@tokentab/reports';
import { listAccounts } from '../bills/accounts';
import { foldSmall } from '../groups';
import { type Caveat, caveatSummary } from './caveats';
import type { Line } from './lines';
import { ALL_AMOUNTS, type AmountName, shownInRows, shownInTotal } from './shown-amounts';
import type { Statement } from './statement';

/** In place of a team, it stands for the teams or the vendors that are too small to show. */
export const FOLDED = -1;

/** The part of a statement that one reader may see. */
export interface Disclosed extends Omit<Statement, 'caveats'> {
  /** Whether its lines name no member and no cost centre. */
  byTeamOnly: boolean;
  /** Whether it is over too few people for any amount to be shown. */
  isTooSmall?: boolean;
  /** In aggregate-only mode, the amounts of the total, of each group and of the adjustments that may be shown. */
  shown?: { total: AmountName[]; groups: Map<number | string, AmountName[]>; adjustments: AmountName[] };
  /** Whether a team's correction of some month is too few people's to be told apart from its total. */
  adjustmentsWithheld?: boolean;
  caveats: (Caveat & { summary: string })[];
  /** In aggregate-only mode its lines name no vendor. This gives the same by vendor, with no team. */
  byVendor?(): Disclosed;
}

/** Fees and frozen lines don't pass through `visibleSpend`, so this is a statement's one door. */
export async function disclose(reader: Reader, statement: Statement): Promise<Disclosed> {
  const { visibility } = reader;
  if (visibility.kind === 'self')
    throw new Refusal('FORBIDDEN', 'A statement is for those who read a team or more.');
  const teamId = teamOf(visibility);
  const lines = statement.lines.filter((line) => teamId === undefined || line.teamId === teamId);
  const inView = new Set(lines.map(({ memberId }) => memberId));
  const accountNames = new Map(
    (teamId === undefined ? await listAccounts(reader) : []).map(({ id, name }) => [id, name]),
  );
  const caveats = statement.caveats
    .flatMap((caveat) => {
      const memberIds = caveat.memberIds.filter((id) => teamId === undefined || inView.has(id));
      const share = visibility.kind === 'everyone' ? caveat.share : undefined;
      return memberIds.length > 0 || caveat.memberIds.length === 0 ? { ...caveat, memberIds, share } : [];
    })
    .map((caveat) => ({ ...caveat, summary: caveatSummary(caveat, accountNames) }));
  if (visibility.kind !== 'groups') return { ...statement, lines, caveats, byTeamOnly: false };

  const unnamed = {
    ...statement,
    caveats: caveats.map((caveat) => ({ ...caveat, memberIds: [] })),
    byTeamOnly: true,
  };
  // A closed month has the members that it was closed with.
  const counted = await asPeople(reader, lines);
  const by = (group: 'teamId' | 'vendor'): Disclosed =>
    inGroups(reader, visibility.minimum, { ...unnamed, lines: counted }, group);
  return { ...by('teamId'), byVendor: () => by('vendor') };
}

function inGroups(
  reader: Reader,
  minimum: Minimum,
  statement: Disclosed,
  group: 'teamId' | 'vendor',
): Disclosed {
  const counted = statement.lines;
  const teamId = teamOf(reader.visibility);
  // A few people's adjustments are not shown apart, so they don't withhold a month that stands by itself.
  const standsAlone = (some: Line[]): boolean => {
    const own = peopleBehind(some.filter(({ forMonth }) => forMonth === statement.month));
    return own.some(({ cents }) => cents.seatFee) && !areFew(minimum, portionsOf(own));
  };
  const tooFew = (some: Line[]): boolean =>
    areFew(minimum, portionsOf(peopleBehind(some))) && !standsAlone(some);
  const showsAsTotal = (some: Line[]): boolean =>
    teamId === undefined && !isTooFew(headCountOfTotal(minimum.census, portionsOf(some)), minimum);
  if (tooFew(counted) && !showsAsTotal(peopleBehind(counted)))
    return { ...statement, lines: [], isTooSmall: true };
  const groups = [...groupedBy(counted, (line) => line[group]).values()];
  // Cash is booked, so a group that can't show its own goes with the small ones.
  const hidesCash = (some: Line[]): boolean => areFew(minimum, portionsOf(paying(some)));
  const foldsForCash = !hidesCash(counted);
  const isSmall = (some: Line[]): boolean => tooFew(some) || (foldsForCash && hidesCash(some));
  const { shown, folded } = tooFew(counted)
    ? { shown: [], folded: groups }
    : foldSmall(reader, groups, (some) => isSmall(some.flat()), useIn);
  const other = group === 'vendor' ? { teamId: NONE } : { vendor: '' };
  const rows = [
    ...shown.map((own) => own.map((line) => ({ ...line, ...other }))),
    folded.flat().map((line) => ({ ...line, teamId: FOLDED, vendor: '' })),
  ];
  const ofRows = shownInRows(minimum, rows);
  const adjusting = rows.flat().filter(({ forMonth }) => forMonth !== statement.month);
  const adjustments = [...groupedBy(adjusting, (line) => `${groupOf(line)} ${line.forMonth}`).values()];
  const ofAdjustments = adjustments.map((own) => shownInTotal(minimum, own));
  const total = shownInTotal(minimum, counted);
  if (!total.includes('cash') && showsAsTotal(paying(counted))) total.push('cash');
  return {
    ...statement,
    adjustmentsWithheld: adjustments.some(tooFew),
    shown: {
      total,
      groups: new Map(rows.map((row, index) => [row[0] ? groupOf(row[0]) : FOLDED, ofRows[index] ?? []])),
      adjustments: ALL_AMOUNTS.filter((name) => ofAdjustments.every((names) => names.includes(name))),
    },
    lines: rows.flat().map((line) => ({ ...line, memberId: 0, costCenterId: 0 })),
  };
}

/** Which of `shown.groups` a line is in. */
export const groupOf = ({ vendor, teamId }: Line): string | number => vendor || teamId;

const paying = (lines: Line[]): Line[] =>
  lines.filter(
    ({ cents }) =>
      cents.seatFee || cents.tokenBilled || cents.seatBillDifference || cents.tokenBillDifference,
  );

const useIn = (lines: Line[]): bigint =>
  sumOf(lines, ({ cents }) => cents.tokenBilled + cents.subscriptionValue + cents.unknownBilling);

/** Unused seats don't hide the few who did spend. */
function peopleBehind(lines: Line[]): Line[] {
  const spending = lines.filter(
    ({ cents }) =>
      cents.tokenBilled || cents.subscriptionValue || cents.unknownBilling || cents.tokenBillDifference,
  );
  // A typed charge says nothing of anyone's use.
  return spending.length > 0 ? spending : lines.filter(({ chargeId }) => !chargeId);
}
