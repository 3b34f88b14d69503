import { NONE, type Reader } from '@tokentab/orgs';
import { jsonRows, sql } from '@tokentab/platform';
import {
  type Denominator,
  INTERACTIVE_SOURCE,
  type Population,
  PUBLISHED_SHARES,
  type PublishedShare,
} from '@tokentab/telemetry';
import { runsIn } from '../agent-runs';
import type { SpendFilter } from '../filter';
import { isWorkOf, withProfileOf } from '../look-ups';
import { admit, orNull, splitsSafely } from '../privacy';
import type { Share } from '../spend';
import { totalSpend } from '../spend-by';
import { spendSource } from '../sums';

const RATIOS = {
  COST: 'ofCost',
  REQUESTS: 'ofRequests',
  TOKENS: 'ofTokens',
  WEIGHTED_TOKENS: 'ofWeightedTokens',
  CACHE_READS: 'ofCacheReads',
} as const satisfies Record<Denominator, keyof Share>;

/** Null where too few people are in the population, or outside it. */
export async function narrationAmong(
  caller: Reader,
  filter: SpendFilter,
  population: Population,
): Promise<Share | null> {
  const reader = await admit(caller, filter);
  const narrowed = { ...filter };
  if (population === 'BACKGROUND_USERS') narrowed.memberIds = await backgroundUsers(reader, filter);
  if (population === 'INTERACTIVE_SESSIONS') narrowed.sessionIds = await interactiveSessions(reader, filter);
  if (!(await splitsSafely(reader, narrowed, filter))) return null;
  const spend = await totalSpend(reader, narrowed);
  return spend.shows('narration') ? spend.narration : null;
}

export async function besidePublished(
  reader: Reader,
  filter: SpendFilter,
): Promise<(PublishedShare & { ours: number | null })[]> {
  const ours: Record<Population, Share | null> = {
    EVERYONE: await narrationAmong(reader, filter, 'EVERYONE'),
    BACKGROUND_USERS: await narrationAmong(reader, filter, 'BACKGROUND_USERS'),
    INTERACTIVE_SESSIONS: await narrationAmong(reader, filter, 'INTERACTIVE_SESSIONS'),
  };
  return PUBLISHED_SHARES.map((figure) => ({
    ...figure,
    ours: orNull(() => ours[figure.population]?.[RATIOS[figure.denominator]] ?? null),
  }));
}

/** Narration gives a background agent away. With narration off, its run still does. */
async function backgroundUsers(reader: Reader, filter: SpendFilter): Promise<number[]> {
  const rows = await jsonRows<{ id: number }>(
    reader.tx,
    sql`
      WITH used AS (
        SELECT r.member_id, r.session_id, bool_or(r.category = 'NARRATION') AS narrated
        ${await spendSource(reader, filter, ['SESSION'], [])} GROUP BY 1, 2)
      SELECT member_id AS id FROM used WHERE narrated
      UNION
      SELECT member_id FROM used
      JOIN (${await runsIn(reader, filter, sql`SELECT session_id FROM used`)}) runs USING (session_id) WHERE background`,
  );
  return rows.map(({ id }) => id);
}

/** The main thread's request may lie outside the filter: a session stays what it is past midnight. */
async function interactiveSessions(reader: Reader, filter: SpendFilter): Promise<number[]> {
  const rows = await jsonRows<{ id: number }>(
    reader.tx,
    sql`
      SELECT DISTINCT id FROM (
        SELECT DISTINCT r.session_id AS id, r.member_id ${await spendSource(reader, filter, ['SESSION'], [])}) used
      WHERE id <> ${NONE} AND (
        SELECT true FROM session_days main ${withProfileOf('main')}
        WHERE main.session_id = used.id AND ${isWorkOf('main', 'used.member_id')}
          AND split_part(p.source, ':', 1) = ${INTERACTIVE_SOURCE} LIMIT 1)`,
  );
  return rows.map(({ id }) => id);
}
