import { checkAlerts } from '@tokentab/budgets';
import { registerRules, takeLedgerTurn } from '@tokentab/ledger';
import { createLog, systemClock } from '@tokentab/platform';
import { logs, type OrgClient, StandInSlack } from '@tokentab/testing';
import { alertSeconds, budgetOnEach, spend, watched } from './crossings';
import { EXPORT_INTERVAL_MS, Fleet } from './fleet';
import { postAll } from './load';
import { median, metered, race } from './measure';
import { figure, verdict } from './report';
import { Stage } from './stage';

const MEMBERS = 5000;
const LOAD_SECONDS = 60;

const byMembers = (count: number): object =>
  logs(Array.from({ length: count }, (_, member) => spend(0.01, `dev-${member}`)));

export async function benchAlerts(): Promise<void> {
  await Stage.use(timeToSlack);
  await Stage.use(costOfCheck);
}

/** Every member is at work, and now and then one passes their limit. */
async function timeToSlack(stage: Stage): Promise<void> {
  const slack = await new StandInSlack().start();
  const { url } = await stage.serve({ OUTBOUND_HOSTS: '127.0.0.1' });
  const each = await watched(await stage.org(url), slack);
  const { org, channel } = each;

  const perSecond = (MEMBERS * 1000) / EXPORT_INTERVAL_MS;
  const bodies = new Fleet(MEMBERS, Date.now()).bodies(perSecond * LOAD_SECONDS);
  const load = postAll(url, org.ingest.key, bodies, { connections: 128, perSecond });
  const seconds = await alertSeconds([each], AbortSignal.timeout(LOAD_SECONDS * 1000));
  await load;
  slack.stop();

  console.log(
    `  ${MEMBERS} members at ${perSecond} exports a second; ${seconds.length} crossings in ${channel.messages.length} messages`,
  );
  figure('from the export to Slack, median', median(seconds), 's');
  verdict('  at worst', Math.max(...seconds), 's', { atMost: 15 });
}

async function withBudgets(org: OrgClient, count: number): Promise<OrgClient> {
  for (let number = 1; number <= count; number++)
    await org.mutate('createBudget', {
      name: `Budget ${number}`,
      measure: 'TOTAL_COST',
      limit: String(100 * number),
    });
  return org;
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
      await stage.query('UPDATE alert_rules SET rests_until = NULL, quiet_below_nanos = NULL');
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
    const [three, twoHundred] = [
      await withBudgets(await stage.org(url), 3),
      await withBudgets(await stage.org(url), 200),
    ];
    const exportTo = (org: OrgClient) => async (): Promise<void> => {
      await org.send(byMembers(1));
      await takeLedgerTurn(database, Number(org.id), setup);
      while ((await checkAlerts({ database, clock: systemClock, log }, Number(org.id))) === 0);
    };
    const ms = await race({ three: exportTo(three), twoHundred: exportTo(twoHundred) }, 21);
    figure('an export, its turn and its check under 3 budgets', ms.three, 'ms');
    verdict('  and under 200', ms.twoHundred / ms.three, '×', { atMost: 2 });
    verdict('100 times the members, with the same spenders', many / few, '×', { atMost: 1.5 });
  });
}
