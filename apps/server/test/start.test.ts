import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createLog, readSettings, StartupError } from '@tokentab/platform';
import { startServer } from '@tokentab/server';
import {
  childrenOf,
  Client,
  folderUntil,
  logs,
  OrgClient,
  postgresPid,
  query,
  serveProcess,
  spending,
} from '@tokentab/testing';
import { expect, onTestFinished, test } from 'vitest';
import { callGrpc, framed } from './grpc-client';

function serve(env) {
  const program = serveProcess(env);
  onTestFinished(() => void program.child.kill('SIGKILL'));
  return program;
}

/** Why a start fails. It runs in this process, and one test sees the command print it. */
async function refusalOf(env) {
  const start = async () =>
    startServer(readSettings({ PORT: '0', GRPC_PORT: '0', ...env }), { log: createLog('silent') });
  const error = await start().then(
    ({ stop }) => stop(),
    (error) => error,
  );
  expect(error).toBeInstanceOf(StartupError);
  return error.message;
}

test('the private Postgres: a taken port, first start, a kill of either process, a second instance, and a clean stop', async () => {
  const DATA_DIR = folderUntil(onTestFinished);
  const taken = createServer().listen(0, '127.0.0.1');
  await once(taken, 'listening');
  onTestFinished(() => void taken.close());
  const takenPort = String(taken.address().port);
  for (const setting of ['PORT', 'GRPC_PORT']) {
    expect(await refusalOf({ DATA_DIR, ROLES: 'ingest', [setting]: takenPort })).toBe(
      `127.0.0.1:${takenPort} is already in use. Stop what is using it, or set ${setting}.`,
    );
  }

  // Those have not used up the one showing of the keys.
  const first = serve({ DATA_DIR, TZ: 'Asia/Seoul' });
  const url = await first.listening();
  const [adminKey, ingestKey] = ['admin', 'ingest'].map(
    (role) => new RegExp(`tt_${role}_\\w+`).exec(first.stdout)[0],
  );
  const org = new OrgClient(url, '', adminKey, ingestKey);
  const restart = async (env) => {
    const program = serve({ DATA_DIR, PORT: new URL(url).port, ...env });
    await program.listening();
    return program;
  };
  expect(first.stdout).toContain(`"OTEL_EXPORTER_OTLP_ENDPOINT": "${url}"`);
  expect(await org.org('timeZone')).toEqual({ timeZone: 'Asia/Seoul' });
  await OrgClient.create(new Client(url, /tt_operator_\w+/.exec(first.stdout)[0]));
  expect((await (await fetch(`${url}/explorer`)).text()).match(/(src|href)="(?!\.\/|data:)/)).toBeNull();
  const grpcUrl = /OTLP\/gRPC is at (\S+)/.exec(first.stdout)[1];
  expect((await callGrpc(grpcUrl, ingestKey, framed(Buffer.alloc(0)))).code).toBe(0);

  // Other local users can neither read the files nor connect.
  expect(statSync(join(DATA_DIR, 'postgres')).mode & 0o077).toBe(0);
  const port = readFileSync(join(DATA_DIR, 'postgres/data/postmaster.pid'), 'utf8').split('\n')[3];
  await expect(query(`postgres://tokentab:guess@127.0.0.1:${port}/postgres`, 'SELECT')).rejects.toThrow(
    'password',
  );

  const second = serve({ DATA_DIR });
  expect(await second.exited).toBe(1);
  expect(second.stderr).toBe('tokentab: Another Tokentab is using this DATA_DIR. Stop it, or set another.\n');

  await org.send(logs([spending(1)]));
  process.kill(postgresPid(DATA_DIR), 'SIGKILL');
  const batch = logs([spending(2)]);
  await expect.poll(async () => (await org.ingest.export(batch)).status).toBe(200);

  // The service dies with its watchdog, so that Postgres is left running.
  const orphan = postgresPid(DATA_DIR);
  if (process.platform === 'linux') {
    for (const pid of childrenOf(first.child.pid).filter((child) => child !== orphan))
      process.kill(pid, 'SIGKILL');
  }
  await first.stop('SIGKILL');
  const again = await restart({ ROLES: 'ingest' });
  expect(again.stdout).not.toContain('tt_');
  await org.send(logs([spending(4)]));

  const running = () => existsSync(join(DATA_DIR, 'postgres/data/postmaster.pid'));
  await again.stop('SIGKILL');
  await expect.poll(running).toBe(false);
  const last = await restart();
  expect(last.stdout).not.toContain('tt_');
  expect(await org.total('cost')).toEqual({ cost: '7.00' });
  expect(await last.stop('SIGTERM')).toBe(0);
  expect(running()).toBe(false);
}, 120_000);

test.for([
  [{ PORT: 'eighty' }, /^PORT must be a port number, up to 65535\.$/],
  [
    { DATABASE_URL: 'mysql://user:hunter2@db/x' },
    /^DATABASE_URL must be a URL that starts with postgres:\/\/ or postgresql:\/\/\.$/,
  ],
  [
    { DATABASE_URL: 'postgres://user:hunter2@127.0.0.1:1/x' },
    /^Can't connect to Postgres at 127\.0\.0\.1:1: .*ECONNREFUSED.*$/,
  ],
])('%j is one clear line', async ([env, line]) => {
  expect(await refusalOf({ DATA_DIR: folderUntil(onTestFinished), ...env })).toMatch(line);
});
