import { event, NOON, request } from '@tokentab/testing';

/** On Opus 5.5, reading 100,000 tokens from the cache costs $0.02. */
export const fork = (attributes = {}, at = NOON) =>
  request({ query_source: 'agent_summary', cache_read_tokens: 100_000, ...attributes }, at);

/** Writing them to it costs $0.50. */
export const missedFork = (attributes = {}, at = NOON) =>
  fork({ cache_read_tokens: 0, cache_creation_tokens: 100_000, ...attributes }, at);

/** 1,000 tokens on Opus 5.5 cost $0.004. */
export const note = (attributes = {}, at = NOON) =>
  request({ query_source: 'agent_summary', input_tokens: 1000, ...attributes }, at);

/** The attributes of a subagent's own request. */
export const agent = (id: string, type = 'Explore') => ({
  query_source: `agent:builtin:${type}`,
  agent_id: id,
  'agent.name': type,
});

export const ran = (minutes: number, attributes = {}, endedAt = NOON) =>
  event(
    'subagent_completed',
    { 'session.id': 'session-1', duration_ms: minutes * 60_000, is_async: true, ...attributes },
    endedAt,
  );

export const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));
