import { createHash } from 'node:crypto';
import { Refusal } from '@tokentab/platform';
import { Webhook } from 'standardwebhooks';
import { allowedUrl, outboundPost } from '../outbound';
import { type Outcome, outcomeOfStatus } from '../outcome';
import type { OutboxSetup } from '../setup';
import type { Envelope, Transport } from '../transport';

/** Posts JSON, signed as https://www.standardwebhooks.com prescribes. */
export const SIGNED_WEBHOOK: Transport = {
  isDirect: false,
  // A program reads all that is stored.
  maxLines: Infinity,
  needsSecret: 'A signed webhook needs a url.',
  checked({ url, webhookUrl, botToken, channel }, { outboundHosts }) {
    if ((webhookUrl ?? botToken ?? channel) !== undefined)
      throw new Refusal('BAD_USER_INPUT', 'This is a signed webhook. Use updateWebhookDestination.');
    return { secret: url === undefined ? undefined : allowedUrl(url, outboundHosts, 'url').href };
  },
  send: postSigned,
};

async function postSigned(
  { deliveryId, message, secret: url, signingSecrets }: Envelope,
  setup: OutboxSetup,
): Promise<Outcome> {
  const { event, path } = message;
  const body = JSON.stringify({ ...event, data: { ...event.data, url: setup.publicUrl() + path } });
  // A delivery's number comes again in another installation, or after a restore, and a receiver would drop it as seen.
  const id = `msg_${createHash('sha256').update(`${deliveryId} ${event.timestamp}`).digest('hex').slice(0, 32)}`;
  const now = new Date();
  try {
    const headers = {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': signingSecrets.map((each) => new Webhook(each).sign(id, now, body)).join(' '),
    };
    const response = await outboundPost(setup)(url, headers, body);
    // The status says it all, and a body could be endless or quote the address.
    await response.body?.cancel().catch(() => undefined);
    return outcomeOfAnswer(response);
  } catch (error) {
    // A network error's own message can quote the address.
    const cause = error instanceof Refusal ? error.message : 'The receiver did not answer.';
    return { kind: 'retry', cause };
  }
}

export function outcomeOfAnswer(response: Response): Outcome {
  if (response.ok) return { kind: 'delivered' };
  const cause = `HTTP ${response.status}`;
  return response.status === 410 ? { kind: 'dead', cause } : outcomeOfStatus(response, cause);
}
