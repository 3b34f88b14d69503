import type { Reader } from '@tokentab/orgs';
import { groupedBy } from '@tokentab/platform';
import { type Grouping, type Key } from './axes';
import { ALL_PARTS, AMOUNTS, CellAt, type CellColumns, type Part, SPLITS } from './cell';
import type { SpendFilter } from './filter';
import { admitWhole } from './privacy';
import { Spend } from './spend';
import { sumColumns } from './sums';

export interface Group {
  keys: Key[];
  spend: Spend;
}

/** The spend of each group that has any. The fewer its parts, the quicker. */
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
  const keysAt = (row: number): Key[] => keyColumns.map((column) => column[row] as Key);
  const rows = [...Array(groups).keys()];
  if (splits.length > 0) {
    return alikeIn(keyColumns, rows).map((alike) => ({
      keys: keysAt(alike[0] as number),
      spend: new Spend(alike.map((row) => new CellAt(columns, row))),
    }));
  }
  return rows.map((row) => ({ keys: keysAt(row), spend: new Spend([new CellAt(columns, row)]) }));
}

function alikeIn([column, ...others]: Key[][], rows: number[]): number[][] {
  if (!column) return rows.length > 0 ? [rows] : [];
  return [...groupedBy(rows, (row) => column[row]).values()].flatMap((alike) => alikeIn(others, alike));
}

export async function totalSpend(reader: Reader, filter: SpendFilter, parts = ALL_PARTS): Promise<Spend> {
  return (await spendBy(reader, filter, [], parts))[0]?.spend ?? new Spend();
}
