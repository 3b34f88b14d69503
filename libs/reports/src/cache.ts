import type { BillingMode, Reader } from '@tokentab/orgs';
import { groupedBy, rankedBy, sumOf } from '@tokentab/platform';
import { type Amount, amountOf } from './amount';
import type { SpendFilter } from './filter';
import {
  admit,
  areFew,
  BILLING_CUTS,
  type Figure,
  headCountAxis,
  shownCuts,
  shownCutsOfRows,
  unless,
  withheldOf,
} from './privacy';
import { ratio } from './spend';
import { sumBy } from './sums';

export interface Misses {
  requests: Figure;
  /** What they cost over hits. */
  premium: Omit<Amount, 'total'> & { total: Figure };
}

export interface MissCause extends Misses {
  cause: string | null;
  inferred: boolean;
}

export interface CacheEfficiency {
  readShare: number | null;
  misses: Misses;
  causes: MissCause[];
  /** The causes that too few people had. */
  other: Misses;
}

export async function cacheEfficiency(caller: Reader, filter: SpendFilter): Promise<CacheEfficiency> {
  const reader = await admit(caller, filter);
  const sums = await sumBy(
    reader,
    filter,
    ['CACHE_MISS_CAUSE', 'CACHE_OUTCOME', 'BILLING_MODE', ...headCountAxis(reader)],
    ['input_tokens', 'cache_read_tokens', 'cache_write_tokens', 'misses', 'miss_premium_nanos'],
  );
  const { minimum } = reader;
  const missed = sums
    .filter(({ misses }) => misses > 0n)
    .map((row) => ({ ...row, billingMode: row.keys[2] as BillingMode, memberIds: [row.keys[3] as number] }));
  const missesOf = (rows: typeof missed, shown?: string[]): Misses => {
    const premium = amountOf(
      rows,
      ({ billingMode }) => billingMode,
      (row) => row.miss_premium_nanos,
      shown,
    );
    const few = areFew(minimum, rows);
    return {
      requests: unless(
        few,
        sumOf(rows, ({ misses }) => misses),
      ),
      premium: { ...premium, total: unless(few, premium.total) },
    };
  };
  const byCause = groupedBy(missed, ({ keys }) => JSON.stringify([keys[0], keys[1] === null]));
  const causes = rankedBy(
    [...byCause.keys()].sort().map((key) => {
      const [cause, inferred] = JSON.parse(key) as [string | null, boolean];
      return { cause, inferred, rows: byCause.get(key) ?? [] };
    }),
    ({ rows }) => sumOf(rows, (row) => row.miss_premium_nanos),
  );
  const withheld = withheldOf([causes], (some) =>
    areFew(
      minimum,
      some.flatMap(({ rows }) => rows),
    ),
  );
  const open = causes.filter((cause) => !withheld.has(cause));
  const other = [...withheld].flatMap(({ rows }) => rows);
  const shown = shownCutsOfRows(minimum, BILLING_CUTS, [...open.map(({ rows }) => rows), other]);
  return {
    readShare: ratio(
      sumOf(sums, (row) => row.cache_read_tokens),
      sumOf(sums, (row) => row.input_tokens + row.cache_read_tokens + row.cache_write_tokens),
    ),
    misses: missesOf(missed, shownCuts(minimum, BILLING_CUTS, missed)),
    causes: open.map(({ cause, inferred, rows }, index) => ({
      cause,
      inferred,
      ...missesOf(rows, shown[index]),
    })),
    other: missesOf(other, shown.at(-1)),
  };
}
