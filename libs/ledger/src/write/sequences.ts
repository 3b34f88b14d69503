import { eachOf, jsonRows, selectFrom, sql, type Tenant } from '@tokentab/platform';
import { holesIn, mergeRuns, type SequenceRun, type SequenceRunRecord } from '@tokentab/telemetry';
import type { Placed } from './arrival';

/** A session that loses this many batches has made its point, and each more would slow every later merge. */
const MAX_RUNS = 1000;

export async function writeSequenceRuns(
  { orgId, tx }: Tenant,
  runs: Placed<SequenceRunRecord>[],
): Promise<void> {
  if (runs.length === 0) return;
  const sessions = new Map<number, { identityId: number; runs: SequenceRun[] }>();
  for (const { sessionId, identity, record } of runs) {
    const session = sessions.get(sessionId);
    if (session) session.runs.push(record);
    else sessions.set(sessionId, { identityId: identity.id, runs: [record] });
  }
  const stored = await jsonRows<{ session_id: number; runs: SequenceRun[] }>(
    tx,
    sql`
      SELECT session_id, runs::json FROM ${eachOf('int', [...sessions.keys()])} wanted,
        LATERAL (SELECT * FROM session_sequences WHERE session_id = wanted LIMIT 1) stored
      WHERE org_id = ${orgId}`,
  );
  for (const row of stored) sessions.get(row.session_id)?.runs.push(...row.runs);

  const merged = [...sessions].map(([sessionId, session]) => ({
    sessionId,
    identityId: session.identityId,
    runs: mergeRuns(session.runs).slice(0, MAX_RUNS),
  }));
  await tx.$executeRaw`
    INSERT INTO session_sequences (org_id, session_id, identity_id, runs, has_holes)
    SELECT ${orgId}::int, * FROM (${selectFrom(merged, {
      session_id: ['int', (session) => session.sessionId],
      identity_id: ['int', (session) => session.identityId],
      runs: ['text', (session) => JSON.stringify(session.runs)],
      has_holes: ['bool', (session) => holesIn(session.runs).length > 0],
    })}) merged
    ON CONFLICT (session_id) DO UPDATE SET runs = excluded.runs, has_holes = excluded.has_holes`;
}
