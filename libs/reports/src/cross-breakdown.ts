import type { Dimension } from '@tokentab/dimensions';
import type { Reader } from '@tokentab/orgs';
import { groupedBy } from '@tokentab/platform';
import { costliestFirst, splitAt, type Top, topByMember, topGroups } from './breakdown';
import type { Part } from './cell';
import { type Named, namer } from './namer';
import type { SpendFilter } from './filter';
import { admit, type Admitted, discloseCells, tooFewFor, withCover, withheldOf } from './privacy';
import { Spend } from './spend';
import { type Group, spendBy } from './spend-by';

export interface CrossBreakdown {
  rows: { first: Named; second: Named; spend: Spend }[];
  other: Spend;
}

/** The costliest pairs of values of two dimensions, such as a member and a source, and all the rest. */
export async function crossBreakdown(
  caller: Reader,
  filter: SpendFilter,
  by: [Dimension, Dimension],
  top: number,
  parts: readonly Part[],
): Promise<CrossBreakdown> {
  const reader = await admit(caller, filter, by);
  const { shown, other } =
    (await topByMember(reader, filter, by, top, parts)) ?? (await topPairs(reader, filter, by, top, parts));
  const namerOf = (axis: 0 | 1): ReturnType<typeof namer> =>
    namer(
      reader,
      by[axis],
      shown.map(({ keys }) => keys[axis]),
    );
  const [first, second] = [await namerOf(0), await namerOf(1)];
  return {
    rows: shown.map(({ keys, spend }) => ({ first: first(keys[0]), second: second(keys[1]), spend })),
    other,
  };
}

async function topPairs(
  reader: Admitted,
  filter: SpendFilter,
  by: Dimension[],
  top: number,
  parts: readonly Part[],
): Promise<Top> {
  const pairs = costliestFirst(await spendBy(reader, filter, by, parts));
  const withheld = await withheldPairs(reader, filter, by, pairs);
  const disclosed = await discloseCells(reader, filter, pairs);
  const open = pairs
    .filter((pair) => !withheld.has(pair))
    .map(({ keys, spend }) => ({ keys, spend: disclosed(spend) }));
  return splitAt(top, open, disclosed(Spend.of([...withheld].map(({ spend }) => spend))));
}

/** The pairs add up to the total and to each dimension's own breakdown, whose gaps they mustn't fill. */
async function withheldPairs(
  reader: Admitted,
  filter: SpendFilter,
  by: Dimension[],
  pairs: Group[],
): Promise<Set<Group>> {
  if (reader.minimum === undefined) return new Set();
  const lines = [pairs];
  const gaps: Group[][] = [];
  for (const [axis, dimension] of by.entries()) {
    const { withheld } = await topGroups(reader, filter, dimension, Infinity, ['costNanos']);
    const folded = new Set([...withheld].map(({ keys }) => keys[0]));
    const byValue = groupedBy(pairs, ({ keys }) => (folded.has(keys[axis]) ? folded : keys[axis]));
    lines.push(...byValue.values());
    gaps.push(byValue.get(folded) ?? []);
  }
  const small = withheldOf(lines, tooFewFor(reader), gaps.flat());
  return withheldOf(lines, tooFewFor(reader), [...(await withCover(reader, filter, pairs, small, by))]);
}
