import type { OrgClient } from '@tokentab/testing';
import { fillInbox } from './fill-inbox';
import { metered, quantile, scaled, treeCpuMicros, until } from './measure';
import { figure, verdict } from './report';
import { Stage } from './stage';

const MEMBERS = 1000;
const REQUESTS = scaled(1_000_000);
const MONTH = { from: '2026-11-01', days: 30 };
const MERGES = 7;

/** Two members with the same few requests are merged and parted, before and after the others' history grows tenfold. */
export function benchMerge(): Promise<void> {
  return Stage.use((stage) =>
    stage.withDatabase(async (database) => {
      const service = await stage.serve({});
      const org = await stage.org(service.url);
      const meters = { node: () => treeCpuMicros(service.pid), postgres: stage.postgresCpuMicros };
      const cpuMs = async (work: () => Promise<unknown>): Promise<number> => {
        const { node, postgres } = await metered(meters, async () => {
          await work();
          await until(async () => (await stage.query(WAITING)).length === 0, 100);
        });
        return (node + postgres) / 1000;
      };
      const add = (requests: number, members: [number, number], seed: number): Promise<number> =>
        cpuMs(() => fillInbox(database, org, { requests, members, seed, ...MONTH }));

      await add((2 * REQUESTS) / MEMBERS, [1, 2], 1);
      await add(REQUESTS / 10, [3, MEMBERS], 2);
      await stage.query('VACUUM ANALYZE');
      const small = await mergeMs(org, cpuMs);
      await add(REQUESTS - REQUESTS / 10, [3, MEMBERS], 3);
      await stage.query('VACUUM ANALYZE');
      const large = await mergeMs(org, cpuMs);
      const whole = await cpuMs(() => org.mutate('updateOrg', { defaultBillingMode: 'TOKEN' }));

      figure('requests of the two', (2 * REQUESTS) / MEMBERS, '');
      figure(
        `merging them, beside ${(REQUESTS / 10).toLocaleString('en-US')} of the others`,
        small,
        'ms of CPU',
      );
      figure(`  and beside ${REQUESTS.toLocaleString('en-US')}`, large, 'ms of CPU');
      figure('restating the organisation', whole, 'ms of CPU');
      verdict('a merge against restating the organisation', (100 * large) / whole, '%', { atMost: 2 });
      verdict("a merge, with tenfold the others' history", large / small, '×', { atMost: 1.5 });
    }),
  );
}

const WAITING = 'SELECT FROM inbox UNION ALL SELECT FROM restatements WHERE finished_at IS NULL LIMIT 1';

async function mergeMs(
  org: OrgClient,
  cpuMs: (work: () => Promise<unknown>) => Promise<number>,
): Promise<number> {
  const idOf = async (number: number): Promise<string> =>
    (await org.org(`members(email: "dev-${number}@example.com") { id }`)).members[0].id;
  const [id, intoId] = [await idOf(1), await idOf(2)];
  const times: number[] = [];
  for (let turn = 0; turn < MERGES; turn++) {
    times.push(await cpuMs(() => org.data(`mutation { mergeMember(id: ${id}, intoId: ${intoId}) { id } }`)));
    await cpuMs(() => org.data(`mutation { unmergeMember(id: ${id}) { id } }`));
  }
  return quantile(times, 0.5);
}
