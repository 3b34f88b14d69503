import { setTimeout as sleep } from 'node:timers/promises';
import type { Cluster } from './cluster';
import type { Role } from './role';

const BETWEEN_STEPS_MS = 1500;

/** One process at a time, in the worst order: exports arrive in the new format well before any worker can read it. */
export async function upgrade(
  { ingest, api, workers: [first, second] }: Cluster,
  command: string,
): Promise<void> {
  const steps: [name: string, role: Role, isUpgraded: boolean][] = [
    ['Upgrade an ingest process, which migrates', ingest[0], true],
    ['Restart an old worker on the newer database', first as Role, false],
    ['Upgrade the other worker', second as Role, true],
    ['Restart the old worker beside it', first as Role, false],
    ['Upgrade the API process', api, true],
    ['Upgrade the last worker', first as Role, true],
    ['Upgrade the last ingest process', ingest[1], true],
  ];
  for (const [name, role, isUpgraded] of steps) {
    console.log(`  ${name}`);
    if (isUpgraded) role.command = command;
    await role.restart('SIGTERM');
    await sleep(BETWEEN_STEPS_MS);
  }
}
