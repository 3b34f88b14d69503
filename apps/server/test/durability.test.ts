import { Jobs } from '@tokentab/server';
import { logs, query, spending } from '@tokentab/testing';
import { useOwnService } from '@tokentab/testing/service';
import { expect, inject, test } from 'vitest';

// Here BullMQ's own schedule brings the sweeps.
const service = useOwnService({}, { sweepMs: 250 });

/** Makes Postgres refuse some inserts, and returns the way to undo that. */
async function sabotage(table, condition) {
  await service.sql(`
    CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'refused by the test'; END $$;
    CREATE TRIGGER sabotage BEFORE INSERT ON ${table} FOR EACH ROW WHEN (${condition}) EXECUTE FUNCTION refuse()`);
  return () => service.sql(`DROP TRIGGER sabotage ON ${table}`);
}

const partitions = async () =>
  (await service.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'partitions' ORDER BY 1")).map(
    ({ tablename }) => tablename.slice(-7),
  );

test('it has the next months ready, makes others on demand, and refuses dates that no clock should give', async () => {
  await expect.poll(partitions).toEqual(['2026_12', '2027_01', '2027_02']);
  const org = await service.org();
  // 400 days after 25 December 2026 is 29 January 2028.
  const days = ['1999-12-31', '2019-12-31', '2020-01-01', '2028-01-29', '2028-01-30', '2200-01-01'];
  const response = await org.ingest.export(logs(days.map((day) => spending(1, {}, `${day}T12:00:00Z`))));
  expect((await response.json()).partialSuccess).toEqual({
    rejectedLogRecords: '4',
    errorMessage: expect.stringContaining("check the sender's clock"),
  });
  for (const day of ['2020-01-01', '2028-01-29'])
    expect(await org.total('cost', { from: day, to: day })).toEqual({ cost: '1.00' });
  expect(await partitions()).toEqual(['2020_01', '2026_12', '2027_01', '2027_02', '2028_01']);
});

test('every queue has its sweep on a schedule', async () => {
  for (const queue of Object.values(service.server.app.get(Jobs).queues))
    await expect.poll(() => queue.getJobScheduler('sweep')).toMatchObject({ every: 250 });
});

test('a write that fails is a 503 that the client will retry, and the retry counts once', async () => {
  const org = await service.org();
  const batch = logs([spending(1)]);
  const mend = await sabotage('inbox', 'true');
  const response = await org.ingest.export(batch);
  expect([response.status, response.headers.get('retry-after')]).toEqual([503, '1']);
  await mend();
  await org.send(batch);
  expect(await org.total('requests')).toEqual({ requests: '1' });
});

test('exports that arrive together, some twice, each count once and for their own organisation', async () => {
  const orgs = [await service.org(), await service.org()];
  const exports = Array.from({ length: 40 }, (_, index) => logs([spending(index + 1)]));
  await Promise.all([
    ...[...exports, ...exports.slice(0, 5)].map((each) => orgs[0].send(each)),
    ...exports.slice(0, 10).map((each) => orgs[1].send(each)),
  ]);
  expect(await orgs[0].total('requests cost')).toEqual({ requests: '40', cost: '820.00' });
  expect(await orgs[1].total('requests cost')).toEqual({ requests: '10', cost: '55.00' });
});

test('a batch that keeps failing is set aside, blocks nobody, and counts once when retried', async () => {
  const org = await service.org();
  const mend = await service.whilePaused(async () => {
    await org.send(...[1, 2, 13, 4, 8].map((dollars) => logs([spending(dollars)])));
    return sabotage('requests', 'NEW.input_tokens = 13 * 250000');
  });

  const state = () =>
    org.org(
      'pendingBatches failedBatches { recordCount lastError } spend(filter: {from: "2026-12-10", to: "2026-12-10"}) { total { cost } }',
    );
  await expect.poll(state).toEqual({
    pendingBatches: 1,
    failedBatches: [{ recordCount: 1, lastError: expect.stringContaining('refused by the test') }],
    spend: { total: { cost: '15.00' } },
  });

  await mend();
  expect(await org.data('mutation { retryFailedBatches }')).toEqual({ retryFailedBatches: 1 });
  // Its duplicate key was rolled back with it each time, or this would count nothing.
  expect(await org.total('requests cost')).toEqual({ requests: '5', cost: '28.00' });
});

test('what was acknowledged outlasts a database outage, during which the answer is 503', async () => {
  await service.noticeStallsSoon();
  const org = await service.org();
  const hold = await service.whilePaused(async () => {
    await org.send(logs([spending(1)]));
    return sabotage('requests', 'pg_terminate_backend(pg_backend_pid())');
  });

  const name = new URL(service.databaseUrl).pathname.slice(1);
  const asOperator = (text) => query(inject('postgres').url, text);
  await asOperator(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  await asOperator(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '${name}'`);
  expect((await org.ingest.export(logs([spending(100)]))).status).toBe(503);
  expect((await org.fetch('/health/ready')).status).toBe(503);
  expect((await org.fetch('/health/live')).status).toBe(200);
  // Longer than it takes to set a bad batch aside.
  await new Promise((resolve) => setTimeout(resolve, 1000));

  await asOperator(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
  await hold();
  await org.send(logs([spending(2)]));
  expect(await org.total('cost')).toEqual({ cost: '3.00' });
  expect((await org.fetch('/health/ready')).status).toBe(200);
});
