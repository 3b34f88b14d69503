import { NONE, type Reader } from '@tokentab/orgs';
import { jsonRows, raw, sql, type Sql } from '@tokentab/platform';
import { AXES } from '../axes';
import type { SpendFilter } from '../filter';
import { admit, isPersonIn } from '../privacy';
import { spendSource } from '../sums';

export interface Spread {
  count: number;
  median: number | null;
  p90: number | null;
  worst: number | null;
}

/** Over `r`: narration's share of a group's cost, or null. */
export const NARRATION_SHARE = raw(`
  coalesce(sum(r.cost_nanos) FILTER (WHERE r.in_shares AND r.category = 'NARRATION'), 0)
    / nullif(sum(r.cost_nanos) FILTER (WHERE r.in_shares), 0)`);

/**
 * How narration's share of cost varies. Percentiles are by nearest rank, so each is somebody's own share. In
 * aggregate-only mode one is given only where a whole group of people reaches it, so that it points at nobody.
 */
export async function narrationSpread(
  caller: Reader,
  filter: SpendFilter,
  over: 'MEMBER' | 'SESSION',
): Promise<Spread> {
  const reader = await admit(caller, filter);
  const key = raw(AXES[over].expression);
  const percentile = (fraction: number): Sql => {
    const share = raw(`percentile_disc(${fraction}) WITHIN GROUP (ORDER BY share)`);
    if (reader.minimum === undefined) return share;
    return sql`CASE WHEN ${share} <= (
      SELECT max(share) FROM shares WHERE ${isPersonIn(reader.minimum.census)}
      GROUP BY member_id ORDER BY 1 DESC NULLS LAST OFFSET ${reader.minimum.people - 1} LIMIT 1)
      THEN ${share} END`;
  };
  const [spread] = await jsonRows<Spread>(
    reader.tx,
    sql`
      WITH shares AS (
        SELECT min(r.member_id) AS member_id, ${NARRATION_SHARE} AS share
        ${await spendSource(reader, filter, [over], [])} AND ${key} <> ${NONE} GROUP BY ${key})
      SELECT count(share), ${percentile(0.5)} AS median, ${percentile(0.9)} AS p90, ${percentile(1)} AS worst FROM shares`,
  );
  return spread as Spread;
}
