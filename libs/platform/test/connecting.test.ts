import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, copyFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { folderForPostgres, isInstalled, query, temporaryFolder } from '@tokentab/testing';
import { Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { connectAtStart, createLog, freePort, PrivatePostgres, QueueBackend } from '@tokentab/platform';

const folder = temporaryFolder();
const file = (name) => join(folder, name);
afterAll(() => rmSync(folder, { recursive: true }));

/** A private authority, and the certificate that it gives to a server on loopback. */
beforeAll(() => {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes';
  for (const options of [
    '-subj /CN=authority -keyout ca.key -out ca.crt',
    '-subj /CN=server -keyout server.key -out server.crt -CA ca.crt -CAkey ca.key -addext subjectAltName=DNS:localhost,IP:127.0.0.1',
  ])
    execFileSync('openssl', `${request} ${options}`.split(' '), { cwd: folder, stdio: 'ignore' });
});

// A Redis cluster takes two seconds to form, so these run at once.
test.concurrent(
  'a Postgres with a private authority needs sslrootcert, and the error says so',
  async ({ expect, onTestFinished }) => {
    const dataDir = folderForPostgres();
    const postgres = await PrivatePostgres.start(dataDir, createLog('silent'), { fsync: 'off' });
    onTestFinished(() => postgres.stop().then(() => rmSync(dataDir, { recursive: true })));
    const data = join(dataDir, 'postgres/data');
    for (const name of ['server.key', 'server.crt']) {
      copyFileSync(file(name), join(data, name));
      chownSync(join(data, name), statSync(data).uid, statSync(data).gid);
    }
    await query(postgres.url, 'ALTER SYSTEM SET ssl = on');
    await query(postgres.url, 'SELECT pg_reload_conf()');
    await expect.poll(() => query(postgres.url, 'SHOW ssl')).toEqual([{ ssl: 'on' }]);

    const url = `${postgres.url}?sslmode=verify-full`;
    await expect(connectAtStart(url)).rejects.toThrow(/Add sslrootcert=FILE to the URL/);
    await expect(connectAtStart(`${url}&sslrootcert=${file('missing.crt')}`)).rejects.toThrow(
      /missing\.crt.*must each name a file/,
    );
    const client = await connectAtStart(`${url}&sslrootcert=${file('ca.crt')}`);
    const { rows } = await client.query('SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()');
    await client.end();
    expect(rows).toEqual([{ ssl: true }]);
  },
);

describe.concurrent.skipIf(!isInstalled('redis-server'))('Redis', () => {
  async function startRedis({ onTestFinished }, options) {
    const port = await freePort();
    const server = spawn('redis-server', `--bind 127.0.0.1 --port ${port} ${options}`.split(' '), {
      cwd: folder,
      stdio: 'ignore',
    });
    const client = new Redis({
      host: '127.0.0.1',
      port,
      retryStrategy: () => 20,
      maxRetriesPerRequest: null,
    });
    onTestFinished(async () => {
      client.disconnect();
      if (server.kill('SIGKILL')) await once(server, 'exit');
    });
    await client.on('error', () => undefined).ping();
    return { client, port, url: `redis://127.0.0.1:${port}` };
  }

  async function startNode(context) {
    const bus = await freePort();
    const node = await startRedis(
      context,
      `--cluster-enabled yes --cluster-port ${bus} --cluster-config-file ${bus}.conf`,
    );
    return { ...node, bus };
  }

  function open({ onTestFinished }, url) {
    const logged = [];
    const log = createLog('warn', { write: (line) => logged.push(JSON.parse(line).msg) });
    const queues = new QueueBackend('postgres://localhost/books', url, log);
    onTestFinished(() => queues.disconnect());
    return { queues, logged };
  }

  test('in cluster mode, the node that has our keys carries jobs, and another is refused clearly', async (context) => {
    const { expect, onTestFinished } = context;
    const [owner, other] = await Promise.all([startNode(context), startNode(context)]);
    await owner.client.call('CLUSTER', 'ADDSLOTSRANGE', 0, 16383);
    await owner.client.call('CLUSTER', 'MEET', '127.0.0.1', other.port, other.bus);
    for (const { client } of [owner, other])
      await expect.poll(() => client.cluster('INFO')).toContain('cluster_state:ok');

    const [sender, worker, misdirected] = [owner, owner, other].map(({ url }) => open(context, url));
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
  });

  test('with a private authority, the log names the remedy', async (context) => {
    const { expect } = context;
    const port = await freePort();
    await startRedis(
      context,
      `--tls-port ${port} --tls-cert-file server.crt --tls-key-file server.key --tls-auth-clients no`,
    );
    const { queues, logged } = open(context, `rediss://127.0.0.1:${port}`);
    await expect.poll(() => logged).toEqual([expect.stringContaining('NODE_EXTRA_CA_CERTS')]);
    expect(queues.isConnected).toBe(false);
  });
});
