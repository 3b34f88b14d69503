import {
  arrayOf,
  type Columns,
  DAY_MS,
  dayFromDate,
  namesOf,
  selectFrom,
  sql,
  type Tenant,
} from '@tokentab/platform';
import type { RequestRecord } from '@tokentab/telemetry';
import { decide, type Observed } from '../decide';
import { loadFacts } from '../facts';
import { changeRequests } from '../rollups';
import { atMsOf, epochDayOf, type Placed } from './arrival';
import { decidedColumns } from './decided-columns';
import { provideProfiles } from './profiles';

export async function writeRequests(tenant: Tenant, requests: Placed<RequestRecord>[]): Promise<void> {
  if (requests.length === 0) return;
  const facts = await loadFacts(tenant, requests);
  const profileOf = await provideProfiles(
    tenant,
    requests.map(({ record }) => record.profile),
  );
  const rows = requests.map((request) => ({
    record: request.record,
    identity: request.identity,
    sessionId: request.sessionId,
    profile: profileOf(request.record.profile),
    decided: decide(observedOf(request), facts),
  }));

  const columns: Columns<(typeof rows)[number]> = {
    identity_id: ['int', ({ identity }) => identity.id],
    profile_id: ['int', ({ profile }) => profile.id],
    source_id: ['int', ({ profile }) => profile.sourceId],
    session_id: ['int', ({ sessionId }) => sessionId],
    agent_id: ['text', ({ record }) => record.agentId ?? ''],
    input_tokens: ['int', ({ record }) => record.inputTokens],
    output_tokens: ['int', ({ record }) => record.outputTokens],
    cache_read_tokens: ['int', ({ record }) => record.cacheReadTokens],
    cache_write_tokens: ['int', ({ record }) => record.cacheWriteTokens],
    reported_1h_tokens: ['int', ({ record }) => record.reported1hTokens],
    reported_nanos: ['bigint', ({ record }) => record.reportedNanos],
    duration_ms: ['int', ({ record }) => record.durationMs],
    ...(await decidedColumns(tenant, rows)),
  };
  const utcDays = [...new Set(rows.map(({ record }) => epochDayOf(record)))].map((day) =>
    dayFromDate(new Date(day * DAY_MS)),
  );
  await tenant.tx.$executeRaw`SELECT provide_request_partitions(${arrayOf('date', utcDays)})`;
  await changeRequests(
    tenant,
    sql`
      fresh AS (${selectFrom(rows, { at_ms: ['bigint', ({ record }) => atMsOf(record)], ...columns })}),
      stored AS (
        INSERT INTO requests (org_id, at, ${namesOf(columns)})
        SELECT ${tenant.orgId}::int, to_timestamp(at_ms / 1000::float8), ${namesOf(columns)} FROM fresh
        RETURNING *),
      delta AS (SELECT 1 AS sign, * FROM stored)`,
  );
}

function observedOf({ record, identity }: Placed<RequestRecord>): Observed {
  return {
    identity,
    profile: record.profile,
    atMs: atMsOf(record),
    inputTokens: record.inputTokens,
    outputTokens: record.outputTokens,
    cacheReadTokens: record.cacheReadTokens,
    cacheWriteTokens: record.cacheWriteTokens,
    reported1hTokens: record.reported1hTokens ?? null,
    reportedNanos: record.reportedNanos ?? null,
  };
}
