import { ADAPTERS } from './agents';
import { CLAUDE_CODE } from './agents/claude-code';
import type { Category } from './categories';
import type { Profile } from './records';
import { isImported } from './transcripts/names';

export type BillingEvidence =
  | { mode: 'TOKEN'; rule: 'PROVIDER' | 'USAGE_BASED_SEAT' | 'FAST_MODE' | 'API_KEY' }
  | { mode: 'SUBSCRIPTION'; rule: 'REPORTED_PLAN' | 'REPORTED_SEAT' | 'CHATGPT_SIGN_IN' | 'GOOGLE_SIGN_IN' };

/** Codex's `auth_mode` and Gemini CLI's `auth_type`, in lower case. */
const AUTH_MODES = new Map<string | undefined, BillingEvidence>([
  ['chatgpt', { mode: 'SUBSCRIPTION', rule: 'CHATGPT_SIGN_IN' }],
  ['apikey', { mode: 'TOKEN', rule: 'API_KEY' }],
  ['oauth-personal', { mode: 'SUBSCRIPTION', rule: 'GOOGLE_SIGN_IN' }],
  ['gemini-api-key', { mode: 'TOKEN', rule: 'API_KEY' }],
  ['vertex-ai', { mode: 'TOKEN', rule: 'PROVIDER' }],
]);

export function categoryOf({ codingAgent, source }: Pick<Profile, 'codingAgent' | 'source'>): Category {
  if (source === undefined) return 'UNATTRIBUTED';
  return ADAPTERS.find(({ id }) => id === codingAgent)?.categoryOf(source) ?? 'OTHER';
}

/** Shares are taken over the requests that could have been narration and would have said so. */
export function countsInShares(profile: Profile): boolean {
  return profile.codingAgent === CLAUDE_CODE && profile.source !== undefined && !isImported(profile);
}

export function isFastMode({ speed }: Profile): boolean {
  return speed === 'fast';
}

/** What the request itself proves about how it was paid. A missing plan proves nothing. */
export function billingEvidenceOf(profile: Profile): BillingEvidence | undefined {
  const { provider, plan, seatType, authMode } = profile;
  if (provider !== undefined && provider !== 'firstParty') return { mode: 'TOKEN', rule: 'PROVIDER' };
  if (seatType === 'usage_based') return { mode: 'TOKEN', rule: 'USAGE_BASED_SEAT' };
  if (isFastMode(profile)) return { mode: 'TOKEN', rule: 'FAST_MODE' };
  if (plan === 'pro' || plan === 'max' || plan === 'team')
    return { mode: 'SUBSCRIPTION', rule: 'REPORTED_PLAN' };
  if (seatType === 'standard' || seatType === 'premium')
    return { mode: 'SUBSCRIPTION', rule: 'REPORTED_SEAT' };
  return AUTH_MODES.get(authMode?.toLowerCase());
}
