import { arrayLiteral, type Database, GroupCommit } from '@tokentab/platform';
import type { UsageRecord } from '@tokentab/telemetry';
import { atMsOf } from '../write/arrival';
import { BETWEEN_BATCHES, BETWEEN_EXPORTS, encodeRecords, INBOX_VERSION } from './format';

export interface Origin {
  orgId: number;
  keyId: number;
  uploadId?: number;
}

interface Batch {
  origin: Origin;
  recordCount: number;
  records: string;
  /** The times of its requests. Without any, they are the wrong way round. */
  earliestMs: number;
  latestMs: number;
}

/** Bounds a worker's memory, and how much one failing batch holds back. */
const RECORDS_PER_BATCH = 1000;
/** What fits on one of Postgres's pages. */
const JOINED_LENGTH = 7800;
const GATHER_MS = 15;
const GROUP_LIMIT = { weight: 4_000_000, weigh: ({ records }: Batch) => records.length };

/** Takes records durably, for a worker to put in the ledger. */
export class Inbox {
  // Two lanes, so that a live export never waits for an upload's commit.
  private readonly live = new GroupCommit<Batch>(
    (batches) => this.insert(joined(batches)),
    GROUP_LIMIT,
    GATHER_MS,
  );
  private readonly uploads = new GroupCommit<Batch>((batches) => this.insert(batches), GROUP_LIMIT);

  constructor(
    private readonly database: Database,
    private readonly wakeWorker: (orgId: number) => void,
  ) {}

  /** Resolves once the records are committed. While it waits, it keeps only their text. */
  accept(origin: Origin, records: UsageRecord[]): Promise<unknown> {
    const lane = origin.uploadId === undefined ? this.live : this.uploads;
    if (records.length === 0) return Promise.resolve();
    const [some, rest] = [records.slice(0, RECORDS_PER_BATCH), records.slice(RECORDS_PER_BATCH)];
    const commit = lane.add({
      origin,
      recordCount: some.length,
      records: encodeRecords(some),
      ...timesOf(some),
    });
    // One after another: records can share a resource's text, and written out all at once it could fill the memory.
    return rest.length === 0 ? commit : commit.then(() => this.accept(origin, rest));
  }

  private async insert(batches: Batch[]): Promise<void> {
    await this.database.runUrgently(
      `INSERT INTO inbox (org_id, key_id, upload_id, record_count, records, version, lane, earliest_at, latest_at)
       SELECT org_id, key_id, upload_id, record_count, records, $6, CASE WHEN upload_id IS NULL THEN 'LIVE' ELSE 'UPLOAD' END::"Lane",
         to_timestamp(earliest_ms / 1000), to_timestamp(latest_ms / 1000)
       FROM unnest($1::int[], $2::int[], $3::int[], $4::int[], string_to_array($5, $7), $8::float8[], $9::float8[])
         AS batch (org_id, key_id, upload_id, record_count, records, earliest_ms, latest_ms)`,
      [
        arrayLiteral(batches.map(({ origin }) => origin.orgId)),
        arrayLiteral(batches.map(({ origin }) => origin.keyId)),
        arrayLiteral(batches.map(({ origin }) => origin.uploadId)),
        arrayLiteral(batches.map(({ recordCount }) => recordCount)),
        batches.map(({ records }) => records).join(BETWEEN_BATCHES),
        INBOX_VERSION,
        BETWEEN_BATCHES,
        arrayLiteral(batches.map(({ earliestMs }) => finite(earliestMs))),
        arrayLiteral(batches.map(({ latestMs }) => finite(latestMs))),
      ],
      { prepares: true },
    );
    for (const orgId of new Set(batches.map(({ origin }) => origin.orgId))) this.wakeWorker(orgId);
  }
}

function timesOf(records: UsageRecord[]): Pick<Batch, 'earliestMs' | 'latestMs'> {
  const times = records.filter((record) => record.type === 'request').map(atMsOf);
  return { earliestMs: Math.min(...times), latestMs: Math.max(...times) };
}

const finite = (ms: number): number | null => (Number.isFinite(ms) ? ms : null);

/** Small exports of one key share a row, since a row costs more to store, find and delete than its text does. */
function joined(batches: Batch[]): Batch[] {
  const rows: Batch[] = [];
  const lastOfKey = new Map<number, Batch>();
  for (const batch of batches) {
    const { orgId, keyId } = batch.origin;
    const row = lastOfKey.get(keyId);
    if (row && row.origin.orgId === orgId && row.records.length + batch.records.length < JOINED_LENGTH) {
      row.records += BETWEEN_EXPORTS + batch.records;
      row.recordCount += batch.recordCount;
      row.earliestMs = Math.min(row.earliestMs, batch.earliestMs);
      row.latestMs = Math.max(row.latestMs, batch.latestMs);
    } else {
      rows.push(batch);
      lastOfKey.set(keyId, batch);
    }
  }
  return rows;
}
