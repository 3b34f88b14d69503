import { checkedName, Refusal, type Rows } from '@tokentab/platform';
import { allowedUrl } from '../outbound';
import type { OutboxSetup } from '../setup';
import type { Credentials, Transport } from '../transport';
import { postToSlack } from './post';

/** Slack would take more, but nobody reads it. */
const MAX_LINES = 20;

const BOT_TOKEN = /^xox[\w.-]{2,500}$/;

export const SLACK_WEBHOOK = slackTransport(
  ['webhookUrl'],
  'Give either a webhookUrl, or a botToken with a channel or directMessages.',
);
export const SLACK_CHANNEL = slackTransport(
  ['botToken', 'channel'],
  'A channel goes with a botToken. A webhook has its own.',
);
export const SLACK_DIRECT_MESSAGE: Transport = {
  ...slackTransport(['botToken'], 'Direct messages take a botToken, and no channel or webhookUrl.'),
  isDirect: true,
};

/** The API has one input for Slack's three kinds. */
export function slackKindOf(given: Credentials & { directMessages?: boolean }): Rows.DestinationKind {
  if (given.directMessages) return 'DIRECT_MESSAGE';
  return given.channel === undefined ? 'WEBHOOK' : 'CHANNEL';
}

function slackTransport(takes: (keyof Credentials)[], refusalOfOthers: string): Transport {
  const others = (['webhookUrl', 'botToken', 'channel'] as const).filter((field) => !takes.includes(field));
  return {
    isDirect: false,
    maxLines: MAX_LINES,
    needsSecret: 'A destination needs a webhookUrl, or a botToken with a channel or directMessages.',
    checked(given, setup) {
      if (given.url !== undefined)
        throw new Refusal('BAD_USER_INPUT', 'This is a Slack destination. Use updateSlackDestination.');
      if (others.some((field) => given[field] !== undefined))
        throw new Refusal('BAD_USER_INPUT', refusalOfOthers);
      return {
        secret: checkedSecret(given, setup),
        channel: given.channel === undefined ? undefined : checkedName(given.channel, 'channel'),
      };
    },
    send: postToSlack,
  };
}

function checkedSecret(
  { webhookUrl, botToken }: Credentials,
  { outboundHosts, slackApiUrl }: OutboxSetup,
): string | undefined {
  if (webhookUrl !== undefined) return allowedUrl(webhookUrl, outboundHosts, 'webhookUrl').href;
  if (botToken === undefined) return undefined;
  if (!BOT_TOKEN.test(botToken.trim()))
    throw new Refusal(
      'BAD_USER_INPUT',
      'The bot token must be a Slack token, which starts with xoxb-.',
      'botToken',
    );
  allowedUrl(slackApiUrl, outboundHosts);
  return botToken.trim();
}
