import { orgOf } from '@tokentab/orgs';
import { allOf, arrayOf, raw, selectFrom, sql, type Tenant } from '@tokentab/platform';
import { decide } from '../decide';
import { loadFacts } from '../facts';
import { changeRequests } from '../rollups';
import { decidedColumns, isDecidedOtherwise } from '../write/decided-columns';
import { nextRequests, type NextRequests } from './next-requests';
import type { Restatement } from './request';

/**
 * Restates the next few requests. The cursor commits with them and the rollups move with them, so a kill at any
 * point loses nothing. The caller has entered the ledger. True where more is waiting.
 */
export async function restateStep(tenant: Tenant): Promise<boolean> {
  const { orgId, tx } = tenant;
  const waiting = await tx.restatement.findMany({
    where: { orgId, finishedAt: null },
    orderBy: { id: 'asc' },
  });
  // The one with the least left goes first, so that a merge never waits for a day's repricing.
  const left = ({ totalRequests, doneRequests }: Restatement): number => Number(totalRequests - doneRequests);
  const [job] = waiting.sort((a, b) => left(a) - left(b));
  if (!job) return false;

  const next = await nextRequests(tenant, job, (await orgOf(tenant)).timeZone);
  await redecide(tenant, next);
  const isFinished = next.cursor.cursorAt >= job.before;
  await tx.restatement.updateMany({
    where: { orgId, id: job.id },
    data: {
      ...next.cursor,
      doneRequests: { increment: next.requests.length },
      finishedAt: isFinished ? new Date() : null,
    },
  });
  return !isFinished || waiting.length > 1;
}

async function redecide(tenant: Tenant, { requests, scattered }: NextRequests): Promise<void> {
  const [first, last] = [requests[0], requests.at(-1)];
  if (!first || !last) return;
  const facts = await loadFacts(tenant, requests);
  const rows = requests.map((request) => ({ id: request.id, decided: decide(request, facts) }));
  const decided = await decidedColumns(tenant, rows);
  const names = Object.keys(decided);
  const times = (): string[] => requests.map(({ atMs }) => new Date(atMs).toISOString());
  const changed = allOf([
    sql`r.org_id = ${tenant.orgId} AND r.at BETWEEN ${new Date(first.atMs)} AND ${new Date(last.atMs)}`,
    scattered && sql`r.at = ANY(${arrayOf('timestamptz', times())})`,
    sql`r.id = fresh.id AND ${isDecidedOtherwise(decided)}`,
  ]);

  await changeRequests(
    tenant,
    sql`
      fresh AS (${selectFrom(rows, { id: ['bigint', ({ id }) => id], ...decided })}),
      replaced AS (SELECT r.* FROM requests r, fresh WHERE ${changed}),
      restated AS (
        UPDATE requests r SET ${raw(`(${names}) = (${names.map((name) => `fresh.${name}`)})`)} FROM fresh
        WHERE ${changed} RETURNING r.*),
      delta AS (SELECT -1 AS sign, * FROM replaced UNION ALL SELECT 1, * FROM restated)`,
    { cause: null },
  );
}
