import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { migrate, packagePath } from '@tokentab/platform';
import { databaseUrl, logs, plainLogin, query, spending, temporaryFolder } from '@tokentab/testing';
import { TestService } from '@tokentab/testing/service';
import pg from 'pg';
import { afterAll, beforeAll, expect, inject, test, vi } from 'vitest';
import { eventually } from './alerting';

// A service that runs as the tables' plain owner, as on a managed Postgres, while later migrations are applied.
const service = new TestService();
const folder = temporaryFolder();
let orgs;
let added = 0;

beforeAll(async () => {
  cpSync(packagePath('prisma/migrations'), folder, { recursive: true });
  service.databaseUrl = await plainLogin(inject('postgres').url, inject('postgres').template);
  await service.start();
  orgs = [await service.org(), await service.org()];
  for (const org of orgs) {
    await org.send(logs([spending(1), spending(2, {}, '2026-11-10T12:00:00Z')]));
    await org.settled();
  }
});
afterAll(async () => {
  await service.stop();
  rmSync(folder, { recursive: true });
});

/** Adds a migration, and returns its folder. */
function add(script) {
  const path = join(folder, `3000${String(++added).padStart(10, '0')}_trial`);
  mkdirSync(path);
  writeFileSync(join(path, 'migration.sql'), script);
  return path;
}

const apply = (options) => migrate(service.databaseUrl, { folder, ...options });

const asSuperuser = (text) =>
  query(databaseUrl(inject('postgres').url, new URL(service.databaseUrl).pathname.slice(1)), text);

const waitingFor = (pattern) =>
  eventually(async () =>
    expect(
      await asSuperuser(`SELECT FROM pg_stat_activity
        WHERE datname = current_database() AND wait_event_type = 'Lock' AND query ~ '${pattern}'`),
    ).not.toHaveLength(0),
  );

test("a backfill by a plain owner reaches every organisation's rows, and leaves security forced", async () => {
  add(`
    ALTER TABLE requests ADD COLUMN trial text;
    UPDATE requests SET trial = (SELECT name FROM orgs WHERE id = org_id);
    CREATE TABLE trials AS SELECT org_id FROM members;
    CALL confine_to_tenant('trials');`);
  await apply();
  expect(await asSuperuser('SELECT trial, count(*)::int FROM requests GROUP BY trial')).toEqual([
    { trial: 'Example', count: 4 },
  ]);
  expect(await asSuperuser('SELECT FROM trials')).toHaveLength(2);
  expect(
    await asSuperuser('SELECT relname FROM pg_class WHERE relrowsecurity AND NOT relforcerowsecurity'),
  ).toEqual([]);
  expect(await service.sql('SELECT FROM requests')).toEqual([]);
});

test('a backfill that could reach no row fails by name, and changes nothing', async () => {
  const path = add(`
    CREATE TABLE too_soon (org_id int);
    CALL confine_to_tenant('too_soon');
    UPDATE too_soon SET org_id = 1;`);
  await expect(apply()).rejects.toThrow(
    `row-level security policy for table "too_soon", in the migration ${basename(path)}`,
  );
  expect(await asSuperuser("SELECT FROM pg_tables WHERE tablename = 'too_soon'")).toEqual([]);
  rmSync(path, { recursive: true });
});

test.each([
  ['inbox', 'received_at', 1],
  // The table's own, and those of November to February.
  ['requests', 'agent_id', 5],
])(
  'an index on %s is built by one of two processes, while exports are written',
  async (table, column, count) => {
    add(
      `-- CreateIndex\nCREATE INDEX CONCURRENTLY "trial_${table}_idx" ON "${table}"("org_id", "${column}");\n`,
    );
    const writer = await service.holding(`LOCK ${table} IN ROW EXCLUSIVE MODE`);
    const migrating = Promise.all([apply(), apply()]);
    await waitingFor('^CREATE INDEX CONCURRENTLY');
    const org = await service.org();
    await org.send(logs([spending(4)]));
    expect(await org.total('cost')).toEqual({ cost: '4.00' });

    await writer.query('COMMIT');
    await migrating;
    expect(
      await asSuperuser(
        `SELECT indisvalid FROM pg_index WHERE indexrelid::regclass::text ~ 'trial_${table}_idx'`,
      ),
    ).toEqual(Array(count).fill({ indisvalid: true }));
  },
);

test('an index whose build was cut off is built again', async () => {
  add('CREATE INDEX CONCURRENTLY trial_cut_idx ON members (name)');
  const writer = await service.holding('LOCK members IN ROW EXCLUSIVE MODE');
  const failed = expect(apply()).rejects.toThrow("Can't migrate the database");
  await waitingFor('trial_cut_idx');
  await asSuperuser(`SELECT pg_cancel_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND query ~ '^CREATE INDEX CONCURRENTLY'`);
  await failed;
  await writer.query('COMMIT');
  await apply();
  expect(
    await asSuperuser("SELECT indisvalid FROM pg_index WHERE indexrelid = 'trial_cut_idx'::regclass"),
  ).toEqual([{ indisvalid: true }]);
});

test.concurrent(
  'a migration gives up a lock before the export behind it fails, and tries again',
  async ({ onTestFinished }) => {
    add('ALTER TABLE inbox ADD COLUMN trial int');
    const backup = await service.holding('LOCK inbox IN ACCESS SHARE MODE', onTestFinished);
    await expect(apply({ patienceMs: 0, lockWaitMs: 50 })).rejects.toThrow(
      'a table stays in use by a long transaction',
    );

    const migrating = apply({ pauseMs: 50 });
    await waitingFor('ALTER TABLE inbox');
    await orgs[0].send(logs([spending(8)]));
    await backup.query('COMMIT');
    await migrating;
    expect(await asSuperuser('SELECT trial FROM inbox WHERE false')).toEqual([]);
    expect(await orgs[0].total('cost')).toEqual({ cost: '9.00' });
  },
);

test.concurrent("the service's role is granted to the login by its name", async ({ onTestFinished }) => {
  const url = await plainLogin(inject('postgres').url, inject('postgres').template, 'CREATEROLE');
  const sent = vi.spyOn(pg.Client.prototype, 'query');
  onTestFinished(() => sent.mockRestore());
  const role = await migrate(url);
  const grants = sent.mock.calls.flatMap(([text]) => String(text).match(/GRANT "\S+" TO \S+/g) ?? []);
  expect(grants).toEqual([`GRANT "${role}" TO "${new URL(url).username}"`]);
});

test('an older release starts on a newer database, until a migration removes what it needs', async () => {
  const adding = add('ALTER TABLE orgs ADD COLUMN motto text');
  await apply();
  await service.restart();
  await orgs[0].send(logs([spending(4, {}, '2026-10-10T12:00:00Z')]));
  expect(await orgs[0].total('cost', { from: '2026-10-10', to: '2026-10-10' })).toEqual({ cost: '4.00' });

  add(`-- Outdated by ${basename(adding)}\nALTER TABLE orgs DROP COLUMN motto`);
  await apply();
  await apply();
  await expect(migrate(service.databaseUrl)).rejects.toThrow('This release is too old for the database');
});

test('from the next release on, a migration only adds, or names the one that outdated what it removes', () => {
  const REMOVES =
    /\b(DROP (TABLE|COLUMN|TYPE|FUNCTION|DEFAULT)|RENAME|SET NOT NULL|ALTER COLUMN \S+ (SET DATA )?TYPE)\b|ADD COLUMN[^,;]*NOT NULL\s*[,;]/i;
  const released = packagePath('testing/released');
  const names = readdirSync(packagePath('prisma/migrations')).filter((name) => /^\d/.test(name));
  // The second format is the first that an older process must be able to start beside.
  const formats = readdirSync(released).filter((format) => Number(format) >= 2);
  const dumps = formats.map((format) =>
    gunzipSync(readFileSync(join(released, format, 'database.sql.gz'))).toString(),
  );
  const isReleased = (name) => dumps.some((dump) => dump.includes(name));
  const breaks = (script) =>
    REMOVES.test(script) && !isReleased(/^-- Outdated by (\w+)$/m.exec(script)?.[1] ?? 'nothing at all');
  const unreleased = formats.length > 0 ? names.filter((name) => !isReleased(name)) : [];

  expect(
    unreleased.filter((name) =>
      breaks(readFileSync(packagePath('prisma/migrations', name, 'migration.sql'), 'utf8')),
    ),
  ).toEqual([]);
  expect(
    [
      'ALTER TABLE a DROP COLUMN b;',
      'ALTER TABLE a ADD COLUMN b int NOT NULL;',
      'ALTER TABLE a ADD COLUMN b int NOT NULL DEFAULT 0;',
    ].map(breaks),
  ).toEqual([true, true, false]);
});
