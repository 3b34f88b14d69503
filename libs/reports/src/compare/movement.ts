import type { Dimension } from '@tokentab/dimensions';
import type { Reader } from '@tokentab/orgs';
import { addDays, type DayRange, daysIn, groupedBy, rankedBy, Refusal, sumOf } from '@tokentab/platform';
import { divideRounded } from '@tokentab/pricing';
import { type Amount, amountOf } from '../amount';
import type { Key } from '../axes';
import { type Named, namer } from '../namer';
import { checkRange, type SpendFilter } from '../filter';
import {
  admit,
  type Admitted,
  BILLING_CUTS,
  type BillingSplit,
  discloseRows,
  splitsOfTotal,
  tooFewFor,
  withCover,
  withheldOf,
} from '../privacy';
import { Spend } from '../spend';
import { type Group, spendBy } from '../spend-by';

/** `fromVolume` and `fromRequestCost` add up to `change.total`. */
export interface Shift {
  before: bigint;
  after: bigint;
  change: Amount;
  fromVolume: bigint;
  fromRequestCost: bigint;
}

/** The parts and `other` add up to the total, in every figure. */
export interface Movement {
  against: DayRange;
  total: Shift;
  parts: { values: Named[]; shift: Shift }[];
  other: Shift;
}

/** The requests that share a value of each dimension, in both periods. */
interface Part {
  keys: Key[];
  before: Spend;
  after: Spend;
  fromVolume: bigint;
}

type Period = 'before' | 'after';

const PERIODS = ['before', 'after'] as const;
const BILLING_SPLITS = Object.keys(BILLING_CUTS) as BillingSplit[];
const MAX_DIMENSIONS = 3;

/** As many days, just before. */
export function daysBefore(range: DayRange): DayRange {
  return { from: addDays(range.from, -daysIn(range)), to: addDays(range.from, -1) };
}

/** Why the filter's range cost what it did, against another: by default as many days just before it. */
export async function movement(
  caller: Reader,
  filter: SpendFilter,
  by: Dimension[],
  top: number,
  against: DayRange = daysBefore(filter),
): Promise<Movement> {
  checkRange(against);
  if (by.length === 0) throw new Refusal('BAD_USER_INPUT', 'Name at least one dimension.');
  if (by.length > MAX_DIMENSIONS)
    throw new Refusal('LIMIT_EXCEEDED', `Name ${MAX_DIMENSIONS} dimensions at most.`);
  const filters = { before: { ...filter, ...against }, after: filter };
  await admit(caller, filters.before, by);
  const reader = await admit(caller, filter, by);
  const parts = await partsOf(reader, filters, by);
  const { open, folded, inTotal } = await disclosed(reader, filters, by, parts);
  const shown = open.slice(0, top);
  const namers: ((key: Key | undefined) => Named)[] = [];
  for (const [index, dimension] of by.entries()) {
    namers.push(
      await namer(
        reader,
        dimension,
        shown.map(({ keys }) => keys[index]),
      ),
    );
  }
  return {
    against,
    total: shiftOf(parts, inTotal),
    parts: shown.map((part) => ({
      values: namers.map((name, index) => name(part.keys[index])),
      shift: shiftOf([part]),
    })),
    other: shiftOf([...open.slice(top), ...folded]),
  };
}

/** The largest change first. */
async function partsOf(
  reader: Admitted,
  filters: Record<Period, SpendFilter>,
  by: Dimension[],
): Promise<Part[]> {
  const groups: (Group & { period: Period })[][] = [];
  for (const period of PERIODS) {
    const found = await spendBy(reader, filters[period], by, ['billingMode', 'requests', 'costNanos']);
    groups.push(found.map((group) => ({ ...group, period })));
  }
  const inKeyOrder = [...groupedBy(groups.flat(), ({ keys }) => JSON.stringify(keys))].sort(([a], [b]) =>
    a < b ? -1 : 1,
  );
  const parts = inKeyOrder.map(([keys, alike]): Part => {
    const spendIn = (period: Period): Spend =>
      alike.find((group) => group.period === period)?.spend ?? new Spend();
    const [before, after] = [spendIn('before'), spendIn('after')];
    // What is new has no earlier cost per request, and is all volume.
    const fromVolume =
      before.requests === 0n
        ? after.cost
        : divideRounded(before.cost * (after.requests - before.requests), before.requests);
    return { keys: JSON.parse(keys) as Key[], before, after, fromVolume };
  });
  return rankedBy(parts, ({ before, after }) =>
    after.cost > before.cost ? after.cost - before.cost : before.cost - after.cost,
  );
}

/** Each period's cost is shown, so each is judged as a breakdown of its own, with the same parts withheld. */
async function disclosed(
  reader: Admitted,
  filters: Record<Period, SpendFilter>,
  by: Dimension[],
  parts: Part[],
): Promise<{ open: Part[]; folded: Part[]; inTotal: BillingSplit[] }> {
  let inTotal = BILLING_SPLITS;
  if (reader.minimum === undefined) return { open: parts, folded: [], inTotal };
  const rowsIn = (period: Period, some: Part[]): (Group & { part: Part })[] =>
    some.map((part) => ({ keys: part.keys, spend: part[period], part }));
  const withheld = withheldOf([parts], (some) =>
    PERIODS.some((period) => tooFewFor(reader)(rowsIn(period, some))),
  );
  for (const period of PERIODS) {
    const rows = rowsIn(period, parts).filter(({ spend }) => spend.requests > 0n);
    const hidden = new Set(rows.filter(({ part }) => withheld.has(part)));
    for (const { part } of await withCover(reader, filters[period], rows, hidden, by)) withheld.add(part);
  }
  const open = parts.filter((part) => !withheld.has(part));
  const fromVolume = sumOf([...withheld], (part) => part.fromVolume);
  const folded: Part = { keys: [], before: new Spend(), after: new Spend(), fromVolume };
  for (const period of PERIODS) {
    const rows = rowsIn(period, parts);
    const hidden = new Set(rows.filter(({ part }) => withheld.has(part)));
    const judged = await discloseRows(reader, filters[period], rows, hidden, true);
    open.forEach((part, index) => (part[period] = (judged.open[index] as Group).spend));
    folded[period] = judged.folded;
    const { shown } = await splitsOfTotal(reader, filters[period]);
    inTotal = inTotal.filter((split) => shown.includes(split));
  }
  return { open, folded: [folded], inTotal };
}

function shiftOf(parts: Part[], shown?: BillingSplit[]): Shift {
  const [before, after] = PERIODS.map((period) => Spend.of(parts.map((part) => part[period]))) as [
    Spend,
    Spend,
  ];
  const change = amountOf(
    after.less(before, ['billingMode', 'costNanos']).cells,
    ({ billingMode }) => billingMode,
    ({ costNanos }) => costNanos,
    shown ?? BILLING_SPLITS.filter((split) => before.shows(split) && after.shows(split)),
  );
  const fromVolume = sumOf(parts, (part) => part.fromVolume);
  return {
    before: before.cost,
    after: after.cost,
    change,
    fromVolume,
    fromRequestCost: change.total - fromVolume,
  };
}
