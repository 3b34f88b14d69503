import { execFileSync } from 'node:child_process';
import { createWriteStream, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { packagePath } from '@tokentab/platform';
import { to as copyTo } from 'pg-copy-streams';
import type { Ledger } from './seed';

const CHDB = 'chdb@3.4.0';

interface Session {
  query(query: string, format?: string): string;
  cleanup(): void;
}

/** What ClickHouse is given: the raw requests, with all that Tokentab decided about them. */
const COLUMNS = {
  at: ["DateTime64(3, 'UTC')", "r.at AT TIME ZONE 'UTC'"],
  day: ['Date', 'r.day'],
  member: ['LowCardinality(String)', 'm.handle'],
  source: ['LowCardinality(String)', 'p.source'],
  model: ['LowCardinality(String)', 'p.model'],
  session: ['UInt32', 'r.session_id'],
  category: [
    "Enum8('MAIN', 'SUBAGENT', 'NARRATION', 'COMPACTION', 'SUGGESTION', 'HOUSEKEEPING')",
    'r.category',
  ],
  billing_mode: ["Enum8('TOKEN', 'SUBSCRIPTION', 'UNKNOWN')", 'r.billing_mode'],
  in_shares: ['UInt8', 'r.in_shares::int'],
  input_tokens: ['UInt32', 'r.input_tokens'],
  output_tokens: ['UInt32', 'r.output_tokens'],
  cache_read_tokens: ['UInt32', 'r.cache_read_tokens'],
  cache_write_tokens: ['UInt32', 'r.cache_write_tokens'],
  cache_write_1h_tokens: ['UInt32', 'r.cache_write_1h_tokens'],
  cost_nanos: ['Int64', 'r.cost_nanos'],
  reported_nanos: ['Int64', 'r.reported_nanos'],
};

/** ClickHouse in this process, with a ledger's requests in the typed table `requests`. */
export class ClickHouse {
  private constructor(private readonly session: Session) {}

  static async use(ledger: Ledger, work: (clickHouse: ClickHouse) => Promise<void>): Promise<void> {
    const session = new (installedChdb().Session)(join(ledger.stage.folder, 'clickhouse'));
    try {
      await loadRequests(session, ledger);
      await work(new ClickHouse(session));
    } finally {
      session.cleanup();
    }
  }

  run(statement: string): void {
    this.session.query(statement);
  }

  /** Has it keep a report's sums by day, as its users do for a slow dashboard. */
  project(name: string, query: string): void {
    this.run(`ALTER TABLE requests ADD PROJECTION ${name} (${query})`);
    this.run(`ALTER TABLE requests MATERIALIZE PROJECTION ${name} SETTINGS mutations_sync = 2`);
  }

  rows(query: string): unknown[][] {
    return (JSON.parse(this.session.query(query, 'JSONCompact')) as { data: unknown[][] }).data;
  }
}

async function loadRequests(session: Session, { stage }: Ledger): Promise<void> {
  const file = join(stage.folder, 'requests.tsv');
  const copy = `COPY (
    SELECT ${Object.values(COLUMNS).map(([, column]) => column)}
    FROM requests r JOIN members m ON m.id = r.member_id JOIN profiles p ON p.id = r.profile_id) TO STDOUT`;
  await stage.connected((client) => pipeline(client.query(copyTo(copy)), createWriteStream(file)));

  const structure = Object.entries(COLUMNS).map(([name, [type]]) => `${name} ${type}`);
  // Ordered by both reports' groups, and merged into one part a month.
  session.query(
    `CREATE TABLE requests (${structure}) ENGINE = MergeTree PARTITION BY toYYYYMM(day) ORDER BY (day, member, at)`,
  );
  session.query(`INSERT INTO requests SELECT * FROM file('${file}', TSV, $$${structure}$$)`);
  session.query('OPTIMIZE TABLE requests FINAL');
  rmSync(file);
}

/** It is half a gigabyte, so it stays out of the ordinary install. */
function installedChdb(): { Session: new (path: string) => Session } {
  const folder = packagePath('.cache/chdb');
  if (!existsSync(join(folder, 'node_modules/chdb'))) {
    console.log(`  Installing ${CHDB} into .cache/chdb`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
    execFileSync('npm', ['install', '--silent', '--ignore-scripts', CHDB], { cwd: folder, stdio: 'inherit' });
  }
  return createRequire(join(folder, 'package.json'))('chdb') as ReturnType<typeof installedChdb>;
}
