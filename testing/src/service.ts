import { Writable } from 'node:stream';
import { createLog, freePort, randomSecret, readSettings } from '@tokentab/platform';
import {
  INTERVALS,
  Jobs,
  type QueueProcessor,
  type RunningServer,
  type ServerOptions,
  startServer,
  Workers,
} from '@tokentab/server';
import pg from 'pg';
import { afterAll, beforeAll, inject, onTestFinished, vi } from 'vitest';
import { Client, OrgClient } from './client';
import { databaseUrl, query } from './databases';
import { hearJobsOf, untilJobsHave } from './job-ends';
import { StandInSlack } from './slack';

export { untilJobsHave };

export const OPERATOR_TOKEN = 'operator-token-for-tests';
/** The service's clock stands at this moment, a Friday. */
export const NOW = '2026-12-25T18:00:00Z';
const PACE_MS = 50;
type QueueName = keyof Jobs['queues'];
/** The post's timeout stays long: a busy machine must not pass for a Slack that doesn't answer. */
const SHORT_INTERVALS = {
  wakeMs: 25,
  pullPauseMs: 5,
  // Longer, since sweeping costs even an idle service. A test that waits for a sweep asks for one.
  sweepMs: 10_000,
  retryMs: 100,
  gatherMs: 50,
  gatherInARunMs: 100,
  paceMs: PACE_MS,
  backoffMs: PACE_MS,
};

const PENDING_WORK = `
  SELECT FROM inbox WHERE org_id = $1 UNION ALL SELECT FROM restatements WHERE org_id = $1 AND finished_at IS NULL
  UNION ALL SELECT FROM orgs WHERE id = $1 AND rules_version < (SELECT max(version) FROM rule_sets) LIMIT 1`;

/** What the operator's `createOrg` stores, at a seventh of its cost. operator.test.ts holds the two alike. */
const NEW_ORG = `
  WITH org AS (INSERT INTO orgs (name, time_zone, default_billing_mode) VALUES ($1, $2, $3) RETURNING id),
    given (name, role, secret) AS (VALUES ('First admin key', 'ADMIN'::"Role", $4), ('First ingest key', 'INGEST', $5)),
    keys AS (INSERT INTO access_keys (org_id, name, role) SELECT id, name, role FROM org, given RETURNING *)
  INSERT INTO key_secrets (hash, org_id, key_id, hint)
  SELECT encode(sha256(secret::bytea), 'hex'), org_id, id, right(secret, 4) FROM keys JOIN given USING (role)
  RETURNING org_id`;

/** For a file whose tests send many exports at once, so that the ledger takes them in few turns. */
export const IN_BULK = { wakeMs: 300 };

/** One for each of Vitest's workers, which ends with it. A test keeps apart by making its own channels. */
export const slack = await new StandInSlack(PACE_MS * 0.9).start();

export async function freshDatabase(): Promise<string> {
  const { url, template } = inject('postgres');
  const name = `${template}_${randomSecret().slice(0, 8)}`;
  await query(url, `CREATE DATABASE ${name} TEMPLATE ${template}`);
  return databaseUrl(url, name);
}

/** A round trip then costs less than over TCP. */
function overSocket(url: string): string {
  const { socketFolder } = inject('postgres');
  return socketFolder ? `${url}?host=${socketFolder}` : url;
}

/** The whole service in this process, on a database of its own. Only its clock is stood in for. */
export class TestService {
  databaseUrl = '';
  now = new Date(NOW);
  logged = '';
  port = 0;
  /** Some tests bring one of a plain owner, from whom row security hides every row. */
  private isOwnDatabase = false;
  private running?: RunningServer;
  private pool?: pg.Pool;

  constructor(
    readonly env: Record<string, string> = {},
    readonly intervals: ServerOptions['intervals'] = {},
  ) {}

  get server(): RunningServer {
    if (!this.running) throw new Error('The service is not running.');
    return this.running;
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Its port changes with each start. */
  get grpcUrl(): string {
    if (!this.server.grpcUrl) throw new Error('The service lacks the ingest role.');
    return this.server.grpcUrl;
  }

  get operator(): Client {
    return new Client(this.url, OPERATOR_TOKEN);
  }

  /** After a stop, it starts again on the same database and port. */
  async start(env: Record<string, string> = {}): Promise<this> {
    this.isOwnDatabase ||= !this.databaseUrl && !('DATABASE_URL' in this.env);
    this.databaseUrl ||= await freshDatabase();
    this.port ||= await freePort();
    const settings = readSettings({
      PORT: String(this.port),
      GRPC_PORT: '0',
      DATABASE_URL: this.isOwnDatabase ? overSocket(this.databaseUrl) : this.databaseUrl,
      REDIS_URL: process.env.REDIS_URL,
      OPERATOR_TOKEN,
      SECRET_KEY: 'a-secret-key-for-tests-of-32-characters',
      OUTBOUND_HOSTS: '127.0.0.1',
      SLACK_API_URL: slack.apiUrl,
      // So that no test calls the real one.
      ANTHROPIC_API_URL: slack.apiUrl,
      ...this.env,
      ...env,
    });
    const sink = new Writable({
      write: (line: Buffer, _encoding, done) => {
        this.logged += line.toString();
        if (process.env.TEST_LOG) process.stderr.write(line);
        done();
      },
    });
    this.running = await startServer(settings, {
      clock: { now: () => this.now },
      log: createLog('debug', sink),
      intervals: { ...SHORT_INTERVALS, ...this.intervals },
    });
    for (const { worker } of this.processors) hearJobsOf(worker);
    return this;
  }

  async stop(): Promise<void> {
    await this.running?.stop();
    await this.pool?.end();
    this.running = this.pool = undefined;
  }

  async restart(env?: Record<string, string>): Promise<void> {
    await this.stop();
    await this.start(env);
  }

  /** Another process on the same database and clock. One without the api role starts in half the time. */
  sibling(env: Record<string, string>): TestService {
    const other = new TestService({ ...this.env, PUBLIC_URL: this.url, ...env }, this.intervals);
    Object.assign(other, { databaseUrl: this.databaseUrl, isOwnDatabase: this.isOwnDatabase });
    return Object.defineProperty(other, 'now', { get: () => this.now });
  }

  async org(settings?: object): Promise<OrgClient> {
    const org = await (this.isOwnDatabase
      ? this.insertOrg(settings)
      : OrgClient.create(this.operator, settings));
    org.settled = () =>
      untilJobsHave(
        org.id,
        async () => !(await org.hasPendingWork()),
        // The database may be away, as a test meant it to be.
        () => this.sweep('ledger').catch(() => undefined),
      );
    return org;
  }

  /** As the database's owner, outside the service. */
  async sql(text: string, values?: unknown[], name?: string): Promise<pg.QueryResultRow[]> {
    if (!this.running) return query(this.databaseUrl, text, values);
    this.pool ??= new pg.Pool({ connectionString: overSocket(this.databaseUrl), max: 2 }).on(
      'error',
      () => undefined,
    );
    return (await this.pool.query({ text, values, name })).rows;
  }

  /** A transaction of the owner's that has run the statement, and stays open until the test ends. */
  async holding(
    statement: string,
    whenDone: (end: () => Promise<void>) => void = onTestFinished,
  ): Promise<pg.Client> {
    const client = new pg.Client(this.databaseUrl);
    await client.connect();
    whenDone(() => client.end());
    await client.query(`BEGIN; ${statement}`);
    return client;
  }

  /** Sweeps now, as the schedule does every few seconds. A process without the worker role doesn't. */
  async sweep(queue: QueueName): Promise<void> {
    const processor = this.processors.find(({ queueName }) => queueName === queue);
    await processor?.schedules.sweep?.run();
  }

  /** What is sent or changed meanwhile waits, as if no worker ran. */
  async whilePaused<T>(work: () => Promise<T>): Promise<T> {
    const { ledger, purge } = this.server.app.get(Jobs).queues;
    await Promise.all([ledger.pause(), purge.pause()]);
    try {
      for (const queue of [ledger, purge])
        await vi.waitUntil(async () => (await queue.getActiveCount()) === 0, {
          timeout: 20_000,
          interval: 10,
        });
      return await work();
    } finally {
      await Promise.all([ledger.resume(), purge.resume()]);
    }
  }

  /**
   * Its workers take no more jobs until the test ends, or the function returned is called. With a sibling that starts
   * meanwhile, this is a restart that spares the shared service its caches.
   */
  async stopWorking(): Promise<() => void> {
    const workers = this.processors.map(({ worker }) => worker);
    const resume = (): void => workers.forEach((worker) => void worker.resume());
    onTestFinished(resume);
    await Promise.all(workers.map((worker) => worker.pause()));
    return resume;
  }

  /** A job that is cut off then starts again within a second. For a service of its own, since this lasts. */
  async noticeStallsSoon(): Promise<void> {
    for (const { worker } of this.processors) {
      const attempt = worker['checkConnectionError'].bind(worker);
      // BullMQ has no option for its five seconds of rest after a look for such jobs that failed.
      worker['checkConnectionError'] = (work) => attempt(work, 100);
      Object.assign(worker.opts, { lockDuration: 500, stalledInterval: 250 });
      await worker.startStalledCheckTimer();
    }
  }

  private async insertOrg(settings?: object): Promise<OrgClient> {
    const given = { name: 'Example', timeZone: 'UTC', defaultBillingMode: 'UNKNOWN', ...settings };
    const [adminKey, ingestKey] = [randomSecret('tt_admin_'), randomSecret('tt_ingest_')];
    const values = [given.name, given.timeZone, given.defaultBillingMode, adminKey, ingestKey];
    const [made] = await this.sql(NEW_ORG, values, 'new org');
    const org = new OrgClient(this.url, String(made?.org_id), adminKey, ingestKey);
    // Asking the API this often would cost more than the work that is waited for.
    org.hasPendingWork = async () => (await this.sql(PENDING_WORK, [org.id], 'pending')).length > 0;
    return org;
  }

  private get processors(): QueueProcessor[] {
    return this.server.app.get(Workers).processors;
  }
}

const shared = new TestService();

/**
 * The service that the files of one of Vitest's workers share, since a start costs as much as a dozen tests. Each test
 * keeps apart by making an organisation.
 */
export function useService(intervals: ServerOptions['intervals'] = {}): TestService {
  beforeAll(async () => {
    if (!shared.databaseUrl) await shared.start();
    Object.assign(shared.server.config.intervals, INTERVALS, SHORT_INTERVALS, intervals);
  });
  afterAll(async () => {
    shared.now = new Date(NOW);
    shared.logged = '';
    // So that no work runs on beside the next file's.
    await shared.sql('DELETE FROM alert_rules; DELETE FROM alert_messages; DELETE FROM inbox');
    slack.hangUp();
  });
  return shared;
}

/** For a file that needs other settings, or would leave the shared service or its database changed. */
export function useOwnService(...options: ConstructorParameters<typeof TestService>): TestService {
  const service = new TestService(...options);
  beforeAll(() => service.start());
  afterAll(() => service.stop());
  return service;
}
