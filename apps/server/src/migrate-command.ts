import { adoptRules } from '@tokentab/ledger';
import { createLog, Database, migrate, PrivatePostgres, readSettings } from '@tokentab/platform';

/** Does what a start does to the database, and no more. */
export async function migrateCommand(
  env: NodeJS.ProcessEnv,
  options: { adoptRules?: boolean },
): Promise<void> {
  const settings = readSettings(env);
  const log = createLog(settings.LOG_LEVEL);
  const givenUrl = settings.DIRECT_DATABASE_URL ?? settings.DATABASE_URL;
  const postgres = givenUrl ? undefined : await PrivatePostgres.start(settings.DATA_DIR, log);
  const url = givenUrl ?? (postgres as PrivatePostgres).url;
  try {
    const role = await migrate(url, { log });
    console.log('The database is up to date.');
    if (!options.adoptRules) return;
    const database = new Database(url, role, log);
    const isNews = await adoptRules(database).finally(() => database.close());
    console.log(
      isNews
        ? "This release's rules are now the newest. Restart its workers, and they restate history."
        : "This release's rules are the newest already.",
    );
  } finally {
    await postgres?.stop();
  }
}
