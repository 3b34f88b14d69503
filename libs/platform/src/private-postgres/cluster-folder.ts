import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chownSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import { StartupError } from '../errors';
import { storedSecret } from '../secrets';
import { type Account, postgresAccount } from './account';
import { providePostgres } from './binaries';

export const SUPERUSER = 'tokentab';

/** The files of the private cluster: `data`, `password` and `log`, in a folder that only its user can open. */
export class ClusterFolder {
  readonly password: string;
  private readonly account?: Account;
  private binaries = '';

  constructor(private readonly path: string) {
    this.password = storedSecret(join(path, 'password'));
    this.account = postgresAccount(join(path, 'data'));
  }

  /** Finds Postgres, and creates the cluster if there is none. */
  async prepare({ isDurable }: { isDurable: boolean }): Promise<void> {
    const versionFile = join(this.path, 'data/PG_VERSION');
    const major = existsSync(versionFile) ? Number(readFileSync(versionFile, 'utf8')) : undefined;
    this.binaries = await providePostgres(major, this.account);
    if (major) return this.handOver();

    // Built under another name, so that a start that is killed half-way leaves no half cluster.
    const draft = join(this.path, 'draft');
    rmSync(draft, { recursive: true, force: true });
    mkdirSync(draft, { mode: 0o700 });
    if (this.account) {
      for (const name of ['.', 'draft', 'password']) {
        chownSync(join(this.path, name), this.account.uid, this.account.gid);
      }
    }
    const initdb = this.run('initdb', (folder) => [
      `--pgdata=${folder}/draft`,
      `--username=${SUPERUSER}`,
      `--pwfile=${folder}/password`,
      ...['--auth=scram-sha-256', '--encoding=UTF8', '--locale=C'],
      ...(isDurable ? [] : ['--no-sync']),
    ]);
    const [status] = await once(initdb, 'exit');
    if (status !== 0) throw new StartupError(`Can't create the private Postgres: ${this.lastComplaint()}`);
    renameSync(draft, join(this.path, 'data'));
  }

  /** A cluster that root has restored from a backup is root's, and Postgres would refuse it. */
  private handOver(): void {
    if (!this.account || statSync(join(this.path, 'data')).uid === this.account.uid) return;
    execFileSync('chown', ['-R', `${this.account.uid}:${this.account.gid}`, this.path]);
  }

  /** Starts one of Postgres's programs, which `args` tells where this folder is. */
  run(program: string, args: (folder: string) => string[]): ChildProcess {
    const log = openSync(join(this.path, 'log'), 'a', 0o600);
    const folder = openSync(this.path, 'r');
    // The user that root drops to can't pass through a closed parent, such as root's home or a temporary
    // folder. An inherited descriptor leads straight in, and spares us opening anything to other users.
    const reachable = this.account && process.platform === 'linux' ? '/proc/self/fd/3' : this.path;
    const child = spawn(join(this.binaries, program), args(reachable), {
      ...this.account,
      cwd: '/',
      env: { PATH: process.env.PATH, LC_ALL: 'C' },
      stdio: ['ignore', log, log, folder],
      // Out of the terminal's reach: on Ctrl-C the service still has exports to commit.
      detached: true,
    });
    closeSync(log);
    closeSync(folder);
    return child;
  }

  /** What the last server to run here wrote down. It may be gone since. */
  lastServer(): { pid: number; port: number } | undefined {
    try {
      const [pid, , , port] = readFileSync(join(this.path, 'data/postmaster.pid'), 'utf8').split('\n');
      return { pid: Number(pid), port: Number(port) };
    } catch {
      return undefined;
    }
  }

  /** Postgres takes a zombie, or another process that was given the same number, for a running server. */
  clearStaleLock(): void {
    const server = this.lastServer();
    if (!server || process.platform !== 'linux') return;
    try {
      if (readFileSync(`/proc/${server.pid}/cmdline`, 'utf8').includes('postgres')) return;
    } catch {
      // No such process: Postgres sees that for itself, and also waits for the old server's children.
      return;
    }
    rmSync(join(this.path, 'data/postmaster.pid'), { force: true });
  }

  lastComplaint(): string {
    const lines = readFileSync(join(this.path, 'log'), 'utf8').trim().split('\n');
    const line = lines.findLast((text) => /FATAL|PANIC|error/.test(text)) ?? lines.at(-1);
    return `${line} (see ${join(this.path, 'log')})`;
  }
}
