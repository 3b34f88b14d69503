import { NONE, type Reader } from '@tokentab/orgs';
import { addDays, DAY_MS, groupedBy, jsonRows, raw, sql, type Sql } from '@tokentab/platform';
import type { SpendFilter } from '../filter';
import { NARRATION_SHARE } from '../narration/spread';
import { spendSource } from '../sums';
import { requestSource } from './request-source';

export const SESSION_ORDERS = ['COST', 'NARRATION_COST', 'NARRATION_SHARE', 'LATEST'] as const;
export type SessionOrder = (typeof SESSION_ORDERS)[number];

/** A session's place in an order: the highest rank first, and then the highest id. The rank is a decimal. */
export interface Ranked {
  id: number;
  exactRank: string;
}

interface Part {
  after?: Ranked;
  /** Left out, all. */
  count?: number;
}

const EPOCH = '1970-01-01';

const RANKS: Record<SessionOrder, Sql> = {
  COST: raw('sum(r.cost_nanos)'),
  NARRATION_COST: raw(
    `coalesce(sum(r.cost_nanos) FILTER (WHERE r.in_shares AND r.category = 'NARRATION'), 0)`,
  ),
  NARRATION_SHARE: sql`coalesce(${NARRATION_SHARE}, -1)`,
  LATEST: raw(`(max(r.day) - date '${EPOCH}')::numeric`),
};

export async function rankedSessions(
  reader: Reader,
  filter: SpendFilter,
  order: SessionOrder,
  { after, count }: Part = {},
): Promise<Ranked[]> {
  const ranking = sql`
    SELECT r.session_id AS id, ${RANKS[order]} AS rank
    ${await spendSource(reader, filter, ['SESSION'], [])} AND r.session_id <> ${NONE} GROUP BY 1`;
  if (order === 'LATEST') return latestFirst(reader, filter, ranking, { after, count });
  return jsonRows<Ranked>(
    reader.tx,
    sql`
      SELECT id, rank::text AS "exactRank" FROM (${ranking}) ranked
      WHERE ${after ? sql`(rank, id) < (${after.exactRank}::numeric, ${after.id}::int)` : sql`true`}
      ORDER BY rank DESC, id DESC LIMIT ${count ?? null}`,
  );
}

/**
 * A rollup knows only a session's last day, which is the whole part of its rank. The fraction is the time of its last
 * request, which is read only for the days that the answer reaches. A session with purged requests comes last in its day.
 */
async function latestFirst(
  reader: Reader,
  filter: SpendFilter,
  byDay: Sql,
  { after, count }: Part,
): Promise<Ranked[]> {
  const afterRank = Number(after?.exactRank ?? Infinity);
  const afterDay = sql`${String(Math.floor(afterRank))}::float8`;
  const candidates = await jsonRows<{ id: number; rank: number }>(
    reader.tx,
    sql`
      WITH days AS (${byDay})
      SELECT * FROM days WHERE rank = ${afterDay}
      UNION ALL
      (SELECT * FROM days WHERE rank < ${afterDay}
        ORDER BY rank DESC ${count ? sql`FETCH FIRST (${count}::int) ROWS WITH TIES` : sql``})`,
  );

  const ranks = new Map(candidates.map(({ id, rank }) => [id, rank]));
  for (const [dayNumber, sessions] of groupedBy(candidates, ({ rank }) => rank)) {
    const day = addDays(EPOCH, dayNumber);
    const these = { ...filter, from: day, to: day, sessionIds: sessions.map(({ id }) => id) };
    const lastRequests = await jsonRows<{ id: number; at: string }>(
      reader.tx,
      sql`SELECT r.session_id AS id, max(r.at) AS at ${await requestSource(reader, these)} GROUP BY 1`,
    );
    // In any time zone, a day lies within the 10⁹ ms that start a day before it does in UTC.
    for (const { id, at } of lastRequests)
      ranks.set(id, dayNumber + (Date.parse(at) - Date.parse(day) + DAY_MS) / 1e9);
  }
  return [...ranks]
    .filter(([id, rank]) => !after || rank < afterRank || (rank === afterRank && id < after.id))
    .sort(([idA, rankA], [idB, rankB]) => rankB - rankA || idB - idA)
    .slice(0, count)
    .map(([id, rank]) => ({ id, exactRank: String(rank) }));
}
