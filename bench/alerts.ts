import { setTimeout as sleep } from 'node:timers/promises';
import { checkAlerts } from '@tokentab/budgets';
import { registerRules, takeLedgerTurn } from '@tokentab/ledger';
import { createLog, systemClock } from '@tokentab/platform';
import { type Channel, holdsWithin, logs, type OrgClient, spending, StandInSlack } from '@tokentab/testing';
import { EXPORT_INTERVAL_MS, Fleet } from './fleet';
import { postAll } from './load';
import { median, metered } from './measure';
import { figure, verdict } from './report';
import { Stage } from './stage';

const MEMBERS = 5000;
const LIMIT = 1000;
const LOAD_SECONDS = 60;
const CROSSINGS = 20;

const spend = (dollars: number, member: number): object =>
  spending(
    dollars,
    { 'user.email': `dev-${member}@example.com`, 'session.id': `session-${member}` },
    Date.now(),
  );
const byMembers = (count: number): object =>
  logs(Array.from({ length: count }, (_, member) => spend(0.01, member)));

const budgetOnEach = (org: OrgClient, destinationIds: string[] = []): Promise<unknown> =>
  org.mutate('createBudget', {
    name: 'Each',
    measure: 'TOTAL_COST',
    scope: 'EACH_MEMBER',
    limit: String(LIMIT),
    thresholdPercents: [100],
    destinationIds,
  });

export async function benchAlerts(): Promise<void> {
  await Stage.use(timeToSlack);
  await Stage.use(costOfCheck);
}

/** Every member is at work, and now and then one passes their limit. */
async function timeToSlack(stage: Stage): Promise<void> {
  const slack = await new StandInSlack().start();
  const channel = slack.channel();
  const { url } = await stage.serve({ OUTBOUND_HOSTS: '127.0.0.1' });
  const org = await stage.org(url);
  await budgetOnEach(org, [
    (await org.mutate('createSlackDestination', { name: 'alerts', webhookUrl: channel.url })).id,
  ]);

  const perSecond = (MEMBERS * 1000) / EXPORT_INTERVAL_MS;
  const bodies = new Fleet(MEMBERS, Date.now()).bodies(perSecond * LOAD_SECONDS);
  const load = postAll(url, org.ingest.key, bodies, { connections: 128, perSecond });
  const delays: Promise<number>[] = [];
  await sleep(EXPORT_INTERVAL_MS);
  for (let member = 0; member < CROSSINGS; member++) {
    const sentAt = Date.now();
    await org.send(logs([spend(LIMIT, member)]));
    delays.push(arrival(channel, `dev-${member}@`).then((at) => (at - sentAt) / 1000));
    await sleep(2300);
  }
  const seconds = await Promise.all(delays);
  await load;
  slack.stop();

  console.log(
    `  ${MEMBERS} members at ${perSecond} exports a second; ${CROSSINGS} crossings in ${channel.messages.length} messages`,
  );
  figure('from the export to Slack, median', median(seconds), 's');
  verdict('  at worst', Math.max(...seconds), 's', { atMost: 15 });
}

async function arrival({ messages, acceptedAt }: Channel, mention: string): Promise<number> {
  const at = (): number | undefined => acceptedAt[messages.findIndex(({ text }) => text.includes(mention))];
  await holdsWithin(120_000, () => at() !== undefined);
  return at() ?? Infinity;
}

/** No worker runs, so that each check can be made and timed here. */
async function costOfCheck(stage: Stage): Promise<void> {
  const { url } = await stage.serve({ ROLES: 'api,ingest' });
  await stage.withDatabase(async (database) => {
    const log = createLog('warn');
    const setup = { log, clock: systemClock, retryMs: 1000, rulesVersion: await registerRules(database) };
    const checkAfter = async (org: OrgClient, spenders: number): Promise<number> => {
      await org.send(byMembers(spenders));
      while ((await takeLedgerTurn(database, Number(org.id), setup)).worked);
      await stage.query('UPDATE alert_rules SET rests_until = NULL');
      const check = (): Promise<unknown> =>
        checkAlerts({ database, clock: systemClock, log }, Number(org.id));
      return (await metered({ ms: () => performance.now() }, check)).ms;
    };
    const [small, large] = [await stage.org(url), await stage.org(url)];
    for (const [org, members] of [
      [small, MEMBERS / 100],
      [large, MEMBERS],
    ] as const) {
      await budgetOnEach(org);
      await checkAfter(org, members);
    }
    await stage.query('ANALYZE');

    const rounds = [];
    for (let round = 0; round < 21; round++)
      rounds.push({
        few: await checkAfter(small, 10),
        many: await checkAfter(large, 10),
        all: await checkAfter(large, MEMBERS),
      });
    const few = median(rounds.map(({ few }) => few));
    const many = median(rounds.map(({ many }) => many));
    figure('a check after 10 of 50 members spent', few, 'ms');
    figure('a check after 10 of 5,000 spent', many, 'ms');
    figure('a check after all 5,000 spent', median(rounds.map(({ all }) => all)), 'ms');
    verdict('100 times the members, with the same spenders', many / few, '×', { atMost: 1.5 });
  });
}
