import { setTimeout as sleep } from 'node:timers/promises';
import { inboxState } from '@tokentab/ledger';
import { type Post, postEach } from './load';
import { metered, ownCpuMicros, treeCpuMicros, until } from './measure';
import type { Stage } from './stage';

const CONNECTIONS = 256;
const MAX_LATE = 1.03;

export interface Service {
  url: string;
  pid: number;
}

export interface Run {
  perSecond: number;
  /** Whether the senders kept their schedule. */
  onTime: boolean;
  /** How long the oldest export had waited for the ledger: when the senders ended, and at worst. */
  lagSeconds: { last: number; worst: number };
  /** For each export. */
  cpuMicros: Record<'service' | 'postgres' | 'senders', number>;
}

export const drained = (stage: Stage): Promise<void> =>
  until(async () => (await stage.query('SELECT FROM inbox LIMIT 1')).length === 0, 200);

/** First exports make members and sessions, which a steady day doesn't. */
export async function warmUp(
  stage: Stage,
  { url }: Service,
  posts: Post[],
  perSecond: number,
): Promise<void> {
  await postEach(url, posts, { connections: CONNECTIONS, perSecond });
  await drained(stage);
}

/** Sends at an even rate, and waits until all is in the reports. `beside` runs until its signal says that the senders ended. */
export async function runAt(
  stage: Stage,
  { url, pid }: Service,
  posts: Post[],
  perSecond: number,
  beside?: (ended: AbortSignal) => Promise<unknown>,
): Promise<Run> {
  const meters = {
    service: () => treeCpuMicros(pid) / posts.length,
    postgres: () => stage.postgresCpuMicros() / posts.length,
    senders: () => ownCpuMicros() / posts.length,
    seconds: () => performance.now() / 1000,
  };
  const lags: number[] = [];
  const ending = new AbortController();
  const { seconds, ...cpuMicros } = await stage.withDatabase(async (database) => {
    const noteLag = async (): Promise<unknown> => lags.push((await inboxState(database)).liveSeconds);
    const watch = async (): Promise<void> => {
      for (; !ending.signal.aborted; await sleep(500)) await noteLag();
    };
    const others = Promise.all([watch(), beside?.(ending.signal)]);
    const used = await metered(meters, () => postEach(url, posts, { connections: CONNECTIONS, perSecond }));
    ending.abort();
    await noteLag();
    await others;
    return used;
  });
  await drained(stage);
  const lagSeconds = { last: lags.at(-1) as number, worst: Math.max(...lags) };
  console.log(
    `  ${perSecond} exports a second for ${seconds.toFixed(1)} s: ${lagSeconds.last.toFixed(1)} s behind at the end, and ${lagSeconds.worst.toFixed(1)} s at worst, on ${((cpuMicros.service * perSecond) / 1e6).toFixed(2)} cores in the service and ${((cpuMicros.postgres * perSecond) / 1e6).toFixed(2)} in Postgres`,
  );
  return { perSecond, onTime: seconds <= (posts.length / perSecond) * MAX_LATE, lagSeconds, cpuMicros };
}
