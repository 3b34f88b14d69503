import type { Reader } from '@tokentab/orgs';
import type { Key } from './axes';
import { ALL_PARTS, AMOUNTS, CellAt, type CellColumns, type Part, SPLITS } from './cell';
import type { SpendFilter } from './filter';
import { groupedBy } from './grouped';
import { admitWhole } from './privacy';
import { Spend } from './spend';
import { type Grouping, sumColumns } from './sums';

export interface Group {
  keys: Key[];
  spend: Spend;
}

/** The spend of each group that has any, in one query. The fewer its parts, the quicker. */
export async function spendBy(
  reader: Reader,
  filter: SpendFilter,
  axes: Grouping[],
  parts = ALL_PARTS,
): Promise<Group[]> {
  const splits = Object.entries(SPLITS).filter(([part]) => parts.includes(part as Part));
  const amounts = Object.entries(AMOUNTS).filter(([part]) => parts.includes(part as Part));
  const { groups, keys, sums } = await sumColumns(
    await admitWhole(reader, filter, axes),
    filter,
    [...axes, ...splits.map(([, axis]) => axis)],
    amounts.map(([, measure]) => measure),
  );
  const columns = Object.fromEntries([
    ...splits.map(([part], index) => [part, keys[axes.length + index]]),
    ...amounts.map(([part, measure]) => [part, sums[measure]]),
  ]) as CellColumns;
  const keyColumns = keys.slice(0, axes.length);
  const groupOf = (rows: number[]): Group => ({
    keys: keyColumns.map((column) => column[rows[0] as number] as Key),
    spend: new Spend(rows.map((row) => new CellAt(columns, row))),
  });
  const rows = Array.from({ length: groups }, (_, row) => row);
  return splits.length === 0 ? rows.map((row) => groupOf([row])) : alikeIn(keyColumns, rows).map(groupOf);
}

function alikeIn([column, ...others]: Key[][], rows: number[]): number[][] {
  if (!column) return rows.length > 0 ? [rows] : [];
  return [...groupedBy(rows, (row) => column[row]).values()].flatMap((alike) => alikeIn(others, alike));
}

export async function totalSpend(reader: Reader, filter: SpendFilter, parts = ALL_PARTS): Promise<Spend> {
  return (await spendBy(reader, filter, [], parts))[0]?.spend ?? new Spend();
}
