import { packagePath } from '@tokentab/platform';
import { Program } from '@tokentab/testing';
import { Fleet, TAG_NAMES } from './fleet';
import { postAll } from './load';
import { median, metered, treeCpuMicros } from './measure';
import { figure, verdict } from './report';
import { Stage } from './stage';

const CONNECTIONS = 128;
const ROUNDS = 5;
/** A server spends less on each request the faster they come, and flat out the baseline gets them faster than we do. */
const RATES = { 'Each flat out': Infinity, 'Both at 4,000 exports a second': 4000 };

type Round = Record<'server' | 'postgres' | 'wall', number>;

export function benchAccept(tagged = false): Promise<void> {
  return Stage.use(async (stage) => {
    const fleet = Object.assign(new Fleet(500), { tagged });
    const distinct = fleet.bodies(4000);
    // Duplicates are the worker's business, so accepting one again costs the same.
    const bodies = Array<Buffer[]>(5).fill(distinct).flat();
    const org = await stage.org((await stage.serve({ ROLES: 'api' })).url);
    for (const name of tagged ? TAG_NAMES : [])
      await org.data(`mutation { addTag(attribute: "${name}") { dimension } }`);
    const ours = await stage.serve({ ROLES: 'ingest' });
    const bare = await stage.started(new Program([packagePath('bench/bare-fastify.mjs')]));

    for (const [name, perSecond] of Object.entries(RATES)) {
      const round = ({ url, pid }: typeof ours): Promise<Round> =>
        metered(
          {
            server: () => treeCpuMicros(pid) / bodies.length,
            postgres: () => stage.postgresCpuMicros() / bodies.length,
            wall: () => performance.now() / bodies.length,
          },
          () => postAll(url, org.ingest.key, bodies, { connections: CONNECTIONS, perSecond }),
        );
      const rounds = [];
      for (let count = 0; count <= ROUNDS; count++)
        rounds.push({ bare: await round(bare), ours: await round(ours) });
      console.log(`  ${name}`);
      show(rounds.slice(1));
    }
  });
}

function show(rounds: Record<'bare' | 'ours', Round>[]): void {
  const of = (side: 'bare' | 'ours', measure: keyof Round): number =>
    median(rounds.map((round) => round[side][measure]));
  figure('  bare Fastify', of('bare', 'server'), 'µs of CPU an export');
  figure('    taking', 1000 / of('bare', 'wall'), 'exports a second');
  figure('  the ingest process', of('ours', 'server'), 'µs of CPU an export');
  figure('    taking', 1000 / of('ours', 'wall'), 'exports a second');
  figure('  Postgres, beside it', of('ours', 'postgres'), 'µs of CPU an export');
  const times = median(rounds.map(({ bare, ours }) => ours.server / bare.server));
  verdict('  the ingest process against bare Fastify', times, '×', { atMost: 2 });
}
