import type { Rows } from '@tokentab/platform';
import type { Outcome } from './outcome';
import type { Message, OutboxSetup } from './setup';
import { SLACK_CHANNEL, SLACK_DIRECT_MESSAGE, SLACK_WEBHOOK } from './slack/transports';
import { SIGNED_WEBHOOK } from './webhook/transport';

/** What an admin gives to reach a destination. Each kind takes some of these. */
export interface Credentials {
  webhookUrl?: string;
  botToken?: string;
  channel?: string;
  /** Of a signed webhook. */
  url?: string;
}

/** One try of one message. */
export interface Envelope {
  /** The same at every try. */
  deliveryId: number;
  message: Message;
  secret: string;
  /** Of a signed webhook: its own, and during an overlap the one before. */
  signingSecrets: string[];
  channel: string | null;
  /** Of the member, for a direct message. */
  email: string | null;
  /** An earlier try was `invalid`, so this one takes the simplest form. */
  plain: boolean;
}

/** All that differs between kinds of destination. */
export interface Transport {
  /** It writes to each member concerned, and not once to all. */
  isDirect: boolean;
  /** How many of a message's lines it takes. */
  maxLines: number;
  /** What to store of credentials, which may be only the part that changes. No refusal quotes a secret. */
  checked(given: Credentials, setup: OutboxSetup): { secret?: string; channel?: string };
  /** The refusal of a new destination that has no secret. */
  needsSecret: string;
  /** Never throws, and ends within `waits.postTimeoutMs`. */
  send(envelope: Envelope, setup: OutboxSetup): Promise<Outcome>;
}

export const TRANSPORTS: Record<Rows.DestinationKind, Transport> = {
  WEBHOOK: SLACK_WEBHOOK,
  CHANNEL: SLACK_CHANNEL,
  DIRECT_MESSAGE: SLACK_DIRECT_MESSAGE,
  SIGNED_WEBHOOK,
};
