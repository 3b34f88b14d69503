import { type Outcome, outcomeOfStatus, retryAfter } from '../outcome';

// prettier-ignore
const CODES = {
  dead: [
    'channel_not_found', 'channel_is_archived', 'is_archived', 'not_in_channel', 'action_prohibited',
    'restricted_action', 'posting_to_general_channel_denied', 'no_service', 'no_service_id', 'no_active_hooks',
    'no_team', 'team_disabled', 'invalid_token', 'invalid_auth', 'not_authed', 'token_revoked', 'token_expired',
    'account_inactive', 'missing_scope', 'not_allowed_token_type', 'messages_tab_disabled',
    'restricted_action_read_only_channel', 'restricted_action_thread_only_channel', 'ekm_access_denied',
    'no_permission', 'team_access_not_granted',
  ],
  invalid: ['invalid_payload', 'invalid_blocks', 'invalid_blocks_format', 'msg_blocks_too_long'],
  undeliverable: ['users_not_found', 'user_not_found', 'user_disabled', 'cannot_dm_bot'],
  retry: ['ratelimited', 'rate_limited', 'internal_error', 'fatal_error', 'service_unavailable', 'request_timeout'],
};

/** Of an answer only Slack's code is kept, since any other text could quote the secret. */
export function outcomeOfFailure(response: Response, code: unknown): Outcome {
  const known = (Object.keys(CODES) as (keyof typeof CODES)[]).find((kind) =>
    CODES[kind].includes(code as string),
  );
  if (known && known !== 'retry') return { kind: known, cause: code as string };
  const cause = `HTTP ${response.status}${typeof code === 'string' && /^[a-z_]{1,60}$/.test(code) ? ` ${code}` : ''}`;
  return known ? retryAfter(response, cause) : outcomeOfStatus(response, cause);
}
