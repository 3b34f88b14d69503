import { CLAUDE_CODE, type ClientSettings, CLIENTS, type Destination } from '@tokentab/telemetry';
import { Argument, Command, Option } from 'commander';
import { connected, type Connection } from '../api';
import { FORMATS } from './formats';
import { type ManagedDir, managedDirOption, userFileOf } from './machine';
import { isLoopback } from './routes';
import { writeSettings } from './write-settings';

interface SetupOptions extends Connection, ManagedDir {
  managed?: boolean;
  write?: boolean;
  yes?: boolean;
  /** False after --no-name. */
  name: boolean;
  nameCommand?: string;
  guard?: boolean;
  stopWhenDown?: boolean;
  guardUrl?: string;
}

export const setupCommand = connected(new Command('setup'), 'an ingest key')
  .description("print the settings that send a coding agent's telemetry here, or write them")
  .addArgument(new Argument('[agent]').choices(CLIENTS.map(({ id }) => id)).default('claude-code'))
  .addOption(new Option('--managed', "print them for a fleet's managed settings").conflicts('write'))
  .option('--write', 'merge them into your settings file, with a backup')
  .option('-y, --yes', 'replace another telemetry destination without asking')
  .addOption(
    new Option(
      '--name-command <command>',
      "a shell command that prints who is at the keyboard (default: git's email)",
    ),
  )
  .addOption(new Option('--no-name', 'send no name, as for a workload key').conflicts('nameCommand'))
  .option('--guard', 'add the hooks that let a budget warn or stop')
  .addOption(
    new Option(
      '--stop-when-down',
      "for a workload: the hooks stop work while Tokentab can't be asked",
    ).implies({ guard: true }),
  )
  .addOption(
    new Option('--guard-url <url>', "where the hooks ask, if --url is a Collector's").implies({
      guard: true,
    }),
  )
  .addOption(managedDirOption())
  .action(async (agent: string, options: SetupOptions) => {
    const destination = {
      endpoint: checkedEndpoint(options.url),
      ingestKey: checkedKey(options.key?.trim()),
      nameCommand: nameCommandFor(agent, options),
      guard: guardFor(agent, options),
      guardEndpoint: options.guardUrl && checkedEndpoint(options.guardUrl),
    };
    for (const client of CLIENTS.filter(({ id }) => id === agent)) {
      if (options.write) await writeSettings(client, destination, options);
      else printSettings(client, destination, options);
    }
  });

/** The settings alone go to stdout, so that they can be redirected into a file. */
function printSettings(client: ClientSettings, destination: Destination, { managed }: SetupOptions): void {
  if (managed) {
    const places = Object.entries({ Linux: 'linux', macOS: 'darwin', Windows: 'win32' }).flatMap(
      ([name, platform]) => {
        const folder = client.managedFolder(platform);
        return folder ? `  ${name.padEnd(8)} ${folder}` : [];
      },
    );
    console.error(`Merge this into ${client.managedFiles.main} on each machine, in:\n${places.join('\n')}\n`);
    if (client.id === CLAUDE_CODE && destination.nameCommand !== null)
      console.error('It names each person with a POSIX shell. For Windows, print it again with --no-name.\n');
    if (isLoopback(destination.endpoint))
      console.error(
        `Other machines can't reach ${destination.endpoint}. Give the public address with --url.\n`,
      );
  } else {
    console.error(`Merge this into ${userFileOf(client)}, or run again with --write.\n`);
  }
  process.stdout.write(FORMATS[client.format].rewrite('', client.configure({}, destination)));
}

function checkedEndpoint(url: string): string {
  const { origin, pathname, username, password, search, hash } = new URL(url);
  if (username || password || search || hash || /\/v1\/(logs|metrics|traces)$/.test(pathname))
    throw new Error("--url must be the service's own address, with no password, query or /v1/… path.");
  return (origin + pathname).replace(/\/+$/, '');
}

function nameCommandFor(
  agent: string,
  { name, nameCommand, managed }: SetupOptions,
): Destination['nameCommand'] {
  if (nameCommand === undefined) {
    // The helper is for a POSIX shell, which a Windows machine may not run it in.
    return name && (managed || process.platform !== 'win32') ? undefined : null;
  }
  if (agent !== CLAUDE_CODE)
    throw new Error('Only Claude Code can run --name-command. Give the others personal keys.');
  if (nameCommand.trim() === '') throw new Error('--name-command is empty. To send no name, use --no-name.');
  return nameCommand;
}

function guardFor(agent: string, { guard, stopWhenDown }: SetupOptions): Destination['guard'] {
  if (!guard) return undefined;
  if (agent !== CLAUDE_CODE) throw new Error('Only Claude Code has the hooks that --guard needs.');
  return stopWhenDown ? 'stop' : 'allow';
}

function checkedKey(key?: string): string {
  if (!key) throw new Error('Give an ingest key with --key, or in TOKENTAB_KEY.');
  // TOKENTAB_KEY often holds an admin's key, which must not end up on every laptop.
  if (/^tt_(?!ingest_)/.test(key))
    throw new Error('That is not an ingest key. Give one that starts with tt_ingest_, with --key.');
  if (!/^[\w.~+/-]+=*$/.test(key)) throw new Error("The key has characters that can't go into a header.");
  return key;
}
