import gte from 'semver/functions/gte.js';
import { claudeCodeCategory } from '../agents/claude-code-sources';
import { keyValues, nanosAt, type PlainAttributes } from '../otlp/write-json';
import type { Outcome } from '../records';
import type { SampleEvent, SampleSession } from './session';

const AGENT_ID_SINCE = '2.1.316';
const PLAN_SINCE = '2.1.321';
const DELTA = 1;

/** The sessions' events as an OTLP/JSON export, less what each client's version would not have sent. */
export function sampleLogs(sessions: SampleSession[]): object {
  return {
    resourceLogs: sessions.map((session) => {
      const namesAgents = gte(session.clientVersion, AGENT_ID_SINCE);
      const logRecords = session.events.flatMap((event, sequence) =>
        event.lost
          ? []
          : {
              timeUnixNano: nanosAt(event.atMs),
              attributes: keyValues({
                'event.sequence': sequence,
                agent_id: namesAgents ? event.agent?.id : undefined,
                ...attributesOf(event, `req_${session.id}_${sequence}`),
              }),
            },
      );
      return { resource: resourceOf(session), scopeLogs: [{ logRecords }] };
    }),
  };
}

/** Their metrics, as one point for each session and series. */
export function sampleMetrics(sessions: SampleSession[]): object {
  return {
    resourceMetrics: sessions.flatMap((session) => {
      const { id, events, outcomes } = session;
      if (!outcomes) return [];
      const metrics = Object.entries({ ...costPoints(events), ...outcomePoints(outcomes) }).flatMap(
        ([name, points]) => {
          // A client sends no point for what didn't happen.
          const dataPoints = points
            .filter(([value]) => value > 0)
            .map(([asDouble, attributes]) => ({
              startTimeUnixNano: nanosAt(events[0]?.atMs ?? 0),
              timeUnixNano: nanosAt(events.at(-1)?.atMs ?? 0),
              asDouble,
              attributes: keyValues({ 'session.id': id, ...attributes }),
            }));
          const sum = { dataPoints, aggregationTemporality: DELTA, isMonotonic: true };
          return dataPoints.length > 0 ? { name, sum } : [];
        },
      );
      return { resource: resourceOf(session), scopeMetrics: [{ metrics }] };
    }),
  };
}

/** By metric. */
type Points = Record<string, [value: number, attributes?: PlainAttributes][]>;

function costPoints(events: SampleEvent[]): Points {
  const costs = new Map<string, number>();
  for (const event of events) {
    if (event.kind !== 'request') continue;
    const category = claudeCodeCategory(event.source);
    const source = category === 'MAIN' ? 'main' : category === 'SUBAGENT' ? 'subagent' : 'auxiliary';
    costs.set(source, (costs.get(source) ?? 0) + event.costUsd);
  }
  return { 'claude_code.cost.usage': [...costs].map(([source, usd]) => [usd, { query_source: source }]) };
}

function outcomePoints(outcomes: Record<Outcome, number>): Points {
  return {
    'claude_code.commit.count': [[outcomes.commits]],
    'claude_code.pull_request.count': [[outcomes.pullRequests]],
    'claude_code.lines_of_code.count': [
      [outcomes.linesAdded, { type: 'added' }],
      [outcomes.linesRemoved, { type: 'removed' }],
    ],
    'claude_code.code_edit_tool.decision': [
      [outcomes.editsAccepted, { decision: 'accept' }],
      [outcomes.editsRejected, { decision: 'reject' }],
    ],
    'claude_code.active_time.total': [[outcomes.activeMs / 1000, { type: 'cli' }]],
  };
}

/** A real client repeats these on every record. They are read from either place, and this is a third the size. */
function resourceOf(session: SampleSession): object {
  const namesPlan = gte(session.clientVersion, PLAN_SINCE);
  return {
    attributes: keyValues({
      'service.name': 'claude-code',
      'service.version': session.clientVersion,
      'session.id': session.id,
      'user.id': session.installationId,
      // With an API key a client knows no email, so the name comes from our settings.
      [session.plan ? 'user.email' : 'enduser.id']: session.email,
      'team.id': session.team,
      effort: session.effort,
      ...session.tags,
      'anthropic.provider': namesPlan ? session.provider : undefined,
      'anthropic.plan': namesPlan ? session.plan : undefined,
      'vcs.owner.name': session.repository[0],
      'vcs.repository.name': session.repository[1],
    }),
  };
}

function attributesOf(event: SampleEvent, requestId: string): PlainAttributes {
  if (event.kind === 'agentRun') {
    return {
      'event.name': 'subagent_completed',
      agent_type: event.agent?.type,
      is_async: event.background,
      duration_ms: event.durationMs,
    };
  }
  return {
    'event.name': 'api_request',
    request_id: requestId,
    model: event.model,
    query_source: event.source,
    'agent.name': event.source.startsWith('agent:') ? event.agent?.type : undefined,
    'skill.name': event.skill,
    speed: event.fast ? 'fast' : undefined,
    input_tokens: event.inputTokens,
    output_tokens: event.outputTokens,
    cache_read_tokens: event.cacheReadTokens,
    cache_creation_tokens: event.cacheWriteTokens,
    cost_usd: event.costUsd,
    duration_ms: event.durationMs,
  };
}
