import { NO_VALUE } from '@tokentab/dimensions';
import { RejectedRecord } from '../errors';
import type { LogEvent } from '../otlp/items';
import type { AgentRunRecord, CostPointRecord, RequestRecord, Sender } from '../records';
import { IMPORT_EVENTS } from '../transcripts/names';
import type { AgentAdapter } from './adapter';
import { claudeCodeCategory } from './claude-code-sources';
import { ATTRIBUTES, claudeSender, type Name, repositoryOf, sessionOf } from './claude-code-attributes';
import { CLAUDE_CODE_SUMS } from './claude-code-metrics';
import { costCenterOf, modelOf, teamOf } from './common';
import { moneyNanos, text, tokenCount, wholeNumber } from './values';

export const CLAUDE_CODE = 'claude-code';

/** What remedies tell people to change. */
export const EVENTS_SETTING = 'OTEL_LOGS_EXPORTER=otlp';
export const SESSION_ID_SETTING = 'OTEL_METRICS_INCLUDE_SESSION_ID=false';
export const REPOSITORY_SETTING = 'OTEL_METRICS_INCLUDE_REPOSITORY=1';
export const SOURCE_SINCE_VERSION = '2.1.116';

/** A personal plan is an organisation of one, so only as much of its id is kept as tells accounts apart. */
export const accountKey = (organizationId: string): string =>
  organizationId.slice(0, 8).toLowerCase().toWellFormed();

export const claudeCode: AgentAdapter<Name> = {
  id: CLAUDE_CODE,
  attributes: ATTRIBUTES,
  // The attribute has the bare name. The body has the prefix, and some relays add it to the attribute.
  events: {
    api_request: readRequest,
    'claude_code.api_request': readRequest,
    subagent_completed: readAgentRun,
    'claude_code.subagent_completed': readAgentRun,
    [IMPORT_EVENTS.request]: readImportedRequest,
    [IMPORT_EVENTS.total]: readImportedTotal,
  },
  sums: CLAUDE_CODE_SUMS,
  sequence: { numberOf: sequenceOf, sessionOf, senderOf: claudeSender },
  categoryOf: claudeCodeCategory,
};

function readRequest(event: LogEvent<Name>, atMicros: () => number): RequestRecord {
  const written5m = tokenCount(event, 'cache_creation_5m_tokens');
  const written1h = tokenCount(event, 'cache_creation_1h_tokens');
  const sender = claudeSender(event);
  return {
    type: 'request',
    atMicros: atMicros(),
    sender,
    profile: {
      codingAgent: CLAUDE_CODE,
      model: modelOf(event),
      clientVersion: text(event, 'app.version') ?? text(event, 'service.version'),
      plan: text(event, 'anthropic.plan'),
      seatType: text(event, 'anthropic.seat_type'),
      account: accountOf(event, sender),
      speed: text(event, 'speed'),
      status: text(event, 'request_status'),
      cacheOutcome: text(event, 'cache_outcome'),
      cacheMissCause: text(event, 'cache_miss_cause'),
      repository: repositoryOf(event),
      team: teamOf(event),
      costCenter: costCenterOf(event),
    },
    requestId: text(event, 'request_id'),
    sessionId: sessionOf(event),
    sequence: sequenceOf(event),
    agentId: text(event, 'agent_id'),
    inputTokens: tokenCount(event, 'input_tokens'),
    outputTokens: tokenCount(event, 'output_tokens'),
    cacheReadTokens: tokenCount(event, 'cache_read_tokens'),
    cacheWriteTokens: tokenCount(event, 'cache_creation_tokens'),
    // Both parts can be 0 while the total is not, which is no split at all.
    reported1hTokens: written5m + written1h > 0 ? written1h : undefined,
    reportedNanos: moneyNanos(event, 'cost_usd') ?? moneyNanos(event, 'cost_usd_micros', 1e6),
    durationMs: wholeNumber(event, 'duration_ms'),
  };
}

/** A transcript doesn't say whether anyone was signed in. */
function readImportedRequest(event: LogEvent<Name>, atMicros: () => number): RequestRecord {
  const request = readRequest(event, atMicros);
  request.profile.account = undefined;
  return request;
}

function accountOf(event: LogEvent<Name>, { email, accountId }: Sender): string | undefined {
  const id = text(event, 'organization.id');
  return id === undefined ? ((email ?? accountId) ? undefined : NO_VALUE) : accountKey(id);
}

function readAgentRun(event: LogEvent<Name>, atMicros: () => number): AgentRunRecord | undefined {
  const sessionId = sessionOf(event);
  const durationMs = wholeNumber(event, 'duration_ms');
  if (sessionId === undefined || durationMs === undefined) return undefined;
  return {
    type: 'agentRun',
    atMicros: atMicros(),
    sessionId,
    sequence: sequenceOf(event),
    agentId: text(event, 'agent_id'),
    subagentType: text(event, 'agent_type'),
    background: text(event, 'is_async') === 'true',
    durationMs,
  };
}

function readImportedTotal(event: LogEvent<Name>, atMicros: () => number): CostPointRecord {
  const [sessionId, costNanos] = [sessionOf(event), moneyNanos(event, 'cost_usd')];
  if (sessionId === undefined || costNanos === undefined)
    throw new RejectedRecord("A session's total lacks its session or its cost.");
  return {
    type: 'costPoint',
    imported: true,
    atMicros: atMicros(),
    startMicros: 0,
    sender: claudeSender(event),
    sessionId,
    series: 'transcript',
    cumulative: true,
    auxiliary: false,
    costNanos,
  };
}

function sequenceOf(event: LogEvent<Name>): number | undefined {
  return wholeNumber(event, 'event.sequence');
}
