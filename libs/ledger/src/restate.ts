import { orgOf } from '@tokentab/orgs';
import {
  type Columns,
  dateFromDay,
  dayAt,
  raw,
  type Rows,
  selectFrom,
  sql,
  type Tenant,
} from '@tokentab/platform';
import { decide } from './decide';
import { loadFacts } from './facts';
import { lockLedger } from './lock';
import { changeRequests } from './rollups';
import { loadObserved, type StoredRequest } from './stored-requests';
import { decidedColumns } from './write/decided-columns';

export type Restatement = Rows.Restatement;

const REQUESTS_PER_STEP = 5000;
export const ALL_TIME = { since: new Date('2000-01-01'), before: new Date('2999-01-01') };

/**
 * The one way to rewrite history: call it in the transaction that changes a fact. Unfinished restatements
 * that this one covers are dropped, since each request is decided from all the facts at once.
 */
export async function requestRestatement(
  tenant: Tenant,
  reason: string,
  { since, before } = ALL_TIME,
): Promise<void> {
  const { orgId, tx } = tenant;
  const { timeZone } = await orgOf(tenant);
  const dateAt = (atMs: number): Date => dateFromDay(dayAt(new Date(atMs), timeZone));
  await tx.restatement.deleteMany({
    where: { orgId, finishedAt: null, since: { gte: since }, before: { lte: before } },
  });
  const { _sum } = await tx.orgDay.aggregate({
    where: { orgId, day: { gte: dateAt(since.getTime()), lte: dateAt(before.getTime() - 1) } },
    _sum: { requests: true },
  });
  await tx.restatement.create({
    data: { orgId, reason, since, before, cursorAt: since, totalRequests: _sum.requests ?? 0n },
  });
}

export function listRestatements({ orgId, tx }: Tenant, first: number): Promise<Restatement[]> {
  return tx.restatement.findMany({ where: { orgId }, orderBy: { id: 'desc' }, take: first });
}

/**
 * Restates the next few requests. The cursor commits with them and the rollups move with them, so a kill
 * at any point loses nothing. False where nothing was waiting.
 */
export async function restateStep(tenant: Tenant): Promise<boolean> {
  const { orgId, tx } = tenant;
  await lockLedger(tenant);
  const job = await tx.restatement.findFirst({ where: { orgId, finishedAt: null }, orderBy: { id: 'asc' } });
  if (!job) return false;
  const { sealedBefore } = await orgOf(tenant);
  // Some requests of a sealed day may be left while it is purged, and it must not change in part.
  if (sealedBefore && job.cursorAt < sealedBefore) {
    await tx.restatement.updateMany({
      where: { orgId, id: job.id },
      data: { cursorAt: sealedBefore, cursorId: 0, skippedBefore: sealedBefore },
    });
    return true;
  }

  const requests = await loadObserved(
    tenant,
    sql`at >= ${job.cursorAt} AND at < ${job.before} AND (at, id) > (${job.cursorAt}, ${job.cursorId})
      ORDER BY at, id LIMIT ${REQUESTS_PER_STEP}`,
  );
  const last = requests.at(-1);
  if (last) await redecide(tenant, requests, job.cursorAt, new Date(last.atMs));
  await tx.restatement.updateMany({
    where: { orgId, id: job.id },
    data: {
      ...(last && { cursorAt: new Date(last.atMs), cursorId: last.id }),
      doneRequests: { increment: requests.length },
      finishedAt: requests.length < REQUESTS_PER_STEP ? new Date() : null,
    },
  });
  return true;
}

async function redecide(
  tenant: Tenant,
  requests: StoredRequest[],
  firstAt: Date,
  lastAt: Date,
): Promise<void> {
  const facts = await loadFacts(tenant, requests);
  const rows = requests.map((request) => ({ id: request.id, decided: decide(request, facts) }));
  const decided = await decidedColumns(tenant, rows);
  const columns: Columns<(typeof rows)[number]> = { id: ['bigint', ({ id }) => id], ...decided };
  const of = (table: string): string =>
    Object.keys(decided)
      .map((name) => `${table}.${name}`)
      .join(', ');
  const inStep = sql`r.org_id = ${tenant.orgId} AND r.at BETWEEN ${firstAt} AND ${lastAt}`;

  await changeRequests(
    tenant,
    sql`
      fresh AS (${selectFrom(rows, columns)}),
      replaced AS (
        SELECT r.* FROM requests r JOIN fresh USING (id)
        WHERE ${inStep} AND ${raw(`(${of('r')}) IS DISTINCT FROM (${of('fresh')})`)}),
      restated AS (
        UPDATE requests r SET ${raw(`(${Object.keys(decided)}) = (${of('fresh')})`)} FROM fresh
        WHERE ${inStep} AND r.id = fresh.id AND ${raw(`(${of('r')}) IS DISTINCT FROM (${of('fresh')})`)}
        RETURNING r.*),
      delta AS (SELECT -1 AS sign, * FROM replaced UNION ALL SELECT 1, * FROM restated)`,
  );
}
