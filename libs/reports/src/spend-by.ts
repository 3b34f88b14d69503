import type { Reader } from '@tokentab/orgs';
import { groupedBy, mapInSlices } from '@tokentab/platform';
import { type Grouping, type Key } from './axes';
import { ALL_PARTS, AMOUNTS, CellAt, type CellColumns, type Part, SPLITS } from './cell';
import type { SpendFilter } from './filter';
import { admit, type Admitted, groupTooSmall, peopleBy, sidesOf, splitsOfTotal, tooFewFor } from './privacy';
import { Spend } from './spend';
import { sumColumns } from './sums';

export interface Group {
  keys: Key[];
  spend: Spend;
}

/**
 * The spend of each group that has any. The fewer its parts, the quicker. A reader of groups who has not been admitted
 * gets all of them or none.
 */
export async function spendBy(
  caller: Reader,
  filter: SpendFilter,
  axes: Grouping[],
  parts = ALL_PARTS,
): Promise<Group[]> {
  const reader = await admit(caller, filter, axes);
  const groups = await summed(reader, filter, axes, parts);
  if (reader.minimum === undefined) return groups;
  const peopleOf = await peopleBy(reader, filter, axes);
  for (const group of groups)
    group.spend = new Spend(group.spend.cells, { portions: peopleOf(group.keys), shown: [] });
  if (reader !== caller && groups.some((group) => tooFewFor(reader)([group])))
    throw groupTooSmall(reader.minimum);
  return groups;
}

async function summed(
  reader: Admitted,
  filter: SpendFilter,
  axes: Grouping[],
  parts: readonly Part[],
): Promise<Group[]> {
  const splits = Object.entries(SPLITS).filter(([part]) => parts.includes(part as Part));
  const amounts = Object.entries(AMOUNTS).filter(([part]) => parts.includes(part as Part));
  const { groups, keys, sums } = await sumColumns(
    reader,
    filter,
    [...axes, ...splits.map(([, axis]) => axis)],
    amounts.map(([, measure]) => measure),
  );
  const columns = Object.fromEntries([
    ...splits.map(([part], index) => [part, keys[axes.length + index]]),
    ...amounts.map(([part, measure]) => [part, sums[measure]]),
    ['memberId', keys[axes.indexOf('MEMBER')]],
  ]) as CellColumns;
  const keyColumns = keys.slice(0, axes.length);
  const keysAt = (row: number): Key[] => keyColumns.map((column) => column[row] as Key);
  const rows = [...Array(groups).keys()];
  if (splits.length > 0) {
    return mapInSlices(alikeIn(keyColumns, rows), (alike) => ({
      keys: keysAt(alike[0] as number),
      spend: new Spend(alike.map((row) => new CellAt(columns, row))),
    }));
  }
  return mapInSlices(rows, (row) => ({ keys: keysAt(row), spend: new Spend([new CellAt(columns, row)]) }));
}

function alikeIn([column, ...others]: Key[][], rows: number[]): number[][] {
  if (!column || rows.length === 1) return rows.length > 0 ? [rows] : [];
  return [...groupedBy(rows, (row) => column[row]).values()].flatMap((alike) => alikeIn(others, alike));
}

export async function totalSpend(caller: Reader, filter: SpendFilter, parts = ALL_PARTS): Promise<Spend> {
  const reader = await admit(caller, filter);
  const spend = (await summed(reader, filter, [], parts))[0]?.spend ?? new Spend();
  if (reader.minimum === undefined) return spend;
  const { inside } = await sidesOf(reader, filter);
  return new Spend(spend.cells, { portions: inside, shown: (await splitsOfTotal(reader, filter)).shown });
}
