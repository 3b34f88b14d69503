import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { addDays } from '@tokentab/platform';
import { to as copyTo } from 'pg-copy-streams';
import { fillInbox } from './fill-inbox';
import { seedLedger } from './ledger/seed';
import { metered, peakMegabytes, race, scaled, treeCpuMicros } from './measure';
import { figure, verdict } from './report';
import { download, loadSeats } from './seats';
import { Stage } from './stage';

const SEATS = scaled(5000);
const CLOSED = 24;
const REQUESTS = scaled(1_000_000);

/** Two organisations have the same seats and history, and one has closed it all. */
export function benchClosed(): Promise<void> {
  return Stage.use(async (stage) => {
    const { url, pid } = await stage.serve();
    const [open, closed] = [await stage.org(url), await stage.org(url)];
    const months = Array.from({ length: CLOSED }, (_, index) =>
      addDays('2024-11-15', Math.round(index * 30.44)).slice(0, 7),
    );
    for (const org of [open, closed]) {
      await loadSeats(org, SEATS, '2024-11-01');
      const history = { requests: 20 * SEATS, perSession: 5, from: '2024-11-01', days: 760, seed: 1 };
      await stage.withDatabase((database) =>
        fillInbox(database, org, { ...history, members: [0, SEATS - 1] }),
      );
      await org.settled(600_000);
    }
    for (const month of months) await closed.data(`mutation { closeMonth(month: "${month}") { month } }`);
    await stage.query('VACUUM ANALYZE');
    const path = '/v1/statements/2026-11.csv';
    const ms = await race({ open: () => download(open, path), closed: () => download(closed, path) }, 15);
    figure(`a statement of ${SEATS.toLocaleString('en-US')} seats, with no closed month`, ms.open, 'ms');
    verdict(`  and after ${CLOSED}`, ms.closed / ms.open, '×', { atMost: 1.5 });
    verdict("the service's peak memory", peakMegabytes(pid), 'MB', { atMost: 400 });
  });
}

/** A tenth of the days against all of them, in an organisation with a roster. */
export function benchDownload(): Promise<void> {
  return Stage.use(async (stage) => {
    const { org, range, pid } = await seedLedger(stage, REQUESTS, 70);
    await loadSeats(org, 5000, '2027-06-01');
    await org.settled(600_000);
    const meters = { cpu: () => treeCpuMicros(pid) + stage.postgresCpuMicros(), ms: () => performance.now() };
    const csv = async (from: string): Promise<Record<'rows' | 'cpu' | 'ms' | 'peak', number>> => {
      let rows = 0;
      const path = `/v1/reports/requests.csv?from=${from}&to=${range.to}`;
      const used = await metered(meters, async () => (rows = (await download(org, path)) - 1));
      figure(
        `${rows.toLocaleString('en-US')} requests as CSV`,
        used.ms / 1000,
        `s, and ${peakMegabytes(pid).toFixed(0)} MB so far`,
      );
      return { rows, ...used, peak: peakMegabytes(pid) };
    };
    await csv(addDays(range.to, -6));
    const [tenth, all] = [await csv(addDays(range.to, -6)), await csv(range.from)];
    const copy = await metered(meters, () =>
      stage.connected((client) =>
        pipeline(
          client.query(
            copyTo('COPY (SELECT * FROM requests ORDER BY org_id, at, id) TO STDOUT (FORMAT csv)'),
          ),
          new Writable({ write: (_chunk, _encoding, done) => done() }),
        ),
      ),
    );
    verdict('CPU for a row, with ten times the rows', all.cpu / all.rows / (tenth.cpu / tenth.rows), '×', {
      atMost: 1.1,
    });
    figure('its time against COPY TO of the bare rows', all.ms / copy.ms, '×');
    verdict('peak memory, with ten times the rows', all.peak / tenth.peak, '×', { atMost: 1.2 });
    verdict("the service's peak memory", all.peak, 'MB', { atMost: 400 });
  });
}
