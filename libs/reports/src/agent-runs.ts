import { NONE, orgOf, type Reader } from '@tokentab/orgs';
import { momentsOf, raw, sql, type Sql, someOrg } from '@tokentab/platform';
import { isAmong, namesSessions, type SpendFilter } from './filter';

/** Over `r`: the requests of subagents, and about them. Clients before 2.1.316 name no agent. */
export const OF_AN_AGENT = raw(`(r.agent_id <> '' OR r.category IN ('SUBAGENT', 'NARRATION'))`);

/**
 * A query for the runs that overlap the range, each with `in_range_ms`. A run names no member, so
 * `visibleSessions` must come from spend that the reader may see.
 */
export async function runsIn(reader: Reader, filter: SpendFilter, visibleSessions: Sql): Promise<Sql> {
  const { since, before } = momentsOf(filter, (await orgOf(reader)).timeZone);
  const startedAt = raw(`(ended_at - duration_ms * interval '1 millisecond')`);
  const ofType = filter.subagentTypes
    ? sql`(agent_id <> '' OR ${isAmong(raw('subagent_type'), filter.subagentTypes)})`
    : sql`true`;
  return sql`
    SELECT session_id, agent_id, subagent_type, background, ended_at, duration_ms,
      (extract(epoch FROM least(ended_at, ${before}::timestamptz) - greatest(${startedAt}, ${since}::timestamptz)) * 1000)::bigint AS in_range_ms
    FROM agent_runs
    WHERE org_id = ${namesSessions(filter) ? someOrg(reader) : reader.orgId} AND session_id <> ${NONE} AND session_id IN (${visibleSessions})
      AND ended_at >= ${since} AND ${startedAt} < ${before} AND ${ofType}`;
}
