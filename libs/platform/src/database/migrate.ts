import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { runMigrations as migrateQueues } from 'bullmq';
import type pg from 'pg';
import { StartupError, summarise } from '../errors';
import type { Log } from '../log';
import { packagePath } from '../package-files';
import { buildConcurrently, concurrentIndexIn } from './concurrent-index';
import { connectAtStart } from './connect';
import { runOnEveryRow } from './migration-script';
import { provideServiceRole } from './service-role';

/** The lock and the table are Prisma Migrate's own, so its CLI accepts a database that we migrated. */
const PRISMA_LOCK = 72707369;
const PRISMA_LEDGER = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;
const OLDEST_POSTGRES = 15;
/**
 * Whoever wants a table waits behind a migration that waits for it, and an export has four seconds. It is over the
 * second after which Postgres makes an autovacuum give way.
 */
const LOCK_WAIT_MS = 1500;
/** A lock's time limit, and a deadlock. */
const LOST_A_LOCK = ['55P03', '40P01'];
const TURN_POLL_MS = 100;
/**
 * A migration only adds, so that an older process can still start. One that removes what an earlier one outdated
 * names that one in such a line, which turns away the releases from before it.
 */
const OUTDATED_BY = /^-- Outdated by (\w+)$/m;

export interface MigrateOptions {
  folder?: string;
  /** How long to keep trying for a table that is in use. */
  patienceMs?: number;
  lockWaitMs?: number;
  /** After giving a lock up. */
  pauseMs?: number;
  log?: Log;
}

interface Migration {
  name: string;
  script: string;
  checksum: string;
}

/**
 * Brings the database up to date, and returns the role that the service must query as. Several processes
 * may do this at once. Prisma's CLI is not used, as it downloads a binary that many firewalls block.
 */
export async function migrate(
  url: string,
  {
    folder = packagePath('prisma/migrations'),
    patienceMs = 300_000,
    lockWaitMs = LOCK_WAIT_MS,
    pauseMs = lockWaitMs,
    log,
  }: MigrateOptions = {},
): Promise<string> {
  const client = await connectAtStart(url);

  /** A step that can't get a table is rolled back, which lets those behind it through, and is tried again. */
  async function step<T>(work: () => Promise<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        return await underLock(client, lockWaitMs, work);
      } catch (error) {
        if (!LOST_A_LOCK.includes((error as pg.DatabaseError).code ?? '')) throw error;
        if (tries * (lockWaitMs + pauseMs) > patienceMs) throw tableInUse();
        await client.query('ROLLBACK');
        log?.warn('A migration is waiting for a table that another transaction holds');
        await sleep(pauseMs);
      }
    }
  }

  try {
    await checkServer(client);
    const migrations = readMigrations(folder);
    while (await step(() => applyNext(client, url, migrations)));
    await migrateQueues(client);
    return await step(() => provideServiceRole(client));
  } catch (error) {
    if (error instanceof StartupError) throw error;
    throw new StartupError(`Can't migrate the database: ${summarise(error)}`);
  } finally {
    await client.end();
  }
}

function tableInUse(): StartupError {
  return new StartupError(
    "Can't migrate the database: a table stays in use by a long transaction, such as a backup's. Let that end, and start again.",
  );
}

async function checkServer(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ major: number; encoding: string }>(`
    SELECT current_setting('server_version_num')::int / 10000 AS major, getdatabaseencoding() AS encoding`);
  if (rows.some(({ major, encoding }) => major < OLDEST_POSTGRES || encoding !== 'UTF8')) {
    throw new StartupError(`DATABASE_URL must name a UTF8 database on Postgres ${OLDEST_POSTGRES} or later.`);
  }
}

function readMigrations(folder: string): Migration[] {
  const names = readdirSync(folder).filter((name) => /^\d/.test(name));
  return names.sort().map((name) => {
    const script = readFileSync(join(folder, name, 'migration.sql'), 'utf8');
    return { name, script, checksum: hash('sha256', script) };
  });
}

/** The lock ends with its transaction, so it can't be left behind on a connection that a pooler keeps. */
async function underLock<T>(client: pg.Client, lockWaitMs: number, work: () => Promise<T>): Promise<T> {
  await client.query(`BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL statement_timeout = 0;
    SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL lock_timeout = ${lockWaitMs}`);
  // A statement that waited for the lock would hold a snapshot, and its holder's index build waits for every snapshot.
  const take = `SELECT WHERE pg_try_advisory_xact_lock(${PRISMA_LOCK})`;
  while ((await client.query(take)).rowCount === 0) await sleep(TURN_POLL_MS);
  const result = await work();
  await client.query('COMMIT');
  return result;
}

/** False where none was left. */
async function applyNext(client: pg.Client, url: string, migrations: Migration[]): Promise<boolean> {
  const next = await firstUnapplied(client, migrations);
  if (!next) return false;
  try {
    await runOnEveryRow(client, await leftAfterIndexing(url, next.script));
  } catch (error) {
    // The same error, since its code says whether to try again.
    if (error instanceof Error) error.message += `, in the migration ${next.name}`;
    throw error;
  }
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count, logs)
     VALUES (gen_random_uuid(), $1, $2, now(), 1, $3)`,
    [next.checksum, next.name, OUTDATED_BY.exec(next.script)?.[0]],
  );
  return true;
}

async function firstUnapplied(client: pg.Client, migrations: Migration[]): Promise<Migration | undefined> {
  await client.query(PRISMA_LEDGER);
  const { rows } = await client.query<{ migration_name: string; checksum: string; logs: string | null }>(
    'SELECT migration_name, checksum, logs FROM _prisma_migrations WHERE finished_at IS NOT NULL',
  );
  const applied = new Map(rows.map((row) => [row.migration_name, row.checksum]));
  const needed = rows.flatMap(({ logs }) => OUTDATED_BY.exec(logs ?? '')?.[1] ?? []);
  const unknown = needed.find((name) => !migrations.some((known) => known.name === name));
  if (unknown)
    throw new StartupError(
      `This release is too old for the database: it lacks ${unknown}. Upgrade Tokentab.`,
    );
  const edited = migrations.find(({ name, checksum }) => applied.has(name) && applied.get(name) !== checksum);
  if (edited) throw new StartupError(`The migration ${edited.name} was edited after it was applied.`);
  return migrations.find(({ name }) => !applied.has(name));
}

/** A concurrent build can't run in a transaction, so it has a connection of its own while the first holds the lock. */
async function leftAfterIndexing(url: string, script: string): Promise<string> {
  const index = concurrentIndexIn(script);
  if (!index) return script;
  const builder = await connectAtStart(url);
  try {
    await builder.query('SET statement_timeout = 0');
    return await buildConcurrently(builder, index);
  } finally {
    await builder.end();
  }
}
