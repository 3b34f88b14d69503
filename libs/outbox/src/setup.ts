import type { Reader } from '@tokentab/orgs';
import type { Rows, Tenant, Vault } from '@tokentab/platform';

/** What the operator has set for delivery, and where the messages come from. */
export interface OutboxSetup {
  vault: Vault;
  outboundHosts: string[];
  slackApiUrl: string;
  publicUrl(): string;
  waits: DeliveryWaits;
  messages: MessageSource;
}

export interface DeliveryWaits {
  /** Between two messages to one destination. */
  paceMs: number;
  /** After a first failure. It doubles with each further one. */
  backoffMs: number;
  maxBackoffMs: number;
  /** For all the calls that one message takes. */
  postTimeoutMs: number;
}

export const DELIVERY_WAITS: DeliveryWaits = {
  // Slack takes about one message a second in a channel.
  paceMs: 1000,
  backoffMs: 1000,
  maxBackoffMs: 300_000,
  postTimeoutMs: 10_000,
};

/** The outbox stores only a message's id. Whoever queued it is asked for the rest, just before each try. */
export interface MessageSource {
  /** Withdraws the delivery if its message is no longer true. */
  withdrawIfStale(tenant: Tenant, delivery: Rows.Delivery): Promise<void>;
  /** The message as this reader may see it. Undefined where they may not know of it. */
  read(reader: Reader, messageId: number, maxLines: number): Promise<Message | undefined>;
  isTest(tenant: Tenant, messageId: number): Promise<boolean>;
}

/** A text, and what it is about. */
export interface LabelledText {
  label: string;
  text: string;
}

/** All of it is plain text that a user may have typed. Markup and escaping are the transport's job. */
export interface Message {
  title: string;
  lines: LabelledText[];
  /** Left out for length. */
  moreLines: number;
  /** Left out for privacy. */
  withheldLines: number;
  facts: LabelledText[];
  contributors: LabelledText[];
  /** One thing to do. */
  action: string;
  /** The dashboard's page. */
  path: string;
  /** The same for a program, in the form that Standard Webhooks recommends. */
  event: { type: string; timestamp: string; data: object };
}
