import { NONE } from '@tokentab/orgs';
import {
  addDays,
  arrayOf,
  type Day,
  dayAt,
  groupedBy,
  jsonRows,
  midnightAfter,
  raw,
  someOrg,
  sql,
  startOfDay,
  type Tenant,
  wholeMonths,
} from '@tokentab/platform';
import { loadObserved, type StoredRequest } from '../stored-requests';
import type { Restatement } from './request';
import { type Matching, matching, scopeOf, takesAll } from './scope';

/** Fewer would move the same rollup rows more often, and more would hold up live exports for over half a second. */
const REQUESTS_PER_STEP = 10_000;
const DAYS_PER_STEP = 31;
const SESSIONS_PER_STEP = 1000;

/** The time from a cursor on that one step looks at. With sessions, no other has a request in the scope. */
interface Stretch {
  since: Date;
  before: Date;
  sessionIds?: number[];
}

export interface NextRequests {
  requests: StoredRequest[];
  /** Whether they lie far apart, among other requests. */
  scattered: boolean;
  /** Where the next step starts. */
  cursor: { cursorAt: Date; cursorId: number };
}

/** The next few requests in a restatement's scope, in order of time. */
export async function nextRequests(
  tenant: Tenant,
  job: Restatement,
  timeZone: string,
): Promise<NextRequests> {
  const scope = scopeOf(job);
  const conditions = await matching(tenant, scope);
  const stretch: Stretch = takesAll(scope)
    ? { since: job.cursorAt, before: job.before }
    : await nextStretch(tenant, job.cursorAt, conditions, timeZone);
  const { since, sessionIds } = stretch;
  const before = stretch.before < job.before ? stretch.before : job.before;
  const months = wholeMonths({ since, before });
  // Given narrower times, Postgres might read everyone's requests in them rather than use the session's index.
  const source = sessionIds
    ? sql`unnest(${arrayOf('int', [...new Set(sessionIds)])}) wanted, LATERAL (
        SELECT * FROM requests WHERE session_id = wanted AND at >= ${months.since} AND at < ${months.before} OFFSET 0) r`
    : raw('requests r');
  const requests = await loadObserved(
    tenant,
    source,
    sql`at >= ${since} AND at < ${before} AND (at, id) > (${job.cursorAt}, ${job.cursorId}) AND ${conditions.requests}
      ORDER BY at, id LIMIT ${REQUESTS_PER_STEP}`,
  );
  const last = requests[REQUESTS_PER_STEP - 1];
  return {
    requests,
    scattered: sessionIds !== undefined,
    cursor: last ? { cursorAt: new Date(last.atMs), cursorId: last.id } : { cursorAt: before, cursorId: 0 },
  };
}

/** The rollups say which days and sessions are in the scope, so the rest of history is never read. */
async function nextStretch(
  { orgId, tx }: Tenant,
  cursorAt: Date,
  { rollups, fewMembers }: Matching,
  timeZone: string,
): Promise<Stretch> {
  const from = dayAt(cursorAt, timeZone);
  const end = addDays(from, DAYS_PER_STEP);
  // Left to itself, Postgres would walk the table in the order that is asked for, past every other member's rows.
  const rows = await jsonRows<{ day: Day; sessionId: number; requests: number }>(
    tx,
    sql`
      WITH taken AS ${raw(fewMembers ? 'MATERIALIZED' : 'NOT MATERIALIZED')} (
        SELECT day, session_id, requests FROM session_days r
        WHERE org_id = ${fewMembers ? someOrg({ orgId }) : orgId} AND day >= ${from}::date AND day < ${end}::date AND ${rollups})
      SELECT day, session_id AS "sessionId", sum(requests) AS requests FROM taken
      GROUP BY 1, 2 ORDER BY 1, 2 LIMIT ${SESSIONS_PER_STEP + 1}`,
  );
  const cutDay = rows[SESSIONS_PER_STEP]?.day;
  const sessionIds: number[] = [];
  let requests = 0;
  for (const [day, sessions] of groupedBy(rows, (row) => row.day)) {
    const start = startOfDay(day, timeZone);
    const isReadWhole = day === cutDay || sessions.some(({ sessionId }) => sessionId === NONE);
    if (sessionIds.length > 0 && (isReadWhole || requests >= REQUESTS_PER_STEP))
      return { since: cursorAt, before: start, sessionIds };
    if (isReadWhole)
      return { since: start > cursorAt ? start : cursorAt, before: midnightAfter(day, timeZone) };
    for (const session of sessions) {
      sessionIds.push(session.sessionId);
      requests += session.requests;
    }
  }
  return { since: cursorAt, before: startOfDay(end, timeZone), sessionIds };
}
