import { rmSync } from 'node:fs';
import { createLog, Database, migrate, PrivatePostgres } from '@tokentab/platform';
import {
  Client,
  OrgClient,
  postgresPid,
  type Program,
  serveProcess,
  temporaryFolder,
} from '@tokentab/testing';
import pg from 'pg';
import { treeCpuMicros } from './measure';

const OPERATOR_TOKEN = 'operator-token-for-benchmarks';
const STATEMENT_MS = 600_000;

/** A Postgres as the service sets it up, with fsync on, and the processes of one benchmark. */
export class Stage {
  private readonly programs: Program[] = [];

  private constructor(
    readonly folder: string,
    private readonly postgres: PrivatePostgres,
  ) {}

  static async use(work: (stage: Stage) => Promise<void>): Promise<void> {
    const folder = temporaryFolder();
    const stage = new Stage(folder, await PrivatePostgres.start(folder, createLog('warn')));
    try {
      await work(stage);
    } finally {
      await Promise.all(stage.programs.map((program) => program.stop()));
      await stage.postgres.stop();
      rmSync(folder, { recursive: true });
    }
  }

  get databaseUrl(): string {
    return this.postgres.url;
  }

  readonly postgresCpuMicros = (): number => treeCpuMicros(postgresPid(this.folder));

  async started(program: Program): Promise<{ url: string; pid: number }> {
    this.programs.push(program);
    return { url: await program.listening(), pid: program.child.pid as number };
  }

  serve(env: Record<string, string> = {}): Promise<{ url: string; pid: number }> {
    return this.started(this.service(env));
  }

  /** Runs the service until it has filled the demo organisation. */
  async fillDemo(): Promise<void> {
    const program = this.service({}, '--demo');
    await this.started(program);
    await program.printed(/(The demo is ready)/);
    await program.stop();
  }

  private service(env: Record<string, string>, ...flags: string[]): Program {
    return serveProcess(
      { DATA_DIR: this.folder, DATABASE_URL: this.databaseUrl, OPERATOR_TOKEN, ...env },
      ...flags,
    );
  }

  /** As the superuser, on a connection of its own. */
  async connected<Result>(work: (client: pg.Client) => Promise<Result>): Promise<Result> {
    const client = new pg.Client(this.databaseUrl);
    await client.connect();
    return work(client).finally(() => client.end());
  }

  async query<Row extends object>(text: string, values?: unknown[]): Promise<Row[]> {
    return (await this.connected((client) => client.query<Row>(text, values))).rows;
  }

  /** The product's own way to the tables, with time for large statements. */
  async withDatabase<Result>(work: (database: Database) => Promise<Result>): Promise<Result> {
    const role = await migrate(this.databaseUrl);
    const database = new Database(this.databaseUrl, role, createLog('warn'), STATEMENT_MS);
    return work(database).finally(() => database.close());
  }

  org(url: string, settings?: object): Promise<OrgClient> {
    return OrgClient.create(new Client(url, OPERATOR_TOKEN), settings);
  }
}
