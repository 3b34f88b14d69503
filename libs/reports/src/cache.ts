import type { Reader } from '@tokentab/orgs';
import { groupedBy, rankedBy, sumOf } from '@tokentab/platform';
import { type Amount, amountOf } from './amount';
import type { SpendFilter } from './filter';
import { admit, areFew, headCountAxis, withheldOf } from './privacy';
import { ratio } from './spend';
import { sumBy } from './sums';

export interface Misses {
  requests: bigint;
  /** What they cost over hits. */
  premium: Amount;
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
  const missesOf = (rows: typeof sums): Misses => ({
    requests: sumOf(rows, ({ misses }) => misses),
    premium: amountOf(
      rows,
      ({ keys }) => keys[2],
      (row) => row.miss_premium_nanos,
    ),
  });
  const byCause = groupedBy(
    sums.filter(({ misses }) => misses > 0n),
    ({ keys }) => JSON.stringify([keys[0], keys[1] === null]),
  );
  const causes = rankedBy(
    [...byCause.keys()].sort().map((key) => {
      const [cause, inferred] = JSON.parse(key) as [string | null, boolean];
      const rows = byCause.get(key) ?? [];
      return { cause, inferred, rows, ...missesOf(rows) };
    }),
    ({ premium }) => premium.total,
  );
  const withheld = withheldOf([causes], (some) =>
    areFew(
      reader.minimum,
      some.map(({ rows }) => rows.map(({ keys }) => keys[3])),
    ),
  );
  return {
    readShare: ratio(
      sumOf(sums, (row) => row.cache_read_tokens),
      sumOf(sums, (row) => row.input_tokens + row.cache_read_tokens + row.cache_write_tokens),
    ),
    misses: missesOf(sums),
    causes: causes.filter((cause) => !withheld.has(cause)),
    other: missesOf([...withheld].flatMap(({ rows }) => rows)),
  };
}
