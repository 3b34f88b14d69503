import type { Dimension } from '@tokentab/dimensions';
import type { Reader } from '@tokentab/orgs';
import { ALL_PARTS, type Part } from './cell';
import { type Named, namer } from './namer';
import type { SpendFilter } from './filter';
import { admit, type Admitted, discloseRows, withheldGroups } from './privacy';
import { Spend } from './spend';
import { type Group, spendBy, totalSpend } from './spend-by';
import { costliestKeys } from './sums';

export interface BreakdownRow extends Named {
  spend: Spend;
}

export interface Breakdown {
  rows: BreakdownRow[];
  other: Spend;
}

/** Ties go by key, so that the order is the same on every run. */
export function costliestFirst(groups: Group[]): Group[] {
  const exactly = (a: Group, b: Group): number =>
    Number(b.spend.cost - a.spend.cost) || (String(a.keys) < String(b.keys) ? -1 : 1);
  return groups
    .map((group) => ({ group, roughCost: Number(group.spend.cost) }))
    .sort((a, b) => b.roughCost - a.roughCost || exactly(a.group, b.group))
    .map(({ group }) => group);
}

/** Up to this many rows, it pays to find out first whose they are. */
const FEW_ROWS = 200;

export interface Top {
  shown: Group[];
  other: Spend;
}

/**
 * A few rows by member out of thousands, without summing every figure for all the others. Undefined for any other
 * question. Whoever may group by member has nothing withheld.
 */
export async function topByMember(
  reader: Admitted,
  filter: SpendFilter,
  by: Dimension[],
  top: number,
  parts: readonly Part[],
): Promise<Top | undefined> {
  const place = by.indexOf('MEMBER');
  if (place < 0 || top > FEW_ROWS) return undefined;
  const memberIds = (await costliestKeys(reader, filter, by, top)).map((keys) => keys[place] as number);
  const shown = costliestFirst(
    await spendBy(reader, { ...filter, memberIds: [...new Set(memberIds)] }, by, parts),
  ).slice(0, top);
  const total = await totalSpend(reader, filter, parts);
  return { shown, other: total.less(Spend.of(shown.map(({ spend }) => spend)), parts) };
}

/** The costliest groups that the reader may see, and all the rest. `top` has no say in what is withheld. */
export async function topGroups(
  reader: Admitted,
  filter: SpendFilter,
  by: Dimension,
  top: number,
  parts: readonly Part[],
): Promise<Top & { withheld: Set<Group> }> {
  const groups = costliestFirst(await spendBy(reader, filter, [by], parts));
  const withheld = await withheldGroups(reader, filter, groups, by);
  const { open, folded } = await discloseRows(reader, filter, groups, withheld, true);
  return { ...splitAt(top, open, folded), withheld };
}

/** The first of the ranked groups, and all the rest with what is withheld. */
export function splitAt(top: number, open: Group[], folded: Spend): Top {
  return {
    shown: open.slice(0, top),
    other: Spend.of([...open.slice(top).map(({ spend }) => spend), folded]),
  };
}

export async function breakdown(
  caller: Reader,
  filter: SpendFilter,
  by: Dimension,
  top: number,
  parts = ALL_PARTS,
): Promise<Breakdown> {
  const reader = await admit(caller, filter, [by]);
  const { shown, other } =
    (await topByMember(reader, filter, [by], top, parts)) ??
    (await topGroups(reader, filter, by, top, parts));
  const name = await namer(
    reader,
    by,
    shown.map(({ keys }) => keys[0]),
  );
  return {
    rows: shown.map(({ keys, spend }) => ({ ...name(keys[0]), spend })),
    other,
  };
}
