import { setTimeout as sleep } from 'node:timers/promises';
import { countPendingWork } from '@tokentab/ledger';
import { createKey, type DemoOrg, noteDemoFilled, provideDemoOrg, revokeKey } from '@tokentab/orgs';
import { addDays, Clock, Database, type Day, dayFromDate, periodStartsIn } from '@tokentab/platform';
import { sampleLogs, sampleMetrics, type SampleSession } from '@tokentab/telemetry';
import type { RunningServer } from '../server';
import { DemoApi } from './api';
import { keepBooks, rosterCsv } from './books';
import { setBudgets } from './budgets';
import { DEMO_DAYS, TAGS, VISITOR, WORKLOAD } from './cast';
import { codexLogs } from './codex';
import { importOldSession, setUpFleet } from './fleet';
import { sendMishaps, voidLoadTest } from './mishaps';
import { sessionsOn } from './telemetry';

const SETTLE_POLL_MS = 200;
const SETTLE_LIMIT_MS = 10 * 60_000;
/** The first days come as a file, as a new organisation's history would. */
const UPLOADED_DAYS = 5;

/**
 * Fills the demo organisation through the server's own routes, and returns a link that signs in as its admin.
 * A later run deletes nothing: it adds the days since the last.
 */
export async function fillDemo({ url, app }: RunningServer): Promise<string> {
  const database = app.get(Database);
  const clock = app.get(Clock);
  const now = clock.now();
  const today = dayFromDate(now);
  const demo = await database.acrossOrgs((tx) => provideDemoOrg(tx, today));
  const [adminKey, ingestKey, ciKey] = await database.forOrg(
    demo.id,
    async (tenant) =>
      [
        await createKey(tenant, { name: 'Demo set-up', role: 'ADMIN' }),
        await createKey(tenant, { name: 'Demo laptops', role: 'INGEST' }),
        await createKey(tenant, {
          name: 'Demo pipeline',
          role: 'INGEST',
          workload: WORKLOAD,
          defaultBillingMode: 'TOKEN',
        }),
      ] as const,
  );
  const admin = new DemoApi(url, adminKey.secret);
  const clients = new DemoApi(url, ingestKey.secret);
  const ci = new DemoApi(url, ciKey.secret);
  const isNew = demo.filledTo === undefined;
  const dates = daysToFill(demo, today);
  const days = dates.map((day) => sessionsOn(day, demo.madeOn, now));

  if (isNew) {
    // First, or these would restate all that follows.
    await admin.post('/v1/roster', rosterCsv(demo.madeOn));
    await admin.create('setModelAlias', { name: 'gateway-default', model: 'claude-sonnet-5-6' });
    await setUpFleet(admin);
    await upload(
      clients,
      days
        .slice(0, UPLOADED_DAYS)
        .flat()
        .filter((session) => !isJob(session)),
    );
    await importOldSession(clients, today);
    await sendMishaps(clients, days.flat(), today);
  }
  for (const sessions of days.slice(isNew ? UPLOADED_DAYS : 0))
    await send(
      clients,
      sessions.filter((session) => !isJob(session)),
    );
  await send(ci, days.flat().filter(isJob));
  await clients.post('/v1/logs', codexLogs(dates, demo.madeOn, now));
  await settle(database, demo.id);
  // Before the steps that can't be done twice.
  await database.forOrg(demo.id, (tenant) => noteDemoFilled(tenant, today));
  if (isNew) {
    await voidLoadTest(admin, today);
    await keepBooks(admin, today, days.flat());
    await setBudgets(admin, ci, today);
  }

  const { link } = await admin.ask<{ link: { url: string } }>(
    `mutation ($email: String!) {
      setRole(email: $email, role: ADMIN) { role }
      link: createSignInLink(email: $email) { url }
    }`,
    { email: VISITOR },
  );
  await database.forOrg(demo.id, async (tenant) => {
    for (const { id } of [adminKey, ingestKey, ciKey]) await revokeKey(tenant, id, clock.now());
  });
  return link.url;
}

function daysToFill({ filledTo = '' }: DemoOrg, today: Day): Day[] {
  return periodStartsIn({ from: addDays(today, 1 - DEMO_DAYS), to: today }, 'DAY').filter(
    (day) => day >= filledTo,
  );
}

const isJob = ({ tags }: SampleSession): boolean => TAGS.job in tags;

async function send(clients: DemoApi, sessions: SampleSession[]): Promise<void> {
  await clients.post('/v1/logs', sampleLogs(sessions));
  await clients.post('/v1/metrics', sampleMetrics(sessions));
}

async function upload(clients: DemoApi, sessions: SampleSession[]): Promise<void> {
  const lines = [sampleLogs(sessions), sampleMetrics(sessions)].map((message) => JSON.stringify(message));
  await clients.post('/v1/uploads?name=first-days.jsonl', lines.join('\n'));
}

async function settle(database: Database, orgId: number): Promise<void> {
  for (let waitedMs = 0; (await database.forOrg(orgId, countPendingWork)) > 0; waitedMs += SETTLE_POLL_MS) {
    if (waitedMs > SETTLE_LIMIT_MS) throw new Error('Some of its telemetry is still waiting to be counted.');
    await sleep(SETTLE_POLL_MS);
  }
}
