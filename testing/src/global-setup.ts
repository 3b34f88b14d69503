import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createLog, migrate, PrivatePostgres, randomSecret } from '@tokentab/platform';
import type { TestProject } from 'vitest/node';
import { databaseUrl, query } from './databases';
import { folderForPostgres, postgresPid } from './processes';

declare module 'vitest' {
  interface ProvidedContext {
    postgres: { url: string; template: string; socketFolder?: string };
  }
}

const socketFolder = process.platform === 'linux' ? '/tmp' : '';
const THROWAWAY = {
  fsync: 'off',
  full_page_writes: 'off',
  wal_level: 'minimal',
  max_wal_senders: '0',
  wal_init_zero: 'off',
  autovacuum: 'off',
  max_parallel_workers_per_gather: '0',
  update_process_title: 'off',
  track_counts: 'off',
  shared_preload_libraries: 'plpgsql',
  max_connections: '300',
  unix_socket_directories: socketFolder,
  unix_socket_permissions: '0700',
};

async function makeCheaper({ url }: PrivatePostgres, folder: string): Promise<void> {
  // Its processes then don't push a test off its core with each statement. Only Linux has `chrt`.
  spawnSync('chrt', ['--batch', '--pid', '0', String(postgresPid(folder))]);
  // Only its owner can open the socket, so hundreds of connections are spared hashing a password.
  const rules = join(folder, 'postgres/data/pg_hba.conf');
  writeFileSync(rules, `local all all trust\n${readFileSync(rules, 'utf8')}`);
  await query(url, 'SELECT pg_reload_conf()');
}

/** One Postgres for the run, with a migrated template that each test's database is cloned from. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const folder = folderForPostgres();
  const own = process.env.DATABASE_URL
    ? undefined
    : await PrivatePostgres.start(folder, createLog('warn'), THROWAWAY);
  if (own) await makeCheaper(own, folder);
  const url = own?.url ?? (process.env.DATABASE_URL as string);
  const template = `tokentab_test_${randomSecret().slice(0, 8)}`;
  await query(url, `CREATE DATABASE ${template}`);
  await migrate(databaseUrl(url, template));
  project.provide('postgres', { url, template, socketFolder: own && socketFolder });

  return async () => {
    if (own) {
      // Without the last checkpoint, which would write out every test's database.
      process.kill(postgresPid(folder), 'SIGQUIT');
      await own.stop();
    } else {
      for (const { datname } of await query(
        url,
        'SELECT datname FROM pg_database WHERE starts_with(datname, $1)',
        [template],
      )) {
        await query(url, `DROP DATABASE ${datname} WITH (FORCE)`);
      }
    }

    rmSync(folder, { recursive: true });
  };
}
