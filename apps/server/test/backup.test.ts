import { exec } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { folderUntil, isInstalled, logs, plainLogin, spending, StandInSlack } from '@tokentab/testing';
import { NOW, TestService } from '@tokentab/testing/service';
import { expect, inject, test } from 'vitest';
import { RUNBOOK } from './runbook';

/** Runs the runbook's own block for this program. */
function follow(program, env) {
  const block = RUNBOOK.match(/(?<=```sh\n)[^`]+/g).find((text) => text.includes(`${program} --`));
  return promisify(exec)(`set -e\n${block}`, { env: { PATH: process.env.PATH, ...env } });
}

/** `backUp` runs while the service does, and returns the settings that start the restored one. */
async function expectRestored({ expect, onTestFinished }, service, backUp) {
  const slack = await new StandInSlack().start();
  onTestFinished(() => slack.stop());
  onTestFinished(() => service.stop());
  await service.start();
  const org = await service.org();
  const channel = slack.channel();
  const { id } = await org.mutate('createSlackDestination', { name: 'alerts', webhookUrl: channel.url });
  const budget = {
    name: 'Agents',
    measure: 'TOTAL_COST',
    limit: '7',
    thresholdPercents: [100],
    destinationIds: [id],
  };
  await org.mutate('createBudget', budget);
  const first = logs([spending(1, {}, NOW)]);
  await org.send(first);
  await org.settled();
  // This one may still be in the inbox.
  await org.send(logs([spending(2, {}, NOW)]));

  await service.restart(await backUp());
  expect(service.server.firstOrg).toBeUndefined();
  await org.send(first, logs([spending(4, {}, NOW)]));
  const today = { from: NOW.slice(0, 10), to: NOW.slice(0, 10) };
  expect(await org.total('requests cost', today)).toEqual({ requests: '3', cost: '7.00' });
  expect((await org.org('rollupCheck { mismatches { day } }')).rollupCheck.mismatches).toEqual([]);
  await expect.poll(() => channel.messages).toHaveLength(1);
}

test.concurrent.skipIf(!isInstalled('pg_basebackup'))(
  "the private Postgres's backup is a data folder that works",
  async (context) => {
    const folder = folderUntil(context.onTestFinished);
    const [DATA_DIR, BACKUP] = [join(folder, 'live'), join(folder, 'backup')];
    await expectRestored(
      context,
      new TestService({ DATA_DIR, DATABASE_URL: '', SECRET_KEY: '', REDIS_URL: '' }),
      async () => {
        await follow('pg_basebackup', { DATA_DIR, BACKUP });
        return { DATA_DIR: BACKUP };
      },
    );
  },
);

test.concurrent.skipIf(!isInstalled('pg_dump'))(
  'a dump restores on a Postgres without superuser rights',
  async (context) => {
    const BACKUP = join(folderUntil(context.onTestFinished), 'tokentab.dump');
    const login = (rights) => plainLogin(inject('postgres').url, inject('postgres').template, rights);
    const service = Object.assign(new TestService(), { databaseUrl: await login() });
    await expectRestored(context, service, async () => {
      await expect(follow('pg_dump', { BACKUP, BACKUP_URL: service.databaseUrl })).rejects.toThrow(
        'row-level security',
      );
      const reader = new URL(await login('BYPASSRLS IN ROLE pg_read_all_data'));
      reader.pathname = new URL(service.databaseUrl).pathname;
      await follow('pg_dump', { BACKUP, BACKUP_URL: reader.href });
      const DATABASE_URL = await login('CREATEROLE');
      await follow('pg_restore', { BACKUP, DATABASE_URL });
      return { DATABASE_URL };
    });
  },
);
