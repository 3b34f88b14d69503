import {
  arrayOf,
  type Clock,
  type Database,
  isOverTimeLimit,
  isPassingFault,
  type Log,
  type Sql,
  sql,
  summarise,
  type Tenant,
} from '@tokentab/platform';
import { enterLedger } from '../rules/apply';
import type { Arrival } from '../write/arrival';
import { writeRecords } from '../write/write-records';
import { BETWEEN_BATCHES, INBOX_VERSION, recordDecoder } from './format';

const RECORDS_PER_WRITE = 25_000;
/** An upload fills every write, and a smaller one takes less memory and holds up live exports less. */
const UPLOADED_RECORD_WEIGHT = 6;
/** Twice the usual. Records with longer text weigh more, so that a write is bounded in bytes too. */
const BYTES_PER_RECORD = 500;
const BATCHES_PER_WRITE = 2500;
const MAX_FAILURES = 3;

const WEIGHT = sql`greatest(record_count, octet_length(records) / ${BYTES_PER_RECORD}::int)
  * CASE lane WHEN 'UPLOAD' THEN ${UPLOADED_RECORD_WEIGHT}::int ELSE 1 END`;

export interface TurnSetup {
  log: Log;
  clock: Clock;
  /** As `registerRules` gave it. */
  rulesVersion: number;
  /** Before a batch that failed is tried again. */
  retryMs: number;
  /** Runs in the write's transaction, which is cheaper than one of its own. */
  afterWrite?(tenant: Tenant): Promise<unknown>;
}

interface Drained {
  /** After a full write, more are waiting. */
  drained: 'idle' | 'partial' | 'full';
  /** Whether a restatement may be waiting. */
  restating: boolean;
}

/** Id, key, upload, version, weight. */
type Heading = [number, number, number | null, number, number];

/** Moves the next batches of one organisation into the ledger. One in a newer format waits for a newer worker. */
export function drainInbox(database: Database, orgId: number, setup: TurnSetup): Promise<Drained> {
  const next = sql`
    SELECT id FROM (
      SELECT id, sum(weight) OVER (ORDER BY lane, id) - weight AS records_before
      FROM (
        SELECT id, lane, ${WEIGHT} AS weight FROM inbox
        WHERE org_id = ${orgId} AND lane < 'SET_ASIDE' AND version <= ${INBOX_VERSION}
          AND (retry_at IS NULL OR retry_at <= now())
        ORDER BY lane, id LIMIT ${BATCHES_PER_WRITE}) waiting) counted
    WHERE records_before < ${RECORDS_PER_WRITE}`;
  return writeOrSplit(database, orgId, sql`ARRAY(${next})`, setup);
}

/** Where a write fails, halves are tried until the batch at fault stands alone. The others go through. */
async function writeOrSplit(database: Database, orgId: number, ids: Sql, setup: TurnSetup): Promise<Drained> {
  let claimed: number[] = [];
  let weight = 0;
  let restating = false;
  try {
    await database.forOrg(
      orgId,
      async (tenant) => {
        ({ restating } = await enterLedger(tenant, setup.rulesVersion));
        const batches = await claim(tenant, ids);
        claimed = batches.map(({ id }) => id);
        weight = batches.reduce((sum, batch) => sum + batch.weight, 0);
        const arrivals = batches.flatMap((batch) => batch.arrivals());
        await writeRecords(tenant, arrivals, setup.clock.now());
        if (arrivals.length > 0) await setup.afterWrite?.(tenant);
      },
      { routine: true },
    );
  } catch (error) {
    const isTooMuch = isOverTimeLimit(error) && claimed.length > 1;
    if ((isPassingFault(error) && !isTooMuch) || claimed.length === 0) throw error;
    if (claimed.length === 1) {
      setup.log.error({ error, orgId, batchId: claimed[0] }, 'A batch could not be written');
      await database.forOrg(orgId, (tenant) =>
        noteFailure(tenant, claimed[0] as number, error, setup.retryMs),
      );
    } else {
      const middle = Math.floor(claimed.length / 2);
      for (const half of [claimed.slice(0, middle), claimed.slice(middle)]) {
        await writeOrSplit(database, orgId, arrayOf('bigint', half), setup);
      }
    }
  }
  const isFull = claimed.length >= BATCHES_PER_WRITE || weight >= RECORDS_PER_WRITE;
  return { restating, drained: claimed.length === 0 ? 'idle' : isFull ? 'full' : 'partial' };
}

async function claim(
  { orgId, tx }: Tenant,
  ids: Sql,
): Promise<{ id: number; weight: number; arrivals(): Arrival[] }[]> {
  // Two values cross the driver, not thousands of rows.
  const [claimed] = await tx.$queryRaw<{ headings: string | null; bodies: string | null }[]>`
    WITH claimed AS (DELETE FROM inbox WHERE org_id = ${orgId} AND id = ANY(${ids}) RETURNING *),
      live AS (SELECT max(received_at) AS at FROM claimed WHERE upload_id IS NULL),
      seen AS (
        UPDATE orgs SET last_export_at = (SELECT at FROM live) WHERE id = (
          SELECT id FROM orgs WHERE id = ${orgId} AND coalesce(last_export_at, 'epoch') < (SELECT at FROM live) - interval '1 minute'
          FOR NO KEY UPDATE SKIP LOCKED))
    SELECT json_agg(json_build_array(id, key_id, upload_id, version, ${WEIGHT}))::text AS headings,
      string_agg(records, ${BETWEEN_BATCHES}) AS bodies
    FROM claimed`;
  const decodeRecords = recordDecoder();
  const bodies = claimed?.bodies?.split(BETWEEN_BATCHES) ?? [];
  const batches = (JSON.parse(claimed?.headings ?? '[]') as Heading[]).map(
    ([id, keyId, uploadId, version, weight], index) => ({
      id,
      weight,
      arrivals: () =>
        decodeRecords(version, bodies[index] ?? '').map((record) => ({ record, keyId, uploadId })),
    }),
  );
  return batches.sort((a, b) => a.id - b.id);
}

async function noteFailure(
  { orgId, tx }: Tenant,
  id: number,
  error: unknown,
  retryMs: number,
): Promise<void> {
  await tx.$executeRaw`
    UPDATE inbox SET failures = failures + 1, last_error = ${summarise(error)},
      retry_at = now() + ${retryMs} * interval '1 millisecond',
      lane = CASE WHEN failures + 1 >= ${MAX_FAILURES} THEN 'SET_ASIDE' ELSE lane END
    WHERE org_id = ${orgId} AND id = ${id}`;
}
