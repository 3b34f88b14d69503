// Applies the migrations to a throwaway database, and prints the SQL that is still missing from them. Given a name, it
// saves that as a new migration: npm run migrations:diff -- [NAME]
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createLog, migrate, PrivatePostgres } from '@tokentab/platform';
import { sqlToSchema } from './schema-engine';

const [name] = process.argv.slice(2);
if (name !== undefined && !/^\w+$/.test(name)) {
  console.error("A migration's name has only letters, digits and underscores, such as terminal_type.");
  process.exit(2);
}

function save(sql: string): void {
  const stamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
  const migration = join('prisma/migrations', `${stamp}_${name}`);
  mkdirSync(migration);
  writeFileSync(join(migration, 'migration.sql'), sql);
  console.log(`Saved as ${migration}.`);
}

const folder = mkdtempSync(join(tmpdir(), 'tokentab-drift-'));
const postgres = await PrivatePostgres.start(folder, createLog('warn'), { fsync: 'off' });
try {
  await migrate(postgres.url);
  const { drift, sql } = await sqlToSchema(postgres.url);
  console.log(drift ? sql : 'The migrations match the Prisma schema.');
  if (drift && name) save(sql);
  else process.exitCode = drift ? 1 : 0;
} finally {
  await postgres.stop();
  rmSync(folder, { recursive: true });
}
