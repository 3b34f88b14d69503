import type { Attributes } from '../otlp/items';
import type { Sender } from '../records';
import { COMMON_ATTRIBUTES, senderOf } from './common';
import { text } from './values';

// What Claude Code's events and metrics have alike.

// prettier-ignore
export const ATTRIBUTES = [
  ...COMMON_ATTRIBUTES,
  'user.id', 'user.account_uuid', 'user.account_id', 'session.id', 'event.sequence', 'request_id',
  'service.version', 'app.version', 'query_source', 'speed', 'request_status', 'duration_ms',
  'anthropic.plan', 'anthropic.seat_type', 'organization.id',
  'input_tokens', 'output_tokens', 'cache_read_tokens', 'cache_creation_tokens',
  'cache_creation_5m_tokens', 'cache_creation_1h_tokens', 'cost_usd', 'cost_usd_micros',
  'cache_outcome', 'cache_miss_cause', 'agent_id', 'agent_type', 'is_async', 'vcs.owner.name', 'vcs.repository.name',
  'type', 'decision',
] as const;
export type Name = (typeof ATTRIBUTES)[number];

export function claudeSender(from: Attributes<Name>): Sender {
  // `user.id` is an installation, not a person.
  return senderOf(
    from,
    text(from, 'user.account_uuid') ?? text(from, 'user.account_id'),
    text(from, 'user.id'),
  );
}

export function sessionOf(from: Attributes<Name>): string | undefined {
  return text(from, 'session.id');
}

/** The repository's URL is left unread: a remote's address can hold a token. */
export function repositoryOf(from: Attributes<Name>): string | undefined {
  const name = text(from, 'vcs.repository.name');
  const owner = name && text(from, 'vcs.owner.name');
  return owner ? `${owner}/${name}` : name;
}
