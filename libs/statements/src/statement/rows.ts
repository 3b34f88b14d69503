import { type Label, labelNames, memberLabels, minimumOf, type Reader } from '@tokentab/orgs';
import { groupInSlices, mapInSlices, Refusal, type Rows, sortInSlices } from '@tokentab/platform';
import { NANOS_PER_CENT } from '@tokentab/pricing';
import { type Figure, groupTooSmall, unless } from '@tokentab/reports';
import type { Month } from '../months';
import { type Disclosed, FOLDED, groupOf } from './disclose';
import { addTo, cashOf, FIGURES, type Line, noFigures } from './lines';
import type { AmountName } from './shown-amounts';

export type StatementGrouping = 'MEMBER' | 'TEAM' | 'COST_CENTER' | 'VENDOR';

/** Whole cents, in nano-dollars. */
export type Amounts = Record<AmountName, Figure>;

export interface Totals {
  /** With the adjustments. */
  total: Amounts;
  adjustment: Amounts | null;
  adjustedMonths: Month[];
  adjustmentCauses: Rows.AdjustmentCause[];
}

/** What the rows are not grouped by is null, as is no team or no cost centre. */
export interface StatementRow extends Totals {
  member: { id: number; label: string } | null;
  team: Label | null;
  costCenter: Label | null;
  vendor: string | null;
  /** Whether it holds the teams or the vendors that are too small to show. */
  other: boolean;
}

const ID_OF = { MEMBER: 'memberId', TEAM: 'teamId', COST_CENTER: 'costCenterId' } as const;

const NOTHING: Amounts = { ...noFigures(), cash: 0n };

export function amountsOf(lines: Line[], shown?: AmountName[]): Amounts {
  if (lines.length === 0 && !shown) return NOTHING;
  const cents = noFigures();
  for (const line of lines) addTo(cents, line.cents);
  const amount = (name: AmountName, inCents: bigint): Figure =>
    unless(shown?.includes(name) === false, inCents && inCents * NANOS_PER_CENT);
  const amounts = { cash: amount('cash', cashOf(cents)) } as Amounts;
  for (const figure of FIGURES) amounts[figure] = amount(figure, cents[figure]);
  return amounts;
}

export function statementTotals(reader: Reader, statement: Disclosed): Totals {
  if (statement.isTooSmall) throw groupTooSmall(minimumOf(reader));
  return totalsOf(statement, statement.lines, statement.shown?.total);
}

/** The finest rows that the reader may see, unless others were asked for. */
export function groupingsFor({ byTeamOnly }: Disclosed, asked?: StatementGrouping[]): StatementGrouping[] {
  if (byTeamOnly && !['', 'TEAM', 'VENDOR'].includes([...new Set(asked)].join())) {
    // Teams less cost centres could leave one person.
    throw new Refusal(
      'FORBIDDEN',
      'This organisation shows only sums over groups, so a statement has one row for each team, or for each vendor.',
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
    adjustmentCauses: [...new Set(adjustments.flatMap(({ causes = [] }) => causes))].sort(),
  };
}

const viewFor = (statement: Disclosed, by: StatementGrouping[]): Disclosed =>
  (by.includes('VENDOR') && statement.byVendor?.()) || statement;

/** In order of name. Every grouping sums the same rounded lines, so each adds up to the total. */
export async function statementRows(
  reader: Reader,
  whole: Disclosed,
  asked?: StatementGrouping[],
): Promise<StatementRow[]> {
  const by = groupingsFor(whole, asked);
  const statement = viewFor(whole, by);
  const { lines, shown } = statement;
  if (statement.isTooSmall) throw groupTooSmall(minimumOf(reader));
  const memberIds = by.includes('MEMBER') ? [...new Set(lines.map(({ memberId }) => memberId))] : [];
  const names = {
    MEMBER: await memberLabels(reader, memberIds),
    TEAM: await labelNames(reader, 'TEAM'),
    COST_CENTER: await labelNames(reader, 'COST_CENTER'),
  };
  const named = (line: Line, grouping: keyof typeof ID_OF): Label | null => {
    const id = line[ID_OF[grouping]];
    const name = by.includes(grouping) ? names[grouping].get(id) : undefined;
    return name === undefined ? null : { id, name };
  };
  const isOther = (line: Line): boolean => by.length > 0 && line.teamId === FOLDED;
  const placeOf = (line: Line): string =>
    [
      Number(isOther(line)),
      ...by.map((grouping) =>
        grouping === 'VENDOR'
          ? `${line.vendor.toLowerCase()}\0`
          : `${named(line, grouping)?.name.toLowerCase() ?? ''}\0${line[ID_OF[grouping]]}\0`,
      ),
    ].join();

  const groups = await sortInSlices([...(await groupInSlices(lines, placeOf))], ([a], [b]) =>
    a < b ? -1 : 1,
  );
  return mapInSlices(groups, ([, own]) => {
    const first = own[0] as Line;
    const member = named(first, 'MEMBER');
    const inTotal = by.length > 0 ? shown?.groups.get(groupOf(first)) : shown?.total;
    return {
      member: member && { id: member.id, label: member.name },
      team: named(first, 'TEAM'),
      costCenter: named(first, 'COST_CENTER'),
      vendor: (by.includes('VENDOR') && first.vendor) || null,
      other: isOther(first),
      ...totalsOf(statement, own, inTotal),
    };
  });
}

/** The adjustments alone, with a row for each closed month that they correct, oldest first. */
export async function adjustmentRows(
  reader: Reader,
  whole: Disclosed,
  asked?: StatementGrouping[],
): Promise<StatementRow[]> {
  const by = groupingsFor(whole, asked);
  const statement = viewFor(whole, by);
  if (statement.adjustmentsWithheld) throw groupTooSmall(minimumOf(reader));
  const rows: StatementRow[][] = [];
  for (const adjusted of statementTotals(reader, statement).adjustedMonths) {
    const lines = statement.lines.filter(({ forMonth }) => forMonth === adjusted);
    rows.push(await statementRows(reader, { ...statement, lines }, by));
  }
  return rows.flat();
}
