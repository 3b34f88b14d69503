import { type ChildProcess, spawn, type SpawnOptions, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '@tokentab/platform';

export const TOKENTAB = packagePath('dist/node/tokentab.js');

export const temporaryFolder = (): string => mkdtempSync(join(tmpdir(), 'tokentab-'));

const MEMORY = '/dev/shm';
const ROOM_BYTES = 4 * 2 ** 30;

/** For a throwaway Postgres, whose thousands of files are quicker made and removed in memory, where that has room. */
export function folderForPostgres(): string {
  const room = existsSync(MEMORY) ? statfsSync(MEMORY) : { bavail: 0, bsize: 0 };
  return room.bavail * room.bsize > ROOM_BYTES ? mkdtempSync(join(MEMORY, 'tokentab-')) : temporaryFolder();
}

/** The same, removed when the test ends. A concurrent test gives its own `onTestFinished`. */
export function folderUntil(whenDone: (cleanUp: () => void) => void): string {
  const folder = folderForPostgres();
  whenDone(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** A Node program as a process of its own, with no settings but those given. */
export class Program {
  readonly child: ChildProcess;
  readonly exited: Promise<number | null>;
  stdout = '';
  stderr = '';

  constructor(args: string[], env: Record<string, string | undefined> = {}, options: SpawnOptions = {}) {
    this.child = spawn(process.execPath, args, {
      env: { PATH: process.env.PATH, HOME: process.env.HOME, ...env },
      ...options,
    });
    this.child.stdout?.on('data', (chunk: Buffer) => (this.stdout += chunk.toString()));
    this.child.stderr?.on('data', (chunk: Buffer) => (this.stderr += chunk.toString()));
    this.exited = once(this.child, 'close').then(([code]) => code as number | null);
  }

  /** The address that it prints once it serves. */
  listening(): Promise<string> {
    return this.printed(/listening at (\S+)/);
  }

  /** The pattern's group, once it shows on standard output. */
  async printed(pattern: RegExp): Promise<string> {
    for (;;) {
      const found = pattern.exec(this.stdout)?.[1];
      if (found) return found;
      if (this.child.exitCode !== null) throw new Error(`It stopped: ${this.stderr}`);
      await sleep(20);
    }
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    this.child.kill(signal);
    return this.exited;
  }
}

export function serveProcess(env: Record<string, string | undefined>, ...flags: string[]): Program {
  return new Program([TOKENTAB, 'serve', ...flags], { PORT: '0', GRPC_PORT: '0', ...env });
}

export function postgresPid(dataDir: string): number {
  return Number.parseInt(readFileSync(join(dataDir, 'postgres/data/postmaster.pid'), 'utf8'));
}

export function childrenOf(pid: number): number[] {
  return readdirSync(`/proc/${pid}/task`).flatMap((task) =>
    readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' ').filter(Boolean).map(Number),
  );
}

export function isInstalled(program: string): boolean {
  return spawnSync(program, ['--version']).status === 0;
}

/** For a service on the real clock: a time zone in which the day won't end during a test. */
export function zoneAtNoon(): string {
  const hoursFromNoon = new Date().getUTCHours() - 12;
  return `Etc/GMT${hoursFromNoon < 0 ? '' : '+'}${hoursFromNoon}`;
}
