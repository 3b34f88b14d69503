import { DEFINITIONS, type Dimension } from '@tokentab/dimensions';
import { tagsOf } from '@tokentab/ledger';
import { orgOf, type Reader } from '@tokentab/orgs';
import type { DayRange } from '@tokentab/platform';
import { type Breakdown, breakdown } from '../breakdown';
import { type Named, SMALL_GROUPS } from '../namer';
import { checkRange, namesPeople, type SpendFilter } from '../filter';
import { namesWorkloads, unlessTooFew } from '../privacy';
import { Spend } from '../spend';
import { totalSpend } from '../spend-by';

/** A spend is null where it can't be shown apart, and so is not known to be 0. */
export interface ComparedRow extends Named {
  dimension: Dimension | 'TOTAL';
  range: DayRange;
  spend: Spend | null;
  against: DayRange;
  before: Spend | null;
  costChange: bigint | null;
}

type Pair = Named & Pick<ComparedRow, 'spend' | 'before'>;

/** The total and whole breakdowns, each beside another period's. A value that only one period has is a row too. */
export async function sideBySide(
  reader: Reader,
  filter: SpendFilter,
  against: DayRange,
  dimensions?: readonly Dimension[],
): Promise<ComparedRow[]> {
  checkRange(against);
  const earlier = { ...filter, ...against };
  const rowOf = (dimension: ComparedRow['dimension'], pair: Pair): ComparedRow => ({
    ...pair,
    dimension,
    range: filter,
    against,
    costChange: pair.spend && pair.before && pair.spend.cost - pair.before.cost,
  });

  const spend = await totalSpend(reader, filter);
  const before = await unlessTooFew(totalSpend(reader, earlier));
  const sections = [[rowOf('TOTAL', { key: null, label: 'Total', spend, before })]];
  for (const by of new Set(dimensions ?? (await dimensionsOpenTo(reader, filter)))) {
    const pairs = paired(
      await breakdown(reader, filter, by, Infinity),
      before && (await breakdown(reader, earlier, by, Infinity)),
    );
    sections.push(pairs.map((pair) => rowOf(by, pair)));
  }
  return sections.flat();
}

async function dimensionsOpenTo(reader: Reader, filter: SpendFilter): Promise<Dimension[]> {
  const named = tagsOf(await orgOf(reader)).map(({ dimension }): Dimension => dimension);
  const byPerson =
    reader.visibility.kind !== 'groups' || (namesPeople(filter) && !namesWorkloads(reader, filter));
  return DEFINITIONS.filter(({ name, isTag }) =>
    isTag ? named.includes(name) : name !== 'MEMBER' || byPerson,
  ).map(({ name }) => name);
}

function paired(later: Breakdown, earlier: Breakdown | null): Pair[] {
  const [spendOf, beforeOf] = [lookUp(later), lookUp(earlier)];
  const labels = new Map([...later.rows, ...(earlier?.rows ?? [])].map(({ key, label }) => [key, label]));
  const pairs = [...labels].map(([key, label]) => ({
    key,
    label,
    spend: spendOf(key),
    before: beforeOf(key),
  }));
  // The small groups of one period need not be those of the other, so they get a row each, and no change.
  return [
    ...pairs,
    ...(withholds(later) ? [{ ...SMALL_GROUPS, spend: later.other, before: null }] : []),
    ...(earlier && withholds(earlier) ? [{ ...SMALL_GROUPS, spend: null, before: earlier.other }] : []),
  ];
}

const withholds = ({ other }: Breakdown): boolean => other.requests > 0n;

/** A value with no row spent nothing, unless it may be among the small groups. */
function lookUp(period: Breakdown | null): (key: string | null) => Spend | null {
  const shown = new Map(period?.rows.map(({ key, spend }) => [key, spend]));
  const otherwise = period && !withholds(period) ? new Spend() : null;
  return (key) => shown.get(key) ?? otherwise;
}
