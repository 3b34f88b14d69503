import type { Dimension } from '@tokentab/dimensions';
import type { Reader } from '@tokentab/orgs';
import { arrayOf, type Day, groupedBy, type Period, periodStartsIn, raw, sql } from '@tokentab/platform';
import { AXES, type Grouping } from './axes';
import { costliestFirst, topGroups } from './breakdown';
import { ALL_PARTS, type Part } from './cell';
import { type Named, namer } from './namer';
import type { SpendFilter } from './filter';
import {
  admit,
  type Admitted,
  discloseCells,
  discloseRows,
  tooFewFor,
  withheldGroups,
  withheldOf,
} from './privacy';
import { Spend } from './spend';
import { type Group, spendBy } from './spend-by';

export interface TrendPoint {
  start: Day;
  /** Too few people spent it, and `spend` is empty in its place. */
  withheld: boolean;
  spend: Spend;
}

export interface Series extends Named {
  total: Spend;
  points: TrendPoint[];
}

/** Every interval that the range touches, empty ones too. The first and last hold only the range's days. */
export async function trend(
  caller: Reader,
  filter: SpendFilter,
  interval: Period,
  parts = ALL_PARTS,
): Promise<TrendPoint[]> {
  const reader = await admit(caller, filter);
  const { groups, withheld } = await intervalsOf(reader, filter, interval, parts);
  const { open } = await discloseRows(reader, filter, groups, withheld, false);
  return pointsOf(periodStartsIn(filter, interval), [...open, ...withheld], withheld);
}

/** A trend for each of a dimension's costliest values over the whole range, and one for all the rest. */
export async function splitTrend(
  caller: Reader,
  filter: SpendFilter,
  interval: Period,
  by: Dimension,
  top: number,
  parts: readonly Part[],
): Promise<{ series: Series[]; other: TrendPoint[] }> {
  const reader = await admit(caller, filter, [by]);
  const { shown } = await topGroups(reader, filter, by, top, parts);
  const keys = shown.map((group) => group.keys[0]);
  const name = await namer(reader, by, keys);
  // Postgres adds up the rest, of which there may be thousands. Their place is null.
  const place = sql`array_position(${arrayOf('text', keys)}, (${raw(AXES[by].expression)})::text)`;
  const groupings: [Period, Grouping] = [interval, { from: [by], key: place }];
  const cells = await spendBy(reader, filter, groupings, parts);
  const withheld = await withheldCells(reader, filter, groupings, cells);
  const disclosed = await discloseCells(reader, filter, cells);
  for (const cell of cells) cell.spend = disclosed(cell.spend);
  const byPlace = groupedBy(cells, (cell) => cell.keys[1]);
  const starts = periodStartsIn(filter, interval);
  return {
    series: shown.map(({ spend }, index) => ({
      ...name(keys[index]),
      total: spend,
      points: pointsOf(starts, byPlace.get(index + 1) ?? [], withheld),
    })),
    other: pointsOf(starts, byPlace.get(null) ?? [], withheld),
  };
}

async function intervalsOf(
  reader: Admitted,
  filter: SpendFilter,
  interval: Period,
  parts: readonly Part[],
): Promise<{ groups: Group[]; withheld: Set<Group> }> {
  const groups = await spendBy(reader, filter, [interval], parts);
  if (reader.minimum === undefined) return { groups, withheld: new Set() };
  const ranked = costliestFirst(groups);
  return { groups: ranked, withheld: await withheldGroups(reader, filter, ranked) };
}

/** The cells add up in two ways: to each series' total, and to the plain trend, whose gaps they mustn't fill. */
async function withheldCells(
  reader: Admitted,
  filter: SpendFilter,
  groupings: [Period, Grouping],
  cells: Group[],
): Promise<Set<Group>> {
  if (reader.minimum === undefined) return new Set();
  const plain = await intervalsOf(reader, filter, groupings[0], ['costNanos']);
  const gaps = new Set([...plain.withheld].map(({ keys }) => keys[0]));
  const ranked = costliestFirst(cells);
  const inGaps = ranked.filter(({ keys }) => gaps.has(keys[0]));
  const intervals = groupedBy(ranked, ({ keys }) => (gaps.has(keys[0]) ? 'gaps' : keys[0]));
  const series = groupedBy(ranked, ({ keys }) => keys[1]);
  return withheldOf([...intervals.values(), ...series.values()], tooFewFor(reader), inGaps);
}

function pointsOf(starts: Day[], groups: Group[], withheld: Set<Group>): TrendPoint[] {
  const byStart = new Map(groups.map((group) => [group.keys[0], group]));
  return starts.map((start) => {
    const group = byStart.get(start);
    if (group && !withheld.has(group)) return { start, withheld: false, spend: group.spend };
    return { start, withheld: group !== undefined, spend: new Spend() };
  });
}
