import { once } from 'node:events';
import { Agent, request as httpRequest } from 'node:http';
import { freePort } from '@tokentab/platform';
import { isInstalled, logs, plainLogin, query, spending, startPooler } from '@tokentab/testing';
import { openQueues, startRedis } from '@tokentab/testing/redis';
import { NOW, TestService } from '@tokentab/testing/service';
import { Queue, Worker } from 'bullmq';
import { describe, expect, inject, test } from 'vitest';
import { useAlerting } from './alerting';

describe.concurrent('one process for each role, all started at once on an empty database', () => {
  async function runJob(ownerUrl, env = {}) {
    const services = ['ingest', 'api', 'worker', 'worker'].map((ROLES) =>
      Object.assign(new TestService({ ROLES, ...env }), { databaseUrl: ownerUrl }),
    );
    try {
      await Promise.all(services.map((service) => service.start()));
      expect(services.filter(({ server }) => server.firstOrg)).toHaveLength(1);
      expect(services.map(({ server }) => Boolean(server.grpcUrl))).toEqual([true, false, false, false]);

      const [ingest, api] = services;
      const [org, other] = [await api.org(), await api.org()];
      expect((await org.ingest.export(logs([spending(1)]))).status).toBe(404);
      for (const client of [org, other]) client.ingest.url = ingest.url;
      const repeated = logs([spending(1), spending(2, {}, '2024-02-29T12:00:00Z')]);
      await Promise.all([
        org.send(repeated, logs([spending(4)])),
        org.send(repeated),
        other.send(logs([spending(8)])),
      ]);
      await org.mutate('updateOrg', { defaultBillingMode: 'TOKEN' });

      const billed = await org.total('requests tokenBilledCost', { from: '2024-01-01' });
      expect(billed).toEqual({ requests: '3', tokenBilledCost: '7.00' });
      expect(await other.total('cost')).toEqual({ cost: '8.00' });
      expect((await org.org('rollupCheck { mismatches { day } }')).rollupCheck.mismatches).toEqual([]);
      // Without a tenant, not even the owner sees a row.
      expect(await query(ownerUrl, 'SELECT FROM requests')).toEqual([]);
      expect(services.map(({ logged }) => logged).join('')).not.toContain('"level":"error"');
    } finally {
      await Promise.all(services.map((service) => service.stop()));
    }
  }
  const login = (rights) => plainLogin(inject('postgres').url, inject('postgres').template, rights);

  test('as a user with no special rights', { concurrent: false }, async () => runJob(await login()));

  test.skipIf(!isInstalled('pgbouncer'))(
    'as one that can create roles, behind a transaction pooler',
    { concurrent: false },
    async ({ onTestFinished }) => {
      const url = await login('CREATEROLE');
      const pooler = await startPooler(url);
      onTestFinished(() => pooler.stop());
      await runJob(url, { DATABASE_URL: pooler.url, DIRECT_DATABASE_URL: url });
    },
  );
});

// A cluster takes two seconds to form, so this runs beside the tests above.
test.concurrent.skipIf(!isInstalled('redis-server'))(
  'on a Redis cluster, the node that has our keys carries jobs, and another is refused clearly',
  async (context) => {
    const { expect, onTestFinished } = context;
    const startNode = async () => {
      const bus = await freePort();
      return { ...(await startRedis(context, '--cluster-enabled', 'yes', '--cluster-port', bus)), bus };
    };
    const [owner, other] = await Promise.all([startNode(), startNode()]);
    await owner.client.call('CLUSTER', 'ADDSLOTSRANGE', 0, 16383);
    await owner.client.call('CLUSTER', 'MEET', '127.0.0.1', other.port, other.bus);
    for (const { client } of [owner, other])
      await expect.poll(() => client.cluster('INFO')).toContain('cluster_state:ok');

    const [sender, worker, misdirected] = [owner, owner, other].map(({ url }) => openQueues(context, url));
    const ran = [];
    const working = new Worker('ledger', async ({ data }) => void ran.push(data.id), worker.queues.options);
    const queue = new Queue('ledger', sender.queues.options);
    onTestFinished(() => Promise.all([working.close(true), queue.close()]));
    await expect.poll(() => sender.queues.isConnected).toBe(true);
    await queue.add('ledger', { id: '7' }, { deduplication: { id: '7', keepLastIfActive: true } });
    await expect.poll(() => ran).toEqual(['7']);
    expect([...sender.logged, ...worker.logged]).toEqual([]);

    await expect.poll(() => misdirected.logged).toEqual([expect.stringContaining('several shards')]);
    expect(misdirected.queues.isConnected).toBe(false);
  },
);

describe('a running service', () => {
  const { service, watched } = useAlerting();

  test.concurrent(
    "alerts one organisation while more than a worker's fill of others are backfilling",
    async ({ expect, onTestFinished }) => {
      const { org, budget, channel } = await watched();
      await budget({ thresholdPercents: [100] });
      const busy = await Promise.all([1, 2, 3, 4].map(() => service.org()));
      const ids = busy.map(({ id }) => id).join();
      // An upload that never ends: each of its batches comes back to the inbox when it is taken.
      await service.sql(`
      CREATE FUNCTION refill() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$ BEGIN
        OLD.id := nextval(pg_get_serial_sequence('inbox', 'id'));
        INSERT INTO inbox SELECT OLD.*;
        RETURN NULL;
      END $$;
      CREATE TRIGGER refill AFTER DELETE ON inbox FOR EACH ROW WHEN (OLD.org_id IN (${ids})) EXECUTE FUNCTION refill()`);
      onTestFinished(() =>
        service.sql(`DROP TRIGGER refill ON inbox; DELETE FROM inbox WHERE org_id IN (${ids})`),
      );
      const file = JSON.stringify(logs(Array.from({ length: 1000 }, () => spending(0.01))));
      for (const each of busy) await each.fetch('/v1/uploads', { method: 'POST', body: file });
      await service.sql(`
      INSERT INTO inbox (org_id, key_id, upload_id, lane, version, record_count, records)
      SELECT org_id, key_id, upload_id, lane, version, record_count, records FROM inbox, generate_series(1, 9)
      WHERE org_id IN (${ids})`);

      await org.send(logs([spending(100, {}, NOW)]));
      await expect.poll(() => channel.messages).toHaveLength(1);
      for (const each of busy)
        expect((await each.org('pendingBatches')).pendingBatches).toBeGreaterThanOrEqual(10);
    },
  );

  test.concurrent(
    'stops being ready before it closes, and finishes an export under way',
    async ({ expect }) => {
      const ingest = await service.sibling({ ROLES: 'ingest', SHUTDOWN_DELAY_SECONDS: '1' }).start();
      const org = await service.org();
      const body = JSON.stringify(logs([spending(3)]));
      const headers = {
        authorization: `Bearer ${org.ingest.key}`,
        'content-type': 'application/json',
        expect: '100-continue',
      };
      const slow = httpRequest(`${ingest.url}/v1/logs`, {
        method: 'POST',
        headers,
        agent: new Agent({ keepAlive: true }),
      });
      await once(slow, 'continue');

      const stopped = ingest.stop();
      const ready = await fetch(`${ingest.url}/health/ready`);
      expect([ready.status, await ready.json()]).toEqual([503, { status: 'stopping' }]);
      await expect
        .poll(() =>
          fetch(`${ingest.url}/health/live`).then(
            () => 'open',
            () => 'closed',
          ),
        )
        .toBe('closed');
      const [response] = await once(slow.end(body), 'response');
      expect(response.resume().statusCode).toBe(200);
      await stopped;
      expect(await org.total('cost')).toEqual({ cost: '3.00' });
    },
  );
});
