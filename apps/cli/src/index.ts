import { createRequire } from 'node:module';
import { Command } from 'commander';
import { forgetWarnings } from './api';
import { IMPORT_COMMANDS } from './import';
import { ORGS_COMMANDS } from './orgs';
import { REPORT_COMMANDS } from './report';
import { ROLL_OUT_COMMANDS } from './roll-out';
import { ROSTER_COMMANDS } from './roster';
import { STATUS_LINE_COMMANDS } from './status-line';
import { UPLOAD_COMMANDS } from './upload';
import { VERIFY_COMMANDS } from './verify';

const { version } = createRequire(import.meta.url)('tokentab/package.json') as { version: string };

const program = new Command('tokentab')
  .description('Tells an organisation what its coding agents cost.')
  .version(version)
  // Or a command's own argument that starts with -V, such as a team's name, would print the version.
  .enablePositionalOptions();

program
  .command('serve')
  .description('run the service, as set by environment variables')
  .option('--demo', 'also fill a separate organisation with 90 days of made-up telemetry')
  .action(async (options: { demo?: boolean }) => {
    // Without it, GraphQL checks for a second copy of itself at every field.
    process.env.NODE_ENV ??= 'production';
    // Loaded only here, so that the other commands start at once.
    const { serve } = await import('@tokentab/server');
    await serve(process.env, options);
    // A queue whose server has gone may still hold a socket.
    process.exit(0);
  });

program
  .command('migrate')
  .description('bring the database up to date, as a start does, and exit')
  .option('--adopt-rules', "after going back a release, make this one's prices and categories the newest")
  .action(async (options: { adoptRules?: boolean }) => {
    const { migrateCommand } = await import('@tokentab/server');
    await migrateCommand(process.env, options);
  });

for (const command of [
  ...ROLL_OUT_COMMANDS,
  ...IMPORT_COMMANDS,
  ...UPLOAD_COMMANDS,
  ...REPORT_COMMANDS,
  ...STATUS_LINE_COMMANDS,
  ...ROSTER_COMMANDS,
  ...VERIFY_COMMANDS,
  ...ORGS_COMMANDS,
])
  program.addCommand(command);

/** Runs one command line. A failure is one line on standard error. */
export async function runCommand(argv: string[]): Promise<void> {
  forgetWarnings();
  try {
    await program.parseAsync(argv);
  } catch (error) {
    console.error(`tokentab: ${error instanceof Error ? error.message : String(error)}`);
    process.exit(1);
  }
}
