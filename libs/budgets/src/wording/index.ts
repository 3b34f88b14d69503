import { type Payload, payloadSchema } from '../payload/payload';
import { THE_ORG } from '../subjects';
import { wordForecast, wordThreshold } from './budgets';
import { wordDigest } from './digest';
import type { Notice } from './notice';
import {
  wordNewSource,
  wordQuota,
  wordRunaway,
  wordSeat,
  wordShare,
  wordSilence,
  wordUnpriced,
} from './rules';

/** A message or a part has one of the two. The first release stored words, and those stay as they are. */
export interface Stored {
  payload: unknown;
  notice: Notice | null;
}

const TEST: Notice = {
  title: 'A test from Tokentab',
  lines: [{ subject: THE_ORG, text: 'alerts can arrive here' }],
  facts: [],
  contributors: [],
  action: 'There is nothing to do.',
  page: '/budgets/alerts',
};

/** Throws on a payload of a later version, whose delivery then waits for a worker that knows it. */
export function noticeOf(stored: Stored): Notice {
  if (stored.notice) return stored.notice;
  const payload = payloadSchema.parse(stored.payload);
  return payload.kind === 'TEST' ? TEST : { ...word(payload), moreLines: payload.moreLines };
}

function word(payload: Exclude<Payload, { kind: 'TEST' }>): Notice {
  switch (payload.kind) {
    case 'BUDGET_THRESHOLD':
      return wordThreshold(payload);
    case 'BUDGET_FORECAST':
      return wordForecast(payload);
    case 'NARRATION_SHARE':
    case 'OVERHEAD_SHARE':
      return wordShare(payload);
    case 'RUNAWAY_SESSION':
    case 'RUNAWAY_MEMBER':
      return wordRunaway(payload);
    case 'SEAT_BILLED_BY_TOKEN':
      return wordSeat(payload);
    case 'QUOTA':
      return wordQuota(payload);
    case 'TELEMETRY_STOPPED':
      return wordSilence(payload);
    case 'WEEKLY_DIGEST':
      return wordDigest(payload);
    case 'UNPRICED_MODEL':
      return wordUnpriced(payload);
    case 'NEW_SOURCE':
      return wordNewSource(payload);
  }
}
