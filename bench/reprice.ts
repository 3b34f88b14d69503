import { checkRollups } from '@tokentab/ledger';
import { createLog, Database, migrate } from '@tokentab/platform';
import { parseUsd } from '@tokentab/pricing';
import { logs, type OrgClient, spending } from '@tokentab/testing';
import { fillInbox } from './fill-inbox';
import { metered, quantile, scaled, treeCpuMicros, until } from './measure';
import { figure, verdict } from './report';
import { Stage } from './stage';

const REQUESTS = scaled(1_000_000);
const DEVELOPERS = 500;
const MONTH = { from: '2026-11-01', to: '2026-11-30' };
const LIVE_DAY = { from: '2026-12-01', to: '2026-12-01' };

/** A month is ingested, and then halved by a discount, with a kill half-way and live exports all along. */
export function benchReprice(): Promise<void> {
  return Stage.use(async (stage) => {
    const database = new Database(stage.databaseUrl, await migrate(stage.databaseUrl), createLog('warn'));
    const api = await stage.serve({ ROLES: 'api,ingest' });
    const org = await stage.org(api.url, { defaultBillingMode: 'TOKEN' });
    const listCents = await fillInbox(database, org, {
      requests: REQUESTS,
      members: [1, DEVELOPERS],
      from: MONTH.from,
      days: 30,
      seed: 1,
    });

    let worker = await stage.serve({ ROLES: 'worker' });
    let endedMicros = 0;
    const meters = {
      node: () => endedMicros + treeCpuMicros(worker.pid),
      postgres: stage.postgresCpuMicros,
      ms: () => performance.now(),
    };
    const ingest = await metered(meters, () =>
      until(async () => (await org.org('pendingBatches')).pendingBatches === 0),
    );

    const delaysMs: number[] = [];
    const liveUntil = async (share: number): Promise<void> => {
      for (let done = 0; done < share; done = await progress(org))
        delaysMs.push(await liveDelayMs(org, delaysMs.length + 1));
    };
    let killedAt = 0;
    const reprice = await metered(meters, async () => {
      await org.mutate('setDiscount', { percent: 50, ...MONTH });
      await liveUntil(0.4);
      const usedMicros = treeCpuMicros(worker.pid);
      process.kill(worker.pid, 'SIGKILL');
      killedAt = await progress(org);
      worker = await stage.serve({ ROLES: 'worker' });
      // The new worker's start is no part of repricing.
      endedMicros = usedMicros - treeCpuMicros(worker.pid);
      await liveUntil(1);
    });
    if (killedAt === 1) throw new Error('The repricing was over before the kill. Use more requests.');
    const wrong = await countWrongReports(database, org, listCents);
    await database.close();

    const cpu = ({ node, postgres }: typeof ingest): number => node + postgres;
    figure('requests repriced', REQUESTS, '');
    figure('ingesting them, from inbox to rollups', cpu(ingest) / REQUESTS, 'µs of CPU a request');
    figure('repricing them', cpu(reprice) / REQUESTS, 'µs of CPU a request');
    figure('  of which in Postgres', reprice.postgres / REQUESTS, 'µs of CPU a request');
    figure(
      `  on the clock, with a kill at ${Math.round(killedAt * 100)}% and a restart`,
      reprice.ms / 1000,
      's',
    );
    figure('  from a live export to the reports meanwhile, median', quantile(delaysMs, 0.5), 'ms');
    verdict('repricing against ingesting afresh', cpu(reprice) / cpu(ingest), '×', { atMost: 1.5 });
    verdict('wrong reports and rollup rows after the kill', wrong, '', { atMost: 0 });
  });
}

async function progress(org: OrgClient): Promise<number> {
  const [{ doneRequests, finishedAt }] = (await org.org('restatements { doneRequests finishedAt }'))
    .restatements;
  return finishedAt ? 1 : Math.min(Number(doneRequests) / REQUESTS, 0.99);
}

const spendIn = async (org: OrgClient, { from, to }: typeof MONTH, selection: string) =>
  (await org.org(`spend(filter: { from: "${from}", to: "${to}" }) { ${selection} }`)).spend;

async function liveDelayMs(org: OrgClient, count: number): Promise<number> {
  const sentAt = performance.now();
  await org.send(logs([spending(1, {}, `${LIVE_DAY.from}T12:00:00Z`)]));
  await until(
    async () => Number((await spendIn(org, LIVE_DAY, 'total { requests }')).total.requests) === count,
    100,
  );
  return performance.now() - sentAt;
}

async function countWrongReports(database: Database, org: OrgClient, listCents: number): Promise<number> {
  const costs: string[] = [
    (await spendIn(org, MONTH, 'total { cost }')).total.cost,
    (await org.org('statement(month: "2026-11") { total { cash } }')).statement.total.cash,
  ];
  for (const by of ['MEMBER', 'MODEL', 'SUBAGENT_TYPE']) {
    costs.push(
      (await spendIn(org, MONTH, `breakdown(by: ${by}, top: 0) { other { cost } }`)).breakdown.other.cost,
    );
  }
  let wrong = costs.filter((cost) => parseUsd(cost) !== parseUsd((listCents / 200).toFixed(2))).length;
  for (let day: string | undefined = MONTH.from; day;) {
    const from: string = day;
    const check = await database.forOrg(Number(org.id), (tenant) => checkRollups(tenant, from), {
      snapshot: true,
    });
    wrong += check.mismatches.reduce((sum, { rows }) => sum + rows, 0);
    day = check.nextDay;
  }
  return wrong;
}
