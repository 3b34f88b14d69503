import { execFileSync } from 'node:child_process';
import { chownSync, copyFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { connectAtStart, createLog, freePort, PrivatePostgres } from '@tokentab/platform';
import { folderUntil, isInstalled, query, temporaryFolder } from '@tokentab/testing';
import { openQueues, startRedis } from '@tokentab/testing/redis';
import { afterAll, beforeAll, test } from 'vitest';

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

test.concurrent(
  'a Postgres with a private authority needs sslrootcert, and the error says so',
  async ({ expect, onTestFinished }) => {
    const dataDir = folderUntil(onTestFinished);
    const postgres = await PrivatePostgres.start(dataDir, createLog('silent'), { fsync: 'off' });
    onTestFinished(() => postgres.stop());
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

test.concurrent.skipIf(!isInstalled('redis-server'))(
  'for a Redis with a private authority, the log names the remedy',
  async (context) => {
    const { expect } = context;
    const port = await freePort();
    const certificate = ['--tls-cert-file', file('server.crt'), '--tls-key-file', file('server.key')];
    await startRedis(context, '--tls-port', port, ...certificate, '--tls-auth-clients', 'no');
    const { queues, logged } = openQueues(context, `rediss://127.0.0.1:${port}`);
    await expect.poll(() => logged).toEqual([expect.stringContaining('NODE_EXTRA_CA_CERTS')]);
    expect(queues.isConnected).toBe(false);
  },
);
