import type { LogEvent } from '../otlp/items';
import type { RequestRecord } from '../records';
import type { AgentAdapter } from './adapter';
import { COMMON_ATTRIBUTES, costCenterOf, modelOf, senderOf, teamOf } from './common';
import { text, tokenCount } from './values';

// prettier-ignore
const ATTRIBUTES = [
  ...COMMON_ATTRIBUTES,
  'event.kind', 'conversation.id', 'user.account_id', 'app.version', 'auth_mode', 'service_tier',
  'input_token_count', 'output_token_count', 'cached_token_count', 'cache_write_token_count',
] as const;
type Name = (typeof ATTRIBUTES)[number];

export const codex: AgentAdapter<Name> = {
  id: 'codex',
  attributes: ATTRIBUTES,
  events: { 'codex.sse_event': readResponse },
  // Codex names no source, so this is never asked.
  categoryOf: () => 'OTHER',
};

function readResponse(event: LogEvent<Name>, atMicros: () => number): RequestRecord | undefined {
  // Each response completes twice: once as a bare stream event, and once with its counts.
  const counted =
    event.get('input_token_count') !== undefined || event.get('output_token_count') !== undefined;
  if (!counted || event.get('event.kind') !== 'response.completed') return undefined;

  const cacheReadTokens = tokenCount(event, 'cached_token_count');
  const cacheWriteTokens = tokenCount(event, 'cache_write_token_count');
  return {
    type: 'request',
    atMicros: atMicros(),
    sender: senderOf(event, text(event, 'user.account_id')),
    profile: {
      codingAgent: codex.id,
      model: modelOf(event),
      clientVersion: text(event, 'app.version'),
      authMode: text(event, 'auth_mode'),
      serviceTier: text(event, 'service_tier'),
      team: teamOf(event),
      costCenter: costCenterOf(event),
    },
    sessionId: text(event, 'conversation.id'),
    // Codex's input is the whole prompt, and its output already holds the reasoning.
    inputTokens: Math.max(0, tokenCount(event, 'input_token_count') - cacheReadTokens - cacheWriteTokens),
    outputTokens: tokenCount(event, 'output_token_count'),
    cacheReadTokens,
    cacheWriteTokens,
  };
}
