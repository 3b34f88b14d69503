import { Client, holdsWithin, logs, OrgClient, spending } from '@tokentab/testing';
import type { Cluster } from './cluster';
import { PATIENCE_MS } from './count';

const AGREE_WITHIN_MS = 5000;

/** Whether a stop and a grant reach both ingest processes together, and outlive a kill of every process that has a part in them. */
export async function verdictsHold(cluster: Cluster): Promise<boolean> {
  const org = await OrgClient.create(cluster.operator);
  const hooks = cluster.ingest.map(({ url }) => new Client(url, org.ingest.key));
  const stops = async (hook: Client): Promise<boolean> => {
    const response = await hook.fetch('/v1/verdict', {
      method: 'POST',
      headers: { 'tokentab-session': 'session-1' },
    });
    return ((await response.json()) as { continue?: boolean }).continue === false;
  };
  const allSay = async (stopped: boolean): Promise<boolean> =>
    (await Promise.all(hooks.map(stops))).every((each) => each === stopped);
  const apartMs = async (stopped: boolean): Promise<number> => {
    const [first = 0, second = 0] = await Promise.all(
      hooks.map(async (hook) =>
        (await holdsWithin(PATIENCE_MS, async () => (await stops(hook)) === stopped))
          ? performance.now()
          : NaN,
      ),
    );
    return Math.abs(first - second);
  };
  const killAll = (): Promise<unknown> =>
    Promise.all(
      [...cluster.ingest, ...cluster.workers].map((role) => role.stop('SIGKILL').then(() => role.start())),
    );

  const { id } = await org.mutate('createBudget', {
    name: 'Guarded',
    measure: 'TOTAL_COST',
    limit: '5',
    onLimit: 'STOP',
  });
  const wasFree = await allSay(false);
  await hooks[0]?.export(logs([spending(6, {}, Date.now())]));
  const stopMs = await apartMs(true);
  await killAll();
  const staysStopped = await allSay(true);
  await org.mutate('grantExtra', { budgetId: id, amount: '10' });
  const grantMs = await apartMs(false);
  await killAll();
  const staysFree = await allSay(false);

  console.log(
    `verdicts: the processes were ${stopMs.toFixed(0)} ms apart on a stop and ${grantMs.toFixed(0)} ms on a grant, and ${staysStopped && staysFree ? 'right' : 'WRONG'} at once after a kill`,
  );
  return wasFree && staysStopped && staysFree && Math.max(stopMs, grantMs) <= AGREE_WITHIN_MS;
}
