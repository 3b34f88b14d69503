import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { type OrgClient, StandInSlack } from '@tokentab/testing';
import { alertSeconds, watched } from './crossings';
import { fillInbox } from './fill-inbox';
import { LiveExports } from './live-exports';
import { metered, peakMegabytes, quantile, scaled } from './measure';
import { figure, verdict } from './report';
import { download, loadSeats, posted } from './seats';
import { Stage } from './stage';
import { drained } from './steady';

const SEATS = scaled(50_000);
const READERS = 4;
const STATEMENT =
  'statement(month: "2026-11") { rows { member { label } team { name } total { cash seatFee tokenBilled } } }';
const ADVICE =
  'seatAdvice(from: "2026-11-01", to: "2026-11-30") { yearlySaving members { member { label } verdict summary } }';

/** One process has every role. A large organisation does its month's end, while a small one is at work. */
export function benchNeighbour(): Promise<void> {
  return Stage.use(async (stage) => {
    const slack = await new StandInSlack().start();
    const { url, pid } = await stage.serve({ OUTBOUND_HOSTS: '127.0.0.1' });
    const [large, small] = [await stage.org(url), await watched(await stage.org(url), slack)];
    await stage.withDatabase((database) =>
      fillInbox(database, large, {
        requests: 5 * SEATS,
        perSession: 5,
        members: [0, SEATS - 1],
        from: '2026-11-01',
        days: 30,
        seed: 1,
      }),
    );
    await drained(stage);
    figure('peak memory after its history came in', peakMegabytes(pid), 'MB');
    const live = new LiveExports(small.org.ingest);
    await live.during(sleep(5000));
    const quiet = quantile(await live.during(sleep(15_000)), 0.99);

    const stalled: Socket[] = [];
    const byAll = (read: () => Promise<unknown>): Promise<unknown> =>
      Promise.all(Array.from({ length: READERS }, read));
    const steps: Record<string, () => Promise<unknown>> = {
      'a first roster, and its restatement': () =>
        loadSeats(large, SEATS, '2026-01-01').then(() => large.settled(600_000)),
      'four readers who stall': () => byAll(async () => stalled.push(await stalledReader(large))),
      'four downloads of the statement': () => byAll(() => download(large, '/v1/statements/2026-11.csv')),
      'seat advice': () => download(large, '/graphql', posted(ADVICE)),
      'closing the month': () => large.data('mutation { closeMonth(month: "2026-11") { month } }'),
      'a roster that moves everyone': () => loadSeats(large, SEATS, '2026-12-01', 1),
    };
    const ending = new AbortController();
    const alerts = alertSeconds([small], ending.signal);
    const busy: number[] = [];
    for (const [name, step] of Object.entries(steps)) {
      let latencies: number[] = [];
      const { ms } = await metered(
        { ms: () => performance.now() },
        async () => (latencies = await live.during(step())),
      );
      busy.push(...latencies);
      figure(
        name,
        ms / 1000,
        `s, with the slowest export at ${Math.max(...latencies).toFixed(0)} ms and ${peakMegabytes(pid).toFixed(0)} MB so far`,
      );
    }
    ending.abort();
    figure("the other's exports when quiet, 99th percentile", quiet, 'ms');
    verdict(`  and all ${busy.length} meanwhile`, quantile(busy, 0.99), 'ms', {
      atMost: Math.max(250, Math.round(5 * quiet)),
    });
    verdict('its slowest alert', Math.max(...(await alerts)), 's', { atMost: 15 });
    verdict("the service's peak memory", peakMegabytes(pid), 'MB', { atMost: 400 });
    for (const socket of stalled) socket.destroy();
    slack.stop();
  });
}

/** Asks for a large answer, and reads no more than its start. */
async function stalledReader({ url, key }: OrgClient): Promise<Socket> {
  const { hostname, port } = new URL(url);
  const { body } = posted(STATEMENT);
  const socket = connect(Number(port), hostname).on('error', () => undefined);
  socket.write(
    `POST /graphql HTTP/1.1\r\nHost: ${hostname}\r\nAuthorization: Bearer ${key}\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
  );
  await once(socket, 'readable');
  const start = String(socket.read(400));
  if (!start.includes('"rows"')) throw new Error(`The statement was refused: ${start}`);
  return socket;
}
