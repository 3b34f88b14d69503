// The fault test: npm run chaos [-- --short] [--seed N] [--queues Redis|Postgres]
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { holdsWithin, query } from '@tokentab/testing';
import fc from 'fast-check';
import { type Cluster, type QueueBackend, withCluster } from './cluster';
import { count, PATIENCE_MS } from './count';
import { Exporter } from './exporter';
import { type Fault, faultsFor } from './faults';
import { buildNextRelease } from './next-release';
import { Traffic } from './traffic';
import { upgrade } from './upgrade';
import { verdictsHold } from './verdicts';

const { values: options } = parseArgs({
  options: { short: { type: 'boolean' }, seed: { type: 'string', default: '1' }, queues: { type: 'string' } },
});
const BETWEEN_FAULTS_MS = 700;
const SHUFFLED_ROUNDS = options.short ? 1 : 3;
const TIME_LIMIT_MS = (options.short ? 10 : 40) * 60_000;

const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

/** One fault by itself, and how long the service takes to get over it. A later restart could hide a process that hangs. */
async function timeRecovery(
  cluster: Cluster,
  exporter: Exporter,
  traffic: Traffic,
  [name, strike]: Fault,
): Promise<void> {
  const givenUpBefore = traffic.givenUp;
  exporter.slowestAnswerMs = 0;
  await strike(cluster);
  const endedMs = performance.now();
  const number = await traffic.sendOne();
  const acceptedMs = performance.now() - endedMs;
  const isStored = async (): Promise<boolean> =>
    (
      await query(cluster.databaseUrl, 'SELECT FROM requests WHERE org_id = $1 AND duration_ms = $2', [
        traffic.org.id,
        number,
      ])
    ).length > 0;
  if (!(await holdsWithin(PATIENCE_MS, isStored)))
    throw new Error(`The workers never got over this: ${name}.`);
  const storedMs = performance.now() - endedMs;
  await sleep(3000);
  console.log(
    `  ${name.padEnd(46)} accepting after ${seconds(acceptedMs)}, storing after ${seconds(storedMs)}; ` +
      `slowest answer ${seconds(exporter.slowestAnswerMs)}, ${traffic.givenUp - givenUpBefore} exports given up`,
  );
}

/** Whether every promise was kept. */
async function run(backend: QueueBackend, cluster: Cluster): Promise<boolean> {
  const faults = faultsFor(backend);
  const exporter = new Exporter(cluster.ingest.map(({ url }) => url));
  const traffic = [
    await Traffic.prepare(cluster, exporter),
    await Traffic.prepare(cluster, exporter),
  ] as const;
  for (const each of traffic) each.start();
  await sleep(2000);

  if (!options.short) for (const fault of faults) await timeRecovery(cluster, exporter, traffic[0], fault);
  const orders = fc.shuffledSubarray(faults, { minLength: faults.length });
  for (const [name, strike] of fc
    .sample(orders, { seed: Number(options.seed), numRuns: SHUFFLED_ROUNDS })
    .flat()) {
    console.log(`  ${name}`);
    await strike(cluster);
    await sleep(BETWEEN_FAULTS_MS);
  }
  await upgrade(cluster, nextRelease);
  await Promise.all(traffic.map((each) => each.stop()));
  exporter.close();

  const counts = await Promise.all(traffic.map((each) => count(cluster, each)));
  for (const part of ['seen', 'broken'] as const) {
    for (const [index, label] of Object.keys(counts[0]?.[part] ?? {}).entries()) {
      const figures = counts.map((each) => String(Object.values(each[part])[index]).padStart(9));
      console.log(`${label.padEnd(30)}${figures.join('')}`);
    }
  }
  const verdictsKept = await verdictsHold(cluster);
  const crashes = [...cluster.ingest, cluster.api, ...cluster.workers].flatMap(({ crash }) => crash ?? []);
  for (const crash of crashes) console.log(crash);
  // A run in which nothing got through proves nothing.
  const kept = counts.every(
    ({ seen, broken }) => seen['alerts due'] > 0 && Object.values(broken).every((n) => n === 0),
  );
  return kept && verdictsKept && crashes.length === 0;
}

function fail(reason: string): never {
  console.error(`FAILED: ${reason}`);
  process.exit(1);
}

setTimeout(() => fail('the run reached its time limit.'), TIME_LIMIT_MS);
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => fail('the run was interrupted.'));

const nextRelease = await buildNextRelease();
const backends: QueueBackend[] = ['Redis', 'Postgres'];
const chosen = options.queues ?? (options.short ? 'Redis' : undefined);
if (chosen && !backends.includes(chosen as QueueBackend)) fail('--queues must be Redis or Postgres.');
for (const backend of backends.filter((each) => !chosen || each === chosen)) {
  console.log(`Two organisations, with the queues on ${backend}, seed ${options.seed}:`);
  if (!(await withCluster(backend, (cluster) => run(backend, cluster)))) fail('a promise was broken.');
}
console.log('Every promise was kept.');
process.exit(0);
