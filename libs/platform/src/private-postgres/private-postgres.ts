import { type ChildProcess, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { StartupError } from '../errors';
import type { Log } from '../log';
import { ClusterFolder, SUPERUSER } from './cluster-folder';

const RETRY_MS = 100;
/** How long Postgres may keep failing to start. A server that runs and is recovering gets all the time it needs. */
const PATIENCE_MS = 15_000;

const SERVER_SETTINGS = {
  listen_addresses: '127.0.0.1',
  unix_socket_directories: '',
  shared_buffers: '512MB',
  max_wal_size: '2GB',
  random_page_cost: '1.1',
  // A failed statement's text and details can hold names.
  log_min_error_statement: 'panic',
  log_error_verbosity: 'terse',
  log_checkpoints: 'off',
};

/** A Postgres of our own in the data folder: on loopback, behind a generated password, restarted if it dies. */
export class PrivatePostgres {
  private server?: ChildProcess;
  private exited: Promise<unknown> = Promise.resolve();
  private stopping = false;

  private constructor(
    private readonly folder: ClusterFolder,
    private readonly port: number,
    private readonly settings: Record<string, string>,
    private readonly log: Log,
  ) {}

  static async start(
    dataDir: string,
    log: Log,
    settings: Record<string, string> = {},
  ): Promise<PrivatePostgres> {
    const folder = new ClusterFolder(join(dataDir, 'postgres'));
    await stopOrphan(folder);
    await folder.prepare({ isDurable: settings.fsync !== 'off' });
    const postgres = new PrivatePostgres(folder, await freePort(), { ...SERVER_SETTINGS, ...settings }, log);
    await postgres.firstLaunch();
    return postgres;
  }

  get url(): string {
    return urlOf(this.folder, this.port);
  }

  async stop(): Promise<void> {
    this.stopping = true;
    this.server?.kill('SIGINT');
    await this.exited;
  }

  private async firstLaunch(): Promise<void> {
    const deadline = Date.now() + PATIENCE_MS;
    this.launch();
    while ((await otherClients(this.url)) === undefined) {
      if (!this.server && Date.now() > deadline) {
        await this.stop();
        throw new StartupError(`The private Postgres doesn't start: ${this.folder.lastComplaint()}`);
      }
      await sleep(RETRY_MS / 2);
    }
  }

  private launch(): void {
    if (this.stopping) return;
    this.folder.clearStaleLock();
    const options = Object.entries(this.settings).map(([name, value]) => `--${name}=${value}`);
    const server = this.folder.run('postgres', (folder) => [
      '-D',
      `${folder}/data`,
      '-p',
      `${this.port}`,
      ...options,
    ]);
    // Our end of the pipe closes however we die, and the server then stops too.
    const watchdog = spawn('sh', ['-c', 'read _; kill -INT "$0"', String(server.pid)], {
      stdio: ['pipe', 'ignore', 'ignore'],
      detached: true,
    });
    this.server = server;
    this.exited = once(server, 'exit').then(([, signal]) => {
      watchdog.kill('SIGKILL');
      this.server = undefined;
      if (this.stopping) return;
      this.log[signal ? 'warn' : 'debug']({ signal }, 'The private Postgres stopped, and is started again');
      setTimeout(() => this.launch(), RETRY_MS);
    });
  }
}

function urlOf(folder: ClusterFolder, port: number): string {
  return `postgres://${SUPERUSER}:${folder.password}@127.0.0.1:${port}/postgres`;
}

/** A server that takes our password is ours. If it has clients, its service is still alive. */
async function stopOrphan(folder: ClusterFolder): Promise<void> {
  const server = folder.lastServer();
  const clients = server && (await otherClients(urlOf(folder, server.port)));
  if (!server || clients === undefined) return;
  if (clients > 0)
    throw new StartupError('Another Tokentab is using this DATA_DIR. Stop it, or set another.');
  try {
    process.kill(server.pid, 'SIGINT');
  } catch {
    // Its watchdog got there first.
  }
}

/** Undefined where the server doesn't answer. */
async function otherClients(url: string): Promise<number | undefined> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 2000 });
  client.on('error', () => undefined);
  try {
    await client.connect();
    const { rowCount } = await client.query(
      "SELECT FROM pg_stat_activity WHERE application_name = 'tokentab'",
    );
    return rowCount ?? 0;
  } catch {
    return undefined;
  } finally {
    await client.end();
  }
}

/** Below the ports of outgoing connections, one of which could take it before a server starts or while it restarts. */
export async function freePort(): Promise<number> {
  const port = randomInt(20_000, 32_768);
  const probe = createServer().listen(port, '127.0.0.1');
  try {
    await once(probe, 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return freePort();
    throw error;
  }
  await once(probe.close(), 'close');
  return port;
}
