import type { Minimum } from '@tokentab/orgs';
import { areFew, type Portion, shownCutsOfRows, withheldOf } from '../privacy';
import type { Shown } from './figures';
import type { Tallies } from './sums';

const PAIRED = { paired: ({ paired }: Portion & { paired: boolean }): boolean => paired };

/**
 * What each of some rows may show in aggregate-only mode, given the most wanted first. Those who send metrics can be
 * fewer than those who spend, and a cost per commit cuts the cost in two, and the commits too.
 * `withoutCost` are the rows whose whole cost is withheld elsewhere.
 */
export function shownOfRows(
  minimum: Minimum | undefined,
  rows: Tallies[],
  withoutCost: Tallies[] = [],
): Shown[] {
  const withheld = withheldOf([rows], (some) =>
    areFew(
      minimum,
      some.flatMap(({ made }) => made),
    ),
  );
  const cut = (side: 'made' | 'spent', hidden: Tallies[]): unknown[][] =>
    shownCutsOfRows<'paired', Portion & { paired: boolean }>(
      minimum,
      PAIRED,
      rows.map((row) => row[side]),
      undefined,
      hidden.map((row) => row[side]),
    );
  const ofMade = cut('made', [...withheld]);
  const ofSpent = cut('spent', [...withoutCost, ...rows.filter((_, index) => !ofMade[index]?.length)]);
  return rows.map((row, index) => ({ counts: !withheld.has(row), costs: Boolean(ofSpent[index]?.length) }));
}
