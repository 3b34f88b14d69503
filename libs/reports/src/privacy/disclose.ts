import type { Dimension } from '@tokentab/dimensions';
import type { SpendFilter } from '../filter';
import { Spend } from '../spend';
import type { Group } from '../spend-by';
import type { Admitted } from './admit';
import { foldingFor } from './cuts';
import { areFew } from './head-count';
import { sidesOf } from './people';
import { FAMILIES, shownSplits, shownSplitsOfRows, type SpendPortion, type Split } from './splits';
import { withheldOf } from './withheld-rows';

// An admitted reader's spends show no split until one of these has judged it.

/** The reader can tell which rows of these are all of one piece: by their names, or from the roster. */
const SPLIT_BY: Partial<Record<Dimension, keyof typeof FAMILIES>> = {
  BILLING_MODE: 'billing',
  TEAM: 'billing',
  COST_CENTER: 'billing',
  CATEGORY: 'work',
  SOURCE: 'work',
  CODING_AGENT: 'work',
  MODEL: 'pricing',
};

export const tooFewFor =
  ({ minimum }: Admitted) =>
  (groups: Group[]): boolean =>
    areFew(
      minimum,
      groups.flatMap(({ spend }) => spend.portions),
    );

/** What a filter's total shows. Under a narrowing it is one of two rows, beside what the filter leaves out. */
export async function splitsOfTotal(
  reader: Admitted,
  filter: SpendFilter,
): Promise<{ shown: Split[]; narrowed: boolean }> {
  const { inside, outside } = await sidesOf(reader, filter);
  if (outside.length === 0) return { shown: shownSplits(reader.minimum, inside), narrowed: false };
  return { shown: shownSplitsOfRows(reader.minimum, [inside, outside])[0] ?? [], narrowed: true };
}

/** Those of a filter's groups, given the most wanted first, that the reader may see only as one sum. */
export async function withheldGroups(
  reader: Admitted,
  filter: SpendFilter,
  groups: Group[],
  by?: Dimension,
): Promise<Set<Group>> {
  if (reader.minimum === undefined) return new Set();
  return withCover(reader, filter, groups, withheldOf([groups], tooFewFor(reader)), by ? [by] : []);
}

/** Withholds more, where the total's splits less the shown groups would give some of the withheld ones away. */
export async function withCover<Row extends { spend: Spend }>(
  reader: Admitted,
  filter: SpendFilter,
  groups: Row[],
  withheld: Set<Row>,
  by: Dimension[],
): Promise<Set<Row>> {
  for (const family of by.flatMap((dimension) => SPLIT_BY[dimension] ?? [])) {
    const cuts = FAMILIES[family];
    const names = (await splitsOfTotal(reader, filter)).shown.filter((split) => split in cuts);
    const groupOf = new Map(groups.map((group) => [group.spend.portions, group]));
    const hidden = new Set([...withheld].map(({ spend }) => spend.portions));
    for (const row of foldingFor(reader.minimum, cuts, names, hidden, [...groupOf.keys()]))
      withheld.add(groupOf.get(row) as Row);
  }
  return withheld;
}

/**
 * Lets the rows of a filter, given the most wanted first, show what they may. The withheld ones come back as one
 * spend, which shows no split unless it is `shownAsOne`.
 */
export async function discloseRows(
  reader: Admitted,
  filter: SpendFilter,
  groups: Group[],
  withheld: Set<Group>,
  shownAsOne: boolean,
): Promise<{ open: Group[]; folded: Spend }> {
  const open = groups.filter((group) => !withheld.has(group));
  const folded = Spend.of([...withheld].map(({ spend }) => spend));
  if (reader.minimum === undefined) return { open, folded };
  const total = await splitsOfTotal(reader, filter);
  const rows = [...open.map(({ spend }) => spend.portions), folded.portions];
  const shown = shownSplitsOfRows(reader.minimum, rows, total.shown, shownAsOne ? [] : rows.slice(-1)).map(
    (splits) =>
      // Or the rows would add up to what the total withholds for the sake of those outside it.
      total.narrowed ? splits.filter((split) => total.shown.includes(split)) : splits,
  );
  return {
    open: open.map((group, index) => ({ ...group, spend: group.spend.showing(shown[index] ?? []) })),
    folded: withheld.size > 0 ? folded.showing(shown.at(-1) ?? []) : folded,
  };
}

/** Cells add up in two ways, so they show only the splits that every one of them could. */
export async function discloseCells(
  reader: Admitted,
  filter: SpendFilter,
  cells: Group[],
): Promise<(spend: Spend) => Spend> {
  if (reader.minimum === undefined) return (spend) => spend;
  const { shown } = await splitsOfTotal(reader, filter);
  const ofCells = shownSplitsOfRows(
    reader.minimum,
    cells.map(({ spend }) => spend.portions),
    shown,
  );
  const common = shown.filter((split) => ofCells.every((splits) => splits.includes(split)));
  return (spend) => spend.showing(common);
}

/** What a part of a disclosed total may show of itself, beside the rest of that. */
export function splitsOfPart(
  { minimum }: Admitted,
  total: Spend,
  part: SpendPortion[],
  rest: SpendPortion[],
): Split[] {
  return (shownSplitsOfRows(minimum, [part, rest])[0] ?? []).filter((split) => total.shows(split));
}
