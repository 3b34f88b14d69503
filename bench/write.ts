import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { addTag, Inbox } from '@tokentab/ledger';
import { createOrg } from '@tokentab/orgs';
import { createLog, Database, migrate } from '@tokentab/platform';
import { readExport } from '@tokentab/telemetry';
import pg from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import { Fleet, TAG_NAMES } from './fleet';
import { median, metered, ownCpuMicros, peakMegabytes, treeCpuMicros, until } from './measure';
import { figure, verdict } from './report';
import { Stage } from './stage';

const DEVELOPERS = 500;
const EXPORTS_PER_ROUND = 15_000;
/** Node is still compiling during the first. */
const ROUNDS = { cold: 4, warm: 9 };
/** About what a worker takes at once. */
const ROWS_PER_COPY = 17_000;

export function benchWrite(tagged = false): Promise<void> {
  return Stage.use(async (stage) => {
    const log = createLog('warn');
    const database = new Database(stage.databaseUrl, await migrate(stage.databaseUrl), log);
    const client = new pg.Client(stage.databaseUrl);
    await client.connect();
    await client.query('CREATE TABLE copied (LIKE requests INCLUDING INDEXES)');
    const { org } = await database.acrossOrgs((tx) =>
      createOrg(tx, { name: 'Example', timeZone: 'Europe/Berlin', defaultBillingMode: 'TOKEN' }),
    );
    const inbox = new Inbox(database, () => undefined);
    const fleet = Object.assign(new Fleet(DEVELOPERS), { tagged });
    const tagNames = tagged ? TAG_NAMES : [];
    for (const name of tagNames) await database.forOrg(org.id, (tenant) => addTag(tenant, name));
    // All made first, so that the worker is kept about as busy as a real one.
    const backlogs = Array.from({ length: ROUNDS.cold + ROUNDS.warm }, () => {
      const written = fleet.requests;
      const exports = fleet
        .bodies(EXPORTS_PER_ROUND)
        .map((body) => readExport(body, 'protobuf', { nowMs: Date.now(), tagNames }));
      return { written, requests: fleet.requests - written, exports };
    });
    const worker = await stage.serve({ ROLES: 'worker' });
    const postgres = stage.postgresCpuMicros;

    const rounds = [];
    for (const { written, requests, exports } of backlogs) {
      // The ledger's lock holds the worker back until the whole backlog is there.
      await client.query("SELECT pg_advisory_lock(hashtext('ledger'), $1)", [org.id]);
      await Promise.all(exports.map(({ records }) => inbox.accept({ orgId: org.id, keyId: 1 }, records)));
      const lastId = (await client.query('SELECT max(id) FROM inbox')).rows[0].max;
      const write = await metered({ node: () => treeCpuMicros(worker.pid), postgres }, async () => {
        await client.query('SELECT pg_advisory_unlock_all()');
        await until(
          async () => (await client.query('SELECT FROM inbox WHERE id = $1', [lastId])).rowCount === 0,
          100,
        );
      });

      const { rows } = await client.query({
        text: 'SELECT * FROM requests WHERE id > $1',
        values: [written],
        rowMode: 'array',
      });
      if (rows.length !== requests) throw new Error('The worker did not write every request.');
      const copy = await metered({ node: ownCpuMicros, postgres }, () => copyRows(client, rows));
      rounds.push({ rows: rows.length, worker: write, copy });
    }
    await client.end();
    await database.close();

    const warm = rounds.slice(ROUNDS.cold);
    const total = ({ node, postgres }: { node: number; postgres: number }): number => node + postgres;
    figure(
      'COPY of the same rows, into a table with the same indexes',
      median(warm.map(({ rows, copy }) => total(copy) / rows)),
      'µs of CPU a row',
    );
    figure(
      '  of which in Postgres',
      median(warm.map(({ rows, copy }) => copy.postgres / rows)),
      'µs of CPU a row',
    );
    figure(
      'the worker, from inbox to rollups',
      median(warm.map(({ rows, worker }) => total(worker) / rows)),
      'µs of CPU a row',
    );
    figure(
      '  of which in Postgres',
      median(warm.map(({ rows, worker }) => worker.postgres / rows)),
      'µs of CPU a row',
    );
    verdict(
      'the worker against COPY',
      median(warm.map(({ worker, copy }) => total(worker) / total(copy))),
      '×',
      { atMost: 4 },
    );
    verdict("the worker's peak memory", peakMegabytes(worker.pid), 'MB', { atMost: 400 });
  });
}

async function copyRows(client: pg.Client, rows: unknown[][]): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_PER_COPY) {
    const lines = rows
      .slice(start, start + ROWS_PER_COPY)
      .map(
        (row) =>
          `${row.map((cell) => (cell instanceof Date ? cell.toISOString() : (cell ?? '\\N'))).join('\t')}\n`,
      );
    await pipeline(Readable.from([lines.join('')]), client.query(copyFrom('COPY copied FROM STDIN')));
  }
}
