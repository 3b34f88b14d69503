import type { Stage } from '../stage';

/**
 * Gives every session the metrics of busy work. Each minute with a request has a point of active time, every other one
 * the three of an edit too, and each half hour has a commit.
 */
export async function seedOutcomes(stage: Stage, orgId: number): Promise<void> {
  await stage.query(
    `WITH origin AS (INSERT INTO outcome_origins (org_id, fingerprint) VALUES ($1, gen_random_uuid()) RETURNING id),
     quarters AS (
       SELECT session_id, date_bin('15 minutes', at, 'epoch') AS quarter, min(identity_id) AS identity_id,
         count(DISTINCT date_trunc('minute', at))::int AS minutes
       FROM requests WHERE org_id = $1 GROUP BY 1, 2)
     INSERT INTO outcomes (org_id, stream, quarter, session_id, identity_id, origin_id, commits, lines_added,
       lines_removed, edits_accepted, active_ms, marks)
     SELECT $1, hashint4extended(session_id, 0), quarter, session_id, identity_id, origin.id, nullif(commits, 0),
       nullif(20 * edits, 0), nullif(5 * edits, 0), nullif(edits, 0), 30000 * minutes,
       ARRAY(SELECT hashint4extended(point, session_id) FROM generate_series(1, minutes + 3 * edits + commits) point)
     FROM quarters, origin,
       LATERAL (SELECT minutes / 2 AS edits, extract(minute FROM quarter)::int / 15 % 2 AS commits) made
     ORDER BY quarter`,
    [orgId],
  );
}
