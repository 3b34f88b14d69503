import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { Refusal } from '../errors';
import { type Prisma, PrismaClient } from '../generated/client';
import type { Log } from '../log';
import { Semaphores } from '../semaphores';
import { Connection, statementName } from './connection';
import { openPool } from './pool';
import { markAsSnapshot } from './remember';

export type Transaction = Prisma.TransactionClient;

/** A transaction in which Postgres shows one organisation's rows and no others. */
export interface Tenant {
  orgId: number;
  tx: Transaction;
}

interface Options {
  /** Every read sees the same moment, so that the parts of a report add up. */
  snapshot?: boolean;
  /**
   * For work that is done over and over, and would be done again after a crash. Its statements are planned once for each
   * connection, and its commit doesn't wait for the disk.
   */
  routine?: boolean;
}

const TRANSACTION = { maxWait: 15_000, timeout: 120_000 };
const SHARES = { calls: 10, jobs: 8 };
/** Of reads, and as many of writes, so that one organisation never holds the whole pool. */
const CONNECTIONS_PER_ORG = 3;
/** A client gives up after about eight seconds, and needs time for a second try. */
const URGENT = { size: 5, waitMs: 2000, silenceMs: 4000 };
/** Or a prepared statement's plan, made while a table was small, would go on reading all of it. */
const BY_INDEX = 'SET LOCAL enable_seqscan = off';

/** Some of the pool's connections: all that its users may hold, and one organisation's part of those. */
function shareOf(size: number): Record<'all' | 'ofOrg', Semaphores<string>> {
  const ms = TRANSACTION.maxWait;
  const tooMany = new Refusal('RATE_LIMITED', 'Your organisation has too many queries running. Try again.');
  return {
    all: new Semaphores(size, { ms, error: new Error('The wait for a connection ran into its timeout.') }),
    ofOrg: new Semaphores(CONNECTIONS_PER_ORG, { ms, error: tooMany }),
  };
}

/** The only way to the tables. Role and tenant are set for each transaction, which a pooler allows. */
export class Database {
  private readonly prisma: PrismaClient;
  private readonly pool: pg.Pool;
  /** Apart from the rest, so that slow reports never keep an export waiting for a connection. */
  private readonly urgentPool: pg.Pool;
  private readonly localSettings: string;
  private readonly urgentBegin: string;
  private share = shareOf(SHARES.calls);

  constructor(
    url: string,
    role: string,
    log: Log,
    private readonly statementMs = 30_000,
  ) {
    this.pool = openPool(
      url,
      { size: SHARES.calls + SHARES.jobs, waitMs: TRANSACTION.maxWait, silenceMs: statementMs + 5000 },
      log,
      Connection,
    );
    this.urgentPool = openPool(url, URGENT, log, Connection);
    this.prisma = new PrismaClient({ adapter: new PrismaPg(this.pool), errorFormat: 'minimal' });
    // Compiling a statement takes longer than any of ours runs. Prisma reads times as UTC.
    // Postgres expects one row from an organisation or a day that its statistics have not met, and a nested loop
    // planned on that is quadratic. A query that wants a look-up for each row says so, with a subquery.
    // The limit on idling frees the locks of a process that froze, or that the network cut off.
    this.localSettings = `SET LOCAL ROLE ${pg.escapeIdentifier(role)}; SET LOCAL jit = off; SET LOCAL work_mem = '32MB';
      SET LOCAL enable_nestloop = off; SET LOCAL timezone = 'UTC'; SET LOCAL statement_timeout = ${statementMs};
      SET LOCAL idle_in_transaction_session_timeout = ${statementMs}`;
    // A 200 promises that the export is on disk, whatever the server's default.
    this.urgentBegin = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL ROLE ${pg.escapeIdentifier(role)}; SET LOCAL tokentab.scope = 'service';
      SET LOCAL jit = off; SET LOCAL synchronous_commit = on; SET LOCAL statement_timeout = ${URGENT.silenceMs};
      SET LOCAL idle_in_transaction_session_timeout = ${2 * URGENT.silenceMs}`;
  }

  /** The same with a share of its own, so that no alert or turn at the ledger queues behind reports. A second client would cost 50 MB. */
  forJobs(): JobDatabase {
    const database = Object.create(this) as Database;
    database.share = shareOf(SHARES.jobs);
    return database;
  }

  forOrg<T>(orgId: number, work: (tenant: Tenant) => Promise<T>, options: Options = {}): Promise<T> {
    return this.share.ofOrg.run(`${orgId} ${options.snapshot ? 'reads' : 'writes'}`, () =>
      this.transaction(String(orgId), 'org', (tx) => work({ orgId, tx }), options),
    );
  }

  /** For work that comes before an organisation is known. Only the few tables with a `service` policy show. */
  acrossOrgs<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.transaction('', 'service', work, {});
  }

  /**
   * One statement with the rights of `acrossOrgs`, for the way from an export to its 200. With `prepares`, it is planned
   * once for each connection.
   */
  async runUrgently<Row extends object>(
    text: string,
    values: unknown[] = [],
    { prepares = false } = {},
  ): Promise<Row[]> {
    const client = await this.urgentPool.connect();
    try {
      await client.query(prepares ? `${this.urgentBegin}; ${BY_INDEX}` : this.urgentBegin);
      const isPrepared = prepares && (await (client as unknown as Connection).keepsStatements());
      const { rows } = await client.query<Row>({
        name: isPrepared ? statementName(text) : undefined,
        text,
        values,
      });
      await client.query('COMMIT');
      client.release();
      return rows;
    } catch (error) {
      // Closing the connection rolls back, also where it has stalled.
      client.release(true);
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.prisma.$disconnect();
    await Promise.all([this.pool.end(), this.urgentPool.end()]);
  }

  private transaction<T>(
    orgId: string,
    scope: 'org' | 'service',
    work: (tx: Transaction) => Promise<T>,
    { snapshot, routine = false }: Options,
  ): Promise<T> {
    // One message, since round trips are much of a short report's time.
    const opening = [
      `BEGIN ISOLATION LEVEL ${snapshot ? 'REPEATABLE READ' : 'READ COMMITTED'}`,
      `SET LOCAL tokentab.org = ${pg.escapeLiteral(orgId)}; SET LOCAL tokentab.scope = '${scope}'`,
      this.localSettings,
      ...(routine ? [BY_INDEX, 'SET LOCAL synchronous_commit = off'] : []),
    ];
    const run = (): Promise<T> =>
      this.prisma.$transaction(
        async (prismas) => {
          const tx = await Connection.open(prismas, opening.join(';'), routine);
          if (snapshot) markAsSnapshot(tx);
          return work(tx);
        },
        { maxWait: TRANSACTION.maxWait, timeout: Math.max(TRANSACTION.timeout, 4 * this.statementMs) },
      );
    return this.share.all.run('', run);
  }
}

/** What `forJobs` gives, under a name of its own for injection. */
export abstract class JobDatabase extends Database {}

/** Narrows a transaction of `acrossOrgs` to one organisation, such as one that it has just created. */
export async function enterOrg(tx: Transaction, orgId: number): Promise<Tenant> {
  await tx.$executeRaw`
    SELECT set_config('tokentab.org', ${String(orgId)}, true), set_config('tokentab.scope', 'org', true)`;
  return { orgId, tx };
}

/** Holds one of the organisation's named locks until the transaction ends. */
export async function lockFor({ orgId, tx }: Tenant, name: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${name}), ${orgId}::int)`;
}

/** The same without waiting. False where another transaction has it. */
export async function tryLockFor({ orgId, tx }: Tenant, name: string): Promise<boolean> {
  return (await tx.$executeRaw`SELECT WHERE pg_try_advisory_xact_lock(hashtext(${name}), ${orgId}::int)`) > 0;
}
