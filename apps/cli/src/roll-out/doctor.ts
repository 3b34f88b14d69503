import { type ClientSettings, CLIENTS, type Route, signalUrl } from '@tokentab/telemetry';
import { Argument, Command } from 'commander';
import { connected, type Connection } from '../api';
import { checkRoute } from './check-route';
import { type Diagnosis, formatDiagnosis } from './diagnoses';
import {
  installedVersionOf,
  layersAround,
  type ManagedDir,
  managedDirOption,
  readSettingsFile,
  UnreadableSettings,
  userFileOf,
} from './machine';
import { checkName } from './name';
import { leadsTo, misdirected } from './routes';

interface Check extends ManagedDir {
  /** Set where the user said where telemetry should go. */
  expectedUrl?: string;
}

interface Section {
  title: string;
  diagnoses: Diagnosis[];
  off?: boolean;
}

export const doctorCommand = connected(new Command('doctor'), 'an ingest key to try as well')
  .description("check that this machine's coding agents can deliver their telemetry")
  .addArgument(
    new Argument('[agent]', 'all of them, unless one is named').choices(CLIENTS.map(({ id }) => id)),
  )
  .addOption(managedDirOption())
  .action(async (agent: string | undefined, options: Connection & ManagedDir, command: Command) => {
    // TOKENTAB_URL is there for the other commands, and telemetry may well go through a Collector.
    const expectedUrl = command.getOptionValueSource('url') === 'cli' ? options.url : undefined;
    const clients = CLIENTS.filter(({ id }) => !agent || id === agent);
    const checked = await Promise.all(
      clients.map((client) => checkClient(client, { managedDir: options.managedDir, expectedUrl })),
    );
    // Few people use every agent, so one that is off is a fault only when it is asked for, or all are.
    const sections = checked.every(({ off }) => off)
      ? checked
      : checked.map((section) => (section.off ? skipped(section) : section));
    // A key in the environment is there for the other commands, and is seldom an ingest key.
    if (command.getOptionValueSource('key') === 'cli') sections.push(await checkKey(options));

    for (const { title, diagnoses } of sections)
      console.log([title, ...diagnoses.map(formatDiagnosis), ''].join('\n'));
    const faults = sections
      .flatMap(({ diagnoses }) => diagnoses)
      .filter(({ level }) => level === 'fault').length;
    console.log(faults === 0 ? 'No faults.' : `${faults} ${faults === 1 ? 'fault' : 'faults'}.`);
    if (faults > 0) process.exitCode = 1;
  });

function skipped({ title, diagnoses }: Section): Section {
  return { title, diagnoses: diagnoses.slice(0, 1).map(({ what }) => ({ level: 'skipped', what })) };
}

async function checkClient(client: ClientSettings, check: Check): Promise<Section> {
  const title = client.name;
  let file, layers;
  try {
    file = readSettingsFile(client, userFileOf(client));
    layers = layersAround(client, file, check);
  } catch (error) {
    if (!(error instanceof UnreadableSettings)) throw error;
    return {
      title,
      diagnoses: [{ level: 'fault', what: error.message, remedy: 'Mend that file, and check again.' }],
    };
  }

  const { enabled, routes, problems, naming } = client.inspect(
    layers,
    process.env,
    await installedVersionOf(client),
  );
  if (!enabled) return { title, diagnoses: problems, off: true };
  if (file.hasByteOrderMark) {
    const what = `${file.origin} starts with a byte order mark, which Gemini CLI and older agents can't read.`;
    problems.push({ level: 'warning', what, remedy: 'Save it as UTF-8 without one.' });
  }
  const { expectedUrl } = check;
  const probed = await Promise.all(
    routes
      .filter(({ signal }) => signal !== 'traces')
      .map(async (route) =>
        expectedUrl && !leadsTo(route, expectedUrl)
          ? [misdirected(route, expectedUrl)]
          : checkRoute(route, client.id),
      ),
  );
  return { title, diagnoses: [...problems, ...probed.flat(), ...(naming ? [await checkName(naming)] : [])] };
}

async function checkKey({ url, key }: Connection): Promise<Section> {
  const route: Route = {
    signal: 'logs',
    protocol: 'http/protobuf',
    url: signalUrl(url, 'logs'),
    headers: { authorization: `Bearer ${key}` },
    origin: '--url',
  };
  return { title: 'The key given', diagnoses: await checkRoute(route) };
}
