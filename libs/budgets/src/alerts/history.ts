import type { Reader } from '@tokentab/orgs';
import { type DeliveryHistory, deliveryHistory, type MessageSource } from '@tokentab/outbox';
import { eventOf } from '../published/event';
import { noticeWithFigures } from '../published/figures';
import { type AlertMessage, type MessageQuery, visibleMessages } from './messages';
import { originOf, withdrawIfStale } from './withdraw';

export const HISTORY_LINES = 100;

export interface PastMessage extends AlertMessage, DeliveryHistory {}

/** Newest first. */
export async function alertHistory(reader: Reader, query: MessageQuery): Promise<PastMessage[]> {
  const messages = await visibleMessages(reader, query, HISTORY_LINES);
  const historyOf = await deliveryHistory(
    reader,
    messages.map(({ id }) => id),
  );
  return messages.map((message) => ({ ...message, ...historyOf(message.id) }));
}

/** The same messages, as the outbox asks for them. */
export const ALERT_MESSAGES: MessageSource = {
  async withdrawIfStale(tenant, { messageId, memberId }) {
    await withdrawIfStale(tenant, await originOf(tenant, messageId), memberId ?? undefined);
  },
  async read(reader, id, maxLines) {
    const [message] = await visibleMessages(reader, { first: 1, id }, maxLines, noticeWithFigures);
    return message && { ...message, event: eventOf(message, reader.orgId) };
  },
  async isTest(tenant, messageId) {
    return (await originOf(tenant, messageId)).ruleId === null;
  },
};
