import { type Label, labelNames, memberLabels, minimumOf, type Reader } from '@tokentab/orgs';
import { groupInSlices, mapInSlices, Refusal, sortInSlices } from '@tokentab/platform';
import { NANOS_PER_CENT } from '@tokentab/pricing';
import { type Figure, groupTooSmall, unless } from '@tokentab/reports';
import type { Month } from '../months';
import { type Disclosed, FOLDED } from './disclose';
import { addTo, type Line, noFigures } from './lines';
import type { AmountName } from './shown-amounts';

export type StatementGrouping = 'MEMBER' | 'TEAM' | 'COST_CENTER';

/** Whole cents, in nano-dollars. */
export type Amounts = Record<AmountName, Figure>;

export interface Totals {
  /** With the adjustments. */
  total: Amounts;
  adjustment: Amounts | null;
  adjustedMonths: Month[];
}

/** What the rows are not grouped by is null, as is no team or no cost centre. */
export interface StatementRow extends Totals {
  member: { id: number; label: string } | null;
  team: Label | null;
  costCenter: Label | null;
  /** Whether it holds the teams that are too small to show. */
  other: boolean;
}

const ID_OF = { MEMBER: 'memberId', TEAM: 'teamId', COST_CENTER: 'costCenterId' } as const;

const NOTHING: Amounts = {
  seatFee: 0n,
  tokenBilled: 0n,
  subscriptionValue: 0n,
  unknownBilling: 0n,
  cash: 0n,
};

function amountsOf(lines: Line[], shown?: AmountName[]): Amounts {
  if (lines.length === 0 && !shown) return NOTHING;
  const cents = noFigures();
  for (const line of lines) addTo(cents, line.cents);
  const amount = (name: AmountName, inCents: bigint): Figure =>
    unless(shown?.includes(name) === false, inCents && inCents * NANOS_PER_CENT);
  return {
    seatFee: amount('seatFee', cents.seatFee),
    tokenBilled: amount('tokenBilled', cents.tokenBilled),
    subscriptionValue: amount('subscriptionValue', cents.subscriptionValue),
    unknownBilling: amount('unknownBilling', cents.unknownBilling),
    cash: amount('cash', cents.seatFee + cents.tokenBilled),
  };
}

export function statementTotals(reader: Reader, statement: Disclosed): Totals {
  if (statement.isTooSmall) throw groupTooSmall(minimumOf(reader));
  return totalsOf(statement, statement.lines, statement.shown?.total);
}

/** The finest rows that the reader may see, unless others were asked for. */
export function groupingsFor({ byTeamOnly }: Disclosed, asked?: StatementGrouping[]): StatementGrouping[] {
  if (byTeamOnly && asked?.some((grouping) => grouping !== 'TEAM')) {
    // Teams less cost centres could leave one person.
    throw new Refusal(
      'FORBIDDEN',
      'This organisation shows only sums over groups, so a statement has one row for each team.',
    );
  }
  return [
    ...new Set<StatementGrouping>(asked ?? (byTeamOnly ? ['TEAM'] : ['MEMBER', 'TEAM', 'COST_CENTER'])),
  ];
}

function totalsOf(
  { month, adjustmentsWithheld, shown }: Disclosed,
  lines: Line[],
  inTotal?: AmountName[],
): Totals {
  const adjustments = lines.filter(({ forMonth }) => forMonth !== month);
  const apart = inTotal?.filter((name) => shown?.adjustments.includes(name));
  return {
    total: amountsOf(lines, adjustments.length === lines.length ? apart : inTotal),
    adjustment: adjustmentsWithheld
      ? null
      : amountsOf(adjustments, adjustments.length > 0 ? apart : undefined),
    adjustedMonths: [...new Set(adjustments.map(({ forMonth }) => forMonth))].sort(),
  };
}

/** In order of name. Every grouping sums the same rounded lines, so each adds up to the total. */
export async function statementRows(
  reader: Reader,
  statement: Disclosed,
  asked?: StatementGrouping[],
): Promise<StatementRow[]> {
  const by = groupingsFor(statement, asked);
  const { lines, shown } = statement;
  if (statement.isTooSmall) throw groupTooSmall(minimumOf(reader));
  const memberIds = by.includes('MEMBER') ? [...new Set(lines.map(({ memberId }) => memberId))] : [];
  const names = {
    MEMBER: await memberLabels(reader, memberIds),
    TEAM: await labelNames(reader, 'TEAM'),
    COST_CENTER: await labelNames(reader, 'COST_CENTER'),
  };
  const named = (line: Line, grouping: StatementGrouping): Label | null => {
    const id = line[ID_OF[grouping]];
    const name = by.includes(grouping) ? names[grouping].get(id) : undefined;
    return name === undefined ? null : { id, name };
  };
  const isOther = (line: Line): boolean => by.includes('TEAM') && line.teamId === FOLDED;
  const placeOf = (line: Line): string =>
    [
      Number(isOther(line)),
      ...by.map(
        (grouping) => `${named(line, grouping)?.name.toLowerCase() ?? ''}\0${line[ID_OF[grouping]]}\0`,
      ),
    ].join();

  const groups = await sortInSlices([...(await groupInSlices(lines, placeOf))], ([a], [b]) =>
    a < b ? -1 : 1,
  );
  return mapInSlices(groups, ([, own]) => {
    const first = own[0] as Line;
    const member = named(first, 'MEMBER');
    const inTotal = by.includes('TEAM') ? shown?.teams.get(first.teamId) : shown?.total;
    const { total, adjustment, adjustedMonths } = totalsOf(statement, own, inTotal);
    return {
      member: member && { id: member.id, label: member.name },
      team: named(first, 'TEAM'),
      costCenter: named(first, 'COST_CENTER'),
      other: isOther(first),
      total,
      adjustment,
      adjustedMonths,
    };
  });
}

/** The adjustments alone, with a row for each closed month that they correct, oldest first. */
export async function adjustmentRows(
  reader: Reader,
  statement: Disclosed,
  asked?: StatementGrouping[],
): Promise<StatementRow[]> {
  const by = groupingsFor(statement, asked);
  if (statement.adjustmentsWithheld) throw groupTooSmall(minimumOf(reader));
  const rows: StatementRow[][] = [];
  for (const adjusted of statementTotals(reader, statement).adjustedMonths) {
    const lines = statement.lines.filter(({ forMonth }) => forMonth === adjusted);
    rows.push(await statementRows(reader, { ...statement, lines }, by));
  }
  return rows.flat();
}
