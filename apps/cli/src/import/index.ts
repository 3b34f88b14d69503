import { Command } from 'commander';
import { connected } from '../api';
import { managedDirOption } from '../roll-out/machine';

export const IMPORT_COMMANDS: Command[] = [
  connected(new Command('import'), 'an ingest key')
    .description("send the usage in Claude Code's transcripts, and nothing else of them; safe to run again")
    .argument('[folder]', "where they are (default: Claude Code's own projects folder)")
    .option('--dry-run', "send nothing, and print the last 30 days' cost by model")
    .option('--as <name>', "whose they are (default: the name that this machine's telemetry has)")
    .option('--no-wait', 'stop once the usage is stored, before it is in the reports')
    .addOption(managedDirOption())
    // Loaded only here, so that the other commands start at once.
    .action(async (folder, options) => (await import('./import')).importTranscripts(folder, options)),
];
