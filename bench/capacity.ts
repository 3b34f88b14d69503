import { emailOf, StandInSlack } from '@tokentab/testing';
import { alertSeconds, type Watched, watched } from './crossings';
import { EXPORT_INTERVAL_MS, Fleet } from './fleet';
import { hookCall, type Post } from './load';
import { median, peakMegabytes } from './measure';
import { figure, verdict } from './report';
import { Stage } from './stage';
import { type Run, runAt, type Service, warmUp } from './steady';

export const STEP = 500;
export const FIRST_RATE = Number(process.env.BENCH_FIRST_RATE ?? 1000);
const SECONDS = 30;
const MAX_LAG_SECONDS = 3;
const ORGS = 500;
const SHARES = [0.1, 0.25, 0.5];

export const developersAt = (perSecond: number): number => (perSecond * EXPORT_INTERVAL_MS) / 1000;

export function reportRun({ perSecond, cpuMicros }: Run): void {
  figure('the highest steady rate', perSecond, 'exports a second');
  figure('  the service', cpuMicros.service, 'µs of CPU an export');
  figure('  Postgres', cpuMicros.postgres, 'µs of CPU an export');
  figure('  the senders', cpuMicros.senders, 'µs of CPU an export');
}

/** A developer's hooks ask about as often as their client exports. */
const exportAndHook = (key: string, body: Buffer, developer: number): Post => ({
  key,
  path: '/v1/logs',
  body,
  next: hookCall(key, emailOf(developer), `session-${developer}`),
});

/** One process with every role, Postgres and the senders, all on this machine. */
export async function benchCapacity(): Promise<void> {
  let alone = 0;
  await Stage.use(async (stage) => void (alone = await oneOrg(stage)));
  await Stage.use((stage) => manyOrgs(stage, alone));
}

async function oneOrg(stage: Stage): Promise<number> {
  console.log('  One organisation, with one key and no budgets:');
  const service = await stage.serve();
  let best: Run | undefined;
  for (let perSecond = FIRST_RATE; ; perSecond += STEP) {
    const { key } = (await stage.org(service.url)).ingest;
    const fleet = new Fleet(developersAt(perSecond));
    const posts = (count: number): Post[] =>
      fleet.bodies(count).map((body, index) => exportAndHook(key, body, index % developersAt(perSecond)));
    await warmUp(stage, service, posts(developersAt(perSecond)), perSecond);
    const run = await runAt(stage, service, posts(perSecond * SECONDS), perSecond);
    if (!run.onTime || run.lagSeconds.last > MAX_LAG_SECONDS) break;
    best = run;
  }
  if (!best) throw new Error(`Not even ${FIRST_RATE} exports a second held.`);
  reportRun(best);
  verdict("the service's peak memory, overload included", peakMegabytes(service.pid), 'MB', { atMost: 400 });
  return best.perSecond;
}

/** The same exports, at shares of one organisation's rate. */
async function manyOrgs(stage: Stage, alone: number): Promise<void> {
  console.log(`  ${ORGS} organisations, with three budgets each:`);
  const slack = await new StandInSlack().start();
  const service = await stage.serve({ OUTBOUND_HOSTS: '127.0.0.1' });
  const orgs: Watched[] = [];
  for (let index = 0; index < ORGS; index++) orgs.push(await tenant(stage, service, slack, index));

  let best: { run: Run; alerts: number[] } | undefined;
  for (const [seed, share] of SHARES.entries()) {
    const perSecond = Math.ceil(alone * share);
    const size = Math.ceil(developersAt(perSecond) / ORGS) * ORGS;
    const fleet = new Fleet(size, Date.now(), seed + 1);
    const posts = (count: number): Post[] =>
      fleet
        .bodies(count)
        .map((body, index) =>
          exportAndHook((orgs[index % ORGS] as Watched).org.ingest.key, body, index % size),
        );
    await warmUp(stage, service, posts(size), perSecond);
    let alerts: number[] = [];
    const run = await runAt(stage, service, posts(perSecond * SECONDS * 2), perSecond, async (ended) => {
      alerts = await alertSeconds(orgs, ended);
    });
    console.log(`    and its slowest alert took ${Math.max(...alerts).toFixed(1)} s`);
    if (!run.onTime || run.lagSeconds.worst >= 10 || Math.max(...alerts) > 15) break;
    best = { run, alerts };
  }
  slack.stop();
  if (best) {
    reportRun(best.run);
    figure('  reports behind, at worst', best.run.lagSeconds.worst, 's');
    figure('  an alert, median', median(best.alerts), 's');
    figure('  an alert, at worst', Math.max(...best.alerts), 's');
  }
  verdict("against one organisation's rate", (best?.run.perSecond ?? 0) / alone, '×', { atLeast: 0.1 });
  verdict("the service's peak memory", peakMegabytes(service.pid), 'MB', { atMost: 400 });
}

/** One in ten has a daily budget so small that the load takes it through its thresholds. */
async function tenant(stage: Stage, { url }: Service, slack: StandInSlack, index: number): Promise<Watched> {
  const each = await watched(await stage.org(url), slack);
  const { org, destinationIds } = each;
  const common = { thresholdPercents: [50, 80, 100], destinationIds };
  await org.mutate('createBudget', {
    name: 'All',
    measure: 'TOTAL_COST',
    limit: '20000',
    onLimit: 'STOP',
    ...common,
  });
  const limit = index % 10 === 0 ? '10' : '200';
  await org.mutate('createBudget', {
    name: 'Narration',
    measure: 'NARRATION_COST',
    period: 'DAY',
    limit,
    ...common,
  });
  return each;
}
