import type { Rows } from '@tokentab/platform';
import type { DeliveryWaits } from './setup';

/** How one try went. */
export type Outcome =
  | { kind: 'delivered' }
  /** It will pass, however long it takes. */
  | { kind: 'retry'; cause: string; afterMs?: number }
  /** A refusal that we don't know. It may pass, but mustn't block the messages behind it for ever. */
  | { kind: 'unclear'; cause: string }
  /** Our own fault: the destination won't take this message as it is. */
  | { kind: 'invalid'; cause: string }
  /** This message can't go, though others can. */
  | { kind: 'undeliverable'; cause: string }
  /** The destination will never take a message. */
  | { kind: 'dead'; cause: string };

/** A delivery as it stood before the try. */
type Tried = Pick<Rows.Delivery, 'plain' | 'attempts'>;

/** About a quarter of an hour. */
const MAX_UNCLEAR_ATTEMPTS = 12;

const MAX_RETRY_AFTER_S = 3600;

/** For a failure of which only the status is known. */
export function outcomeOfStatus(response: Response, cause: string): Outcome {
  const { status } = response;
  return status < 500 && status !== 429 && status !== 408
    ? { kind: 'unclear', cause }
    : retryAfter(response, cause);
}

/** `Retry-After` is a number of seconds or a date. */
export function retryAfter({ headers }: Response, cause: string): Outcome {
  const asked = headers.get('retry-after') ?? '';
  const askedSeconds = Number.isNaN(Number(asked)) ? (Date.parse(asked) - Date.now()) / 1000 : Number(asked);
  const seconds = Math.min(askedSeconds, MAX_RETRY_AFTER_S);
  return { kind: 'retry', cause, afterMs: seconds > 0 ? Math.ceil(seconds) * 1000 : undefined };
}

const backsOff = ({ attempts }: Tried, { kind }: Outcome): boolean =>
  kind === 'retry' || (kind === 'unclear' && attempts + 1 < MAX_UNCLEAR_ATTEMPTS);

/** The columns of the delivery that change. */
export function deliveryAfter(tried: Tried, outcome: Outcome, now: Date): Partial<Rows.Delivery> {
  // It may have been withdrawn while the destination was taking it.
  if (outcome.kind === 'delivered') return { state: 'DELIVERED', deliveredAt: now, withdrawnReason: null };
  const lastError = outcome.cause;
  if (backsOff(tried, outcome)) return { lastError };
  if (outcome.kind === 'invalid' && !tried.plain) return { plain: true, lastError };
  return { state: 'FAILED', lastError };
}

/** How long the destination is left alone. */
export function waitMsAfter(tried: Tried, outcome: Outcome, waits: DeliveryWaits): number {
  if (outcome.kind === 'retry' && outcome.afterMs) return outcome.afterMs;
  if (!backsOff(tried, outcome)) return waits.paceMs;
  return Math.min(waits.backoffMs * 2 ** tried.attempts, waits.maxBackoffMs);
}
