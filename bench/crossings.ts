import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Channel,
  holdsWithin,
  logs,
  type OrgClient,
  spending,
  type StandInSlack,
} from '@tokentab/testing';

const LIMIT = 1000;
const EVERY_MS = 2300;

export const spend = (dollars: number, name: string): object =>
  spending(dollars, { 'user.email': `${name}@example.com`, 'session.id': `session-${name}` }, Date.now());

export const budgetOnEach = (org: OrgClient, destinationIds: string[] = []): Promise<unknown> =>
  org.mutate('createBudget', {
    name: 'Each',
    measure: 'TOTAL_COST',
    scope: 'EACH_MEMBER',
    limit: String(LIMIT),
    thresholdPercents: [80, 100],
    destinationIds,
  });

export interface Watched {
  org: OrgClient;
  channel: Channel;
  destinationIds: string[];
}

/** Gives the organisation a channel, and a budget on each member that posts there. */
export async function watched(org: OrgClient, slack: StandInSlack): Promise<Watched> {
  const channel = slack.channel();
  const { id } = await org.mutate('createSlackDestination', { name: 'alerts', webhookUrl: channel.url });
  await budgetOnEach(org, [id]);
  return { org, channel, destinationIds: [id] };
}

let crossings = 0;

/** Now and then someone in one of these passes their limit. Returns the seconds that each alert took. */
export async function alertSeconds(orgs: Watched[], ended: AbortSignal): Promise<number[]> {
  const delays: Promise<number>[] = [];
  for (await sleep(EVERY_MS); !ended.aborted; await sleep(EVERY_MS)) {
    const { org, channel } = orgs[(++crossings * 37) % orgs.length] as Watched;
    const [name, sentAt] = [`over-${crossings}`, Date.now()];
    await org.send(logs([spend(LIMIT, name)]));
    delays.push(arrival(channel, `${name}@`).then((at) => (at - sentAt) / 1000));
  }
  return Promise.all(delays);
}

async function arrival({ messages, acceptedAt }: Channel, mention: string): Promise<number> {
  const at = (): number | undefined => acceptedAt[messages.findIndex(({ text }) => text.includes(mention))];
  await holdsWithin(120_000, () => at() !== undefined, 200);
  return at() ?? Infinity;
}
