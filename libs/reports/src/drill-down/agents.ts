import type { Reader } from '@tokentab/orgs';
import { groupedBy, jsonRows, sql } from '@tokentab/platform';
import { z } from 'zod';
import { OF_AN_AGENT, runsIn } from '../agent-runs';
import type { SpendFilter } from '../filter';
import type { Spend } from '../spend';
import { spendBy } from '../spend-by';
import { type Page, pageOf, type PageRequest, placeAfter } from './page';
import { CONTEXT_TOKENS, requestSource } from './request-source';
import type { Session } from './sessions';

export type AgentKind = 'MAIN_THREAD' | 'SUBAGENT' | 'UNNAMED_SUBAGENTS';

export interface Run {
  startedAt: Date;
  endedAt: Date;
  background: boolean;
}

export interface Agent {
  kind: AgentKind;
  agentId: string | null;
  subagentType: string | null;
  runs: Run[];
  runSeconds: number | null;
  times: { firstAt: Date; lastAt: Date } | null;
  context: { first: number; peak: number; last: number; growth: number } | null;
  spend: Spend;
  ownCost: bigint;
  purgedRequests: bigint;
}

/** An agent's id, '' for all the subagents that have none, and null for the main thread. */
type AgentKey = string | null;
const AGENT_KEY = sql`CASE WHEN ${OF_AN_AGENT} THEN r.agent_id END`;

interface Activity {
  key: AgentKey;
  requests: number;
  firstAt: string;
  lastAt: string;
  types: string[] | null;
  first: number | null;
  peak: number;
  last: number;
}

interface ReportedRun {
  key: string;
  type: string | null;
  endedAt: string;
  durationMs: number;
  background: boolean;
}

/** The main thread, then the subagents in the order that they began. */
export async function agentsOf(
  reader: Reader,
  { id, filter }: Pick<Session, 'id' | 'filter'>,
): Promise<Agent[]> {
  const groups = await spendBy(reader, filter, [{ from: ['AGENT'], key: AGENT_KEY }]);
  const activities = new Map(
    (await loadActivities(reader, filter)).map((activity) => [activity.key, activity]),
  );
  const runs = groupedBy<ReportedRun, AgentKey>(await loadRuns(reader, filter, id), ({ key }) => key);
  // Beside named agents, a run without a name could be any one's.
  if (groups.some(({ keys }) => keys[0])) runs.delete('');
  return groups
    .map(({ keys, spend }) => {
      const key = keys[0] as AgentKey;
      return agentFrom(key, spend, activities.get(key), runs.get(key));
    })
    .sort((a, b) => (placeOf(a) < placeOf(b) ? -1 : 1));
}

export async function agentPage(
  reader: Reader,
  session: Pick<Session, 'id' | 'filter'>,
  page: PageRequest,
): Promise<Page<Agent>> {
  const after = placeAfter(page, z.tuple([z.literal('AGENT'), z.string()]));
  const rest = (await agentsOf(reader, session)).filter((agent) => !after || placeOf(agent) > after[1]);
  return pageOf(rest, page, (agent) => ['AGENT', placeOf(agent)]);
}

function placeOf({ kind, times, agentId }: Agent): string {
  return kind === 'MAIN_THREAD' ? '' : `${times?.firstAt.toISOString() ?? ''} ${agentId ?? ''}`;
}

function agentFrom(key: AgentKey, spend: Spend, activity?: Activity, runs: ReportedRun[] = []): Agent {
  const kind = key === null ? 'MAIN_THREAD' : key === '' ? 'UNNAMED_SUBAGENTS' : 'SUBAGENT';
  const types = new Set([...(activity?.types ?? []), ...runs.flatMap(({ type }) => type ?? [])]);
  const purgedRequests = spend.requests - BigInt(activity?.requests ?? 0);
  // What is left of a purged agent would pass for all of it.
  const whole = purgedRequests === 0n ? activity : undefined;
  return {
    kind,
    agentId: key || null,
    subagentType:
      kind === 'SUBAGENT' || (kind === 'UNNAMED_SUBAGENTS' && types.size === 1)
        ? ([...types][0] ?? null)
        : null,
    runs: runs.map(({ endedAt, durationMs, background }) => ({
      startedAt: new Date(Date.parse(endedAt) - durationMs),
      endedAt: new Date(endedAt),
      background,
    })),
    runSeconds: runs.length === 0 ? null : runs.reduce((ms, { durationMs }) => ms + durationMs, 0) / 1000,
    times: whole ? { firstAt: new Date(whole.firstAt), lastAt: new Date(whole.lastAt) } : null,
    // Unnamed agents' requests interleave, and are no one conversation.
    context: whole && kind !== 'UNNAMED_SUBAGENTS' ? contextOf(whole) : null,
    spend,
    ownCost: spend.cost - spend.narration.cost,
    purgedRequests,
  };
}

function contextOf({ first, peak, last }: Activity): Agent['context'] {
  return first === null ? null : { first, peak, last, growth: peak - first };
}

async function loadActivities(reader: Reader, filter: SpendFilter): Promise<Activity[]> {
  // A title or a web search has a prompt of its own, and a failed request may report none.
  const turns = sql`FILTER (WHERE r.category IN ('MAIN', 'SUBAGENT') AND ${CONTEXT_TOKENS} > 0)`;
  return jsonRows(
    reader.tx,
    sql`
      SELECT key, requests, "firstAt", "lastAt", types, peak, contexts[1] AS first, contexts[cardinality(contexts)] AS last FROM (
        SELECT ${AGENT_KEY} AS key, count(*) AS requests, min(r.at) AS "firstAt", max(r.at) AS "lastAt",
          array_agg(DISTINCT p.subagent_type) FILTER (WHERE p.subagent_type IS NOT NULL) AS types,
          array_agg(${CONTEXT_TOKENS} ORDER BY r.at, r.id) ${turns} AS contexts, max(${CONTEXT_TOKENS}) ${turns} AS peak
        ${await requestSource(reader, filter)} GROUP BY 1) agents`,
  );
}

async function loadRuns(reader: Reader, filter: SpendFilter, sessionId: number): Promise<ReportedRun[]> {
  return jsonRows(
    reader.tx,
    sql`
      SELECT agent_id AS key, subagent_type AS type, ended_at AS "endedAt", duration_ms AS "durationMs", background
      FROM (${await runsIn(reader, filter, sql`${sessionId}::int`)}) runs ORDER BY ended_at`,
  );
}
