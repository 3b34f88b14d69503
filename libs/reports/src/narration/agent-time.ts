import type { Reader } from '@tokentab/orgs';
import { arrayOf, HOUR_MS, jsonRows, raw, sql, type Sql } from '@tokentab/platform';
import { divideRounded } from '@tokentab/pricing';
import { OF_AN_AGENT, runsIn } from '../agent-runs';
import { AXES, type Key } from '../axes';
import type { SpendFilter } from '../filter';
import { admit, areFew, withheldOf } from '../privacy';
import { ratio } from '../spend';
import { spendSource } from '../sums';

/** Where each class of run length starts. */
export const RUN_MINUTES = [0, 1, 3, 10, 30, 60];

type Sums = Record<'runs' | 'ms' | 'ownNanos' | 'narrationNanos' | 'refreshes' | 'untimedNanos', string>;
const NOTHING: Sums = {
  runs: '0',
  ms: '0',
  ownNanos: '0',
  narrationNanos: '0',
  refreshes: '0',
  untimedNanos: '0',
};

/** Those behind each of a group's sums. */
const PEOPLE = ['running', 'narrated', 'untimed'] as const;

/** Background agents whose run time is known. Only their own spend is set against their hours. */
export class AgentTime {
  readonly runs: bigint;
  readonly ms: bigint;
  readonly ownCost: bigint;
  readonly narrationCost: bigint;
  readonly refreshes: bigint;
  /** Narration of agents with no reported end: killed, still running, or the event was lost. */
  readonly untimedNarrationCost: bigint;

  constructor(sums = NOTHING) {
    this.runs = BigInt(sums.runs);
    this.ms = BigInt(sums.ms);
    this.ownCost = BigInt(sums.ownNanos);
    this.narrationCost = BigInt(sums.narrationNanos);
    this.refreshes = BigInt(sums.refreshes);
    this.untimedNarrationCost = BigInt(sums.untimedNanos);
  }

  get hours(): number {
    return Number(this.ms) / HOUR_MS;
  }
  get narrationShare(): number | null {
    return ratio(this.narrationCost, this.ownCost + this.narrationCost);
  }
  get refreshesPerHour(): number | null {
    return ratio(this.refreshes * BigInt(HOUR_MS), this.ms);
  }
  get narrationCostPerHour(): bigint | null {
    return this.perHour(this.narrationCost);
  }
  get costPerHour(): bigint | null {
    return this.perHour(this.ownCost + this.narrationCost);
  }

  private perHour(nanos: bigint): bigint | null {
    return this.ms === 0n ? null : divideRounded(nanos * BigInt(HOUR_MS), this.ms);
  }
}

/**
 * Matches spend to run time agent by agent, or for a whole session where any of it names no agent. Each goes
 * whole to one group, so that cost and hours never part. RUN_LENGTH's key is an index into `RUN_MINUTES`.
 * A group of too few people is null.
 */
export async function agentTimeBy(
  caller: Reader,
  filter: SpendFilter,
  by?: 'WEEK' | 'CLIENT_VERSION' | 'RUN_LENGTH',
): Promise<Map<Key, AgentTime | null>> {
  const reader = await admit(caller, filter);
  const axis = by === 'RUN_LENGTH' ? undefined : by;
  const starts = arrayOf(
    'numeric',
    RUN_MINUTES.map((minutes) => minutes * 60_000),
  );
  const key = by === 'RUN_LENGTH' ? sql`width_bucket(mean_ms, ${starts}) - 1` : sql`key`;
  const timed = (column: string): Sql => raw(`coalesce(sum(${column}) FILTER (WHERE runs > 0), 0)::text`);
  const people = (condition: string): Sql =>
    sql`array_agg(DISTINCT member_id) FILTER (WHERE ${raw(reader.minimum ? condition : 'false')})`;
  const rows = await jsonRows<Sums & Record<(typeof PEOPLE)[number], number[] | null> & { key: Key }>(
    reader.tx,
    sql`
      WITH spent AS (
        SELECT r.session_id, r.agent_id, max(${raw(axis ? AXES[axis].expression : '0')}) AS key,
          min(r.member_id) AS member_id, sum(r.cost_nanos) FILTER (WHERE r.category <> 'NARRATION') AS own,
          sum(r.cost_nanos) FILTER (WHERE r.category = 'NARRATION') AS narration,
          sum(r.requests) FILTER (WHERE r.category = 'NARRATION') AS refreshes
        ${await spendSource(reader, filter, axis ? ['AGENT', axis] : ['AGENT'], [])} AND r.in_shares AND ${OF_AN_AGENT}
        GROUP BY 1, 2),
      parts AS (
        SELECT *, true AS has_spend, NULL::int AS duration_ms, NULL::bigint AS ms FROM spent
        UNION ALL
        SELECT session_id, agent_id, NULL, NULL, NULL, NULL, NULL, false, duration_ms, in_range_ms
        FROM (${await runsIn(reader, filter, sql`SELECT session_id FROM spent`)}) runs WHERE background),
      matched AS (
        SELECT max(key) AS key, min(member_id) AS member_id, sum(own) AS own, sum(narration) AS narration, sum(refreshes) AS refreshes,
          count(ms) AS runs, sum(ms) AS ms, avg(duration_ms) AS mean_ms
        FROM (SELECT *, bool_or(agent_id = '') OVER (PARTITION BY session_id) AS whole FROM parts) marked
        GROUP BY session_id, CASE WHEN whole THEN '' ELSE agent_id END HAVING bool_or(has_spend))
      SELECT ${key} AS key, ${timed('runs')} AS runs, ${timed('ms')} AS ms, ${timed('own')} AS "ownNanos",
        ${timed('narration')} AS "narrationNanos", ${timed('refreshes')} AS refreshes,
        coalesce(sum(narration) FILTER (WHERE runs = 0), 0)::text AS "untimedNanos",
        ${people('runs > 0')} AS running, ${people('runs > 0 AND narration > 0')} AS narrated,
        ${people('runs = 0 AND narration > 0')} AS untimed
      FROM matched GROUP BY 1 ORDER BY count(*) FILTER (WHERE runs > 0) DESC, 1`,
  );
  const withheld = withheldOf([rows.filter((row) => PEOPLE.some((kind) => row[kind]))], (some) =>
    PEOPLE.some((kind) =>
      areFew(
        reader.minimum,
        some.map((row) => ({ memberIds: row[kind] ?? [] })),
      ),
    ),
  );
  return new Map(rows.map((row) => [row.key, withheld.has(row) ? null : new AgentTime(row)]));
}

export async function agentTime(reader: Reader, filter: SpendFilter): Promise<AgentTime | null> {
  const [all = new AgentTime()] = (await agentTimeBy(reader, filter)).values();
  return all;
}
