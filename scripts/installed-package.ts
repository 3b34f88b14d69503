// Installs the package outside the checkout, from its tarball and from its git URL, and runs the main job with each.
// The git URL gives what is committed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packagePath } from '@tokentab/platform';
import {
  holdsWithin,
  logs,
  OrgClient,
  Program,
  spending,
  StandInSlack,
  temporaryFolder,
} from '@tokentab/testing';

const folder = temporaryFolder();
// Under root, the private Postgres runs as another user.
chmodSync(folder, 0o755);

function npm(cwd: string, ...args: string[]): void {
  execFileSync('npm', [...args, '--loglevel=error'], { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
}

async function runMainJob(home: string): Promise<void> {
  const slack = await new StandInSlack().start();
  const env = {
    PORT: '0',
    GRPC_PORT: '0',
    DATA_DIR: join(home, 'data'),
    OUTBOUND_HOSTS: '127.0.0.1',
    TZ: 'UTC',
  };
  const program = new Program([join(home, 'node_modules/.bin/tokentab'), 'serve'], env, { cwd: home });
  try {
    const url = await program.listening();
    const key = (role: string): string => new RegExp(`tt_${role}_\\w+`).exec(program.stdout)?.[0] ?? '';
    const org = new OrgClient(url, '', key('admin'), key('ingest'));
    const channel = slack.channel();
    const { id } = await org.mutate('createSlackDestination', { name: 'alerts', webhookUrl: channel.url });
    await org.mutate('createBudget', {
      name: 'Agents',
      measure: 'TOTAL_COST',
      limit: '3',
      thresholdPercents: [100],
      destinationIds: [id],
    });

    const now = new Date().toISOString();
    await org.send(logs([spending(3, {}, now), spending(1, { query_source: 'agent_summary' }, now)]));
    const today = { from: now.slice(0, 10), to: now.slice(0, 10) };
    assert.deepEqual(await org.total('cost narration { ofCost }', today), {
      cost: '4.00',
      narration: { ofCost: 0.25 },
    });
    await holdsWithin(15_000, () => channel.messages.length > 0);
    assert.match(channel.messages[0]?.text ?? '', /\$4\.00/);

    const page = await (await fetch(url)).text();
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)?.[1] ?? '', url));
    assert.match(script.headers.get('content-type') ?? '', /javascript/);
  } finally {
    await program.stop();
    slack.stop();
  }
}

try {
  npm(packagePath(), 'pack', '--pack-destination', folder);
  const sources = {
    tarball: join(folder, readdirSync(folder)[0] as string),
    git: `git+${pathToFileURL(packagePath()).href}`,
  };
  for (const [name, source] of Object.entries(sources)) {
    const home = join(folder, name);
    mkdirSync(home);
    npm(home, 'install', '--prefix', home, source);
    await runMainJob(home);
    console.log(`Installed from ${name}, it counts spend, alerts Slack and serves the dashboard.`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
