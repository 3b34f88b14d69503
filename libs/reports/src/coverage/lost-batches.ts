import { asPeople, type Reader } from '@tokentab/orgs';
import { jsonRows, sql } from '@tokentab/platform';
import { holesIn, type SequenceRun } from '@tokentab/telemetry';

/** A hole in a session's sequence numbers: one lost batch, or several in a row. */
export interface LostBatch {
  memberId: number;
  events: number;
}

/** Each is dated to the first event after it. */
export async function lostBatches(
  reader: Reader,
  { since, before }: { since: Date; before: Date },
): Promise<LostBatch[]> {
  const sessions = await jsonRows<{ memberId: number; runs: SequenceRun[] }>(
    reader.tx,
    sql`
      SELECT member_id AS "memberId", runs::json FROM session_sequences s JOIN identities i ON i.id = s.identity_id
      WHERE s.org_id = ${reader.orgId} AND has_holes AND EXISTS (
        SELECT FROM json_array_elements(runs::json) run
        WHERE (run ->> 'firstAtMs')::bigint BETWEEN ${since.getTime()} AND ${before.getTime()})`,
  );
  return (await asPeople(reader, sessions)).flatMap(({ memberId, runs }) =>
    holesIn(runs)
      .filter(({ beforeMs }) => beforeMs >= since.getTime() && beforeMs < before.getTime())
      .map(({ events }) => ({ memberId, events })),
  );
}
