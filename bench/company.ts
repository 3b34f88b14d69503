import { setTimeout as sleep } from 'node:timers/promises';
import { addDays, dayFromDate } from '@tokentab/platform';
import { type Client, StandInSlack, toProtobuf } from '@tokentab/testing';
import { developersAt, FIRST_RATE, reportRun, STEP } from './capacity';
import { alertSeconds, watched } from './crossings';
import { EXPORT_INTERVAL_MS, Fleet } from './fleet';
import type { Post } from './load';
import { median, metered, peakMegabytes } from './measure';
import { figure, verdict } from './report';
import { Stage } from './stage';
import { type Run, runAt, type Service, warmUp } from './steady';

const SECONDS = 120;
const KEYS = 1000;
const DASHBOARDS = 10;
/** As often as a page that nobody touches. */
const REFRESH_MS = 30_000;
/** A client sends its metrics once a minute. */
const LOGS_PER_METRIC = 60_000 / EXPORT_INTERVAL_MS;

const OVERVIEW = [
  'total { cost tokenBilledCost subscriptionValue overhead { cost } narration { cost ofCost } }',
  'trend { spend { cost } } splitTrend(by: CATEGORY, top: 10) { series { points { spend { cost } } } }',
  ...['TEAM', 'MEMBER', 'MODEL'].map(
    (by) => `breakdown(by: ${by}, top: 10) { rows { label spend { cost } } }`,
  ),
];

interface Outcome {
  run: Run;
  alerts: number[];
  refreshesMs: number[];
  peak: number;
}

/** One organisation on an ordinary day. Each rate has a database of its own, and the rate rises until it doesn't hold. */
export async function benchCompany(): Promise<void> {
  let best: Outcome | undefined;
  for (let perSecond = FIRST_RATE, holds = true; holds; perSecond += STEP) {
    await Stage.use(async (stage) => {
      const outcome = await workingDay(stage, perSecond);
      const { onTime, lagSeconds } = outcome.run;
      const { alerts, refreshesMs, peak } = outcome;
      console.log(
        `    alerts in ${median(alerts).toFixed(1)} s and ${Math.max(...alerts).toFixed(1)} at worst, an overview in ${median(refreshesMs).toFixed(0)} ms, and ${peak.toFixed(0)} MB`,
      );
      holds = onTime && lagSeconds.worst < 10 && Math.max(...alerts) <= 15;
      if (holds) best = outcome;
    });
  }
  if (!best) throw new Error(`Not even ${FIRST_RATE} exports a second held.`);
  reportRun(best.run);
  figure(
    '  from',
    developersAt((best.run.perSecond * LOGS_PER_METRIC) / (LOGS_PER_METRIC + 1)),
    'developers, all at work',
  );
  verdict("the service's peak memory", best.peak, 'MB', { atMost: 400 });
}

async function workingDay(stage: Stage, logsPerSecond: number): Promise<Outcome> {
  const slack = await new StandInSlack().start();
  const service: Service = await stage.serve({ OUTBOUND_HOSTS: '127.0.0.1' });
  const each = await watched(await stage.org(service.url), slack);
  const keys: string[] = [];
  while (keys.length < KEYS) keys.push((await each.org.newKey('INGEST')).key);

  const developers = developersAt(logsPerSecond);
  const fleet = new Fleet(developers, Date.now());
  const posts = (seconds: number): Post[] =>
    Array.from({ length: seconds * logsPerSecond }, (_, index): Post[] => {
      const [developer, round] = [index % developers, Math.floor(index / developers)];
      const key = keys[developer % KEYS] as string;
      const log = { key, path: '/v1/logs', body: toProtobuf(fleet.nextExport()) };
      if ((developer + round) % LOGS_PER_METRIC !== 0) return [log];
      return [log, { key, path: '/v1/metrics', body: toProtobuf(fleet.lastMetrics()) }];
    }).flat();
  const perSecond = Math.round((logsPerSecond * (LOGS_PER_METRIC + 1)) / LOGS_PER_METRIC);
  await warmUp(stage, service, posts(EXPORT_INTERVAL_MS / 1000), perSecond);

  let alerts: number[] = [];
  const refreshesMs: number[] = [];
  const run = await runAt(stage, service, posts(SECONDS), perSecond, async (ended) => {
    const pages = Array.from({ length: DASHBOARDS }, (_, place) =>
      keepOpen(each.org, place, refreshesMs, ended),
    );
    [alerts] = await Promise.all([alertSeconds([each], ended), ...pages]);
  });
  slack.stop();
  return { run, alerts, refreshesMs, peak: peakMegabytes(service.pid) };
}

async function keepOpen(
  reader: Client,
  place: number,
  refreshesMs: number[],
  ended: AbortSignal,
): Promise<void> {
  const today = dayFromDate(new Date());
  const asked = [
    ...OVERVIEW.map(
      (selection) => `spend(filter: { from: "${addDays(today, -29)}", to: "${today}" }) { ${selection} }`,
    ),
    'budgets { status(top: 3) { overCount standings { spent limit } } }',
  ];
  const pause = (ms: number): Promise<unknown> =>
    sleep(ms, undefined, { signal: ended }).catch(() => undefined);
  for (await pause((place * REFRESH_MS) / DASHBOARDS); !ended.aborted; await pause(REFRESH_MS)) {
    const { ms } = await metered({ ms: () => performance.now() }, () =>
      Promise.all(asked.map((query) => reader.org(query))),
    );
    refreshesMs.push(ms);
  }
}
