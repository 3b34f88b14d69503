import { randomBytes } from 'node:crypto';
import { allOf, arrayOf, type Database, type Moments, type Rows, sql, type Tenant } from '@tokentab/platform';

export interface InboxState {
  /** How long the oldest waiting batch of each lane has waited. 0 where there is none. */
  liveSeconds: number;
  uploadSeconds: number;
  setAsideBatches: number;
}

/** Random, so that it stays long enough to need a page of its own. */
const PROBE = randomBytes(5400).toString('base64');

/** Throws where an export would fail too: on a standby or a full disk, without rights, or behind a lock. It keeps nothing. */
export async function tryInbox(database: Database): Promise<void> {
  await database.runUrgently(`
    INSERT INTO inbox (org_id, key_id, record_count, records, version, lane) VALUES (0, 0, 0, '${PROBE}', 0, 'LIVE');
    ROLLBACK AND CHAIN`);
}

/** Of all organisations. */
export async function inboxState(database: Database): Promise<InboxState> {
  // Given one lane, Postgres may go through the whole inbox by id, once for each organisation. A range keeps it to the index.
  const waited = (lane: string): string => `coalesce(extract(epoch FROM now() - min(
    (SELECT received_at FROM inbox WHERE org_id = orgs.id AND lane BETWEEN '${lane}' AND '${lane}'
     ORDER BY lane, id LIMIT 1))), 0)::float8`;
  const [state] = await database.runUrgently<InboxState>(`
    SELECT ${waited('LIVE')} AS "liveSeconds", ${waited('UPLOAD')} AS "uploadSeconds",
      coalesce(sum((SELECT count(*) FROM inbox WHERE org_id = orgs.id AND lane = 'SET_ASIDE')), 0)::int
        AS "setAsideBatches"
    FROM orgs`);
  return state as InboxState;
}

/** Batches with requests of some time, which are acknowledged and not in the ledger. */
export interface Backlog {
  /** Uploads, and live exports with a request from before `liveSince`. */
  waiting: number;
  /** The other live exports. */
  live: number;
  failed: number;
  /** Pass it as `upToId`, to leave out what is acknowledged from now on. */
  lastId: bigint;
}

export async function backlogIn(
  { orgId, tx }: Tenant,
  { since, before }: Moments,
  liveSince: Date,
  upToId?: bigint,
): Promise<Backlog> {
  const [backlog] = await tx.$queryRaw<Backlog[]>`
    SELECT count(*) FILTER (WHERE NOT failed AND NOT live)::int AS waiting, count(*) FILTER (WHERE live)::int AS live,
      count(*) FILTER (WHERE failed)::int AS failed, coalesce(max(id), 0) AS "lastId"
    FROM (
      SELECT id, lane = 'SET_ASIDE' AS failed, lane = 'LIVE' AND earliest_at >= ${liveSince} AS live FROM inbox
      WHERE org_id = ${orgId} AND earliest_at < ${before} AND latest_at >= ${since}
        AND ${allOf([upToId !== undefined && sql`id <= ${upToId}`])}) batches`;
  return backlog as Backlog;
}

export type FailedBatch = Pick<Rows.InboxBatch, 'id' | 'keyId' | 'receivedAt' | 'recordCount' | 'lastError'>;

export function listFailedBatches({ orgId, tx }: Tenant, first: number): Promise<FailedBatch[]> {
  return tx.inboxBatch.findMany({
    where: { orgId, lane: 'SET_ASIDE' },
    select: { id: true, keyId: true, receivedAt: true, recordCount: true, lastError: true },
    orderBy: { id: 'asc' },
    take: first,
  });
}

/** Puts these batches, or all, back in the queue, and returns how many. */
export function retryFailedBatches({ orgId, tx }: Tenant, ids?: number[]): Promise<number> {
  return tx.$executeRaw`
    UPDATE inbox SET failures = 0, retry_at = NULL,
      lane = CASE WHEN upload_id IS NULL THEN 'LIVE' ELSE 'UPLOAD' END::"Lane"
    WHERE org_id = ${orgId} AND lane = 'SET_ASIDE' AND ${allOf([ids && sql`id = ANY(${arrayOf('bigint', ids)})`])}`;
}
