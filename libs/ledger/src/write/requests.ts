import { type Columns, DAY_MS, dayFromDate, namesOf, selectFrom, sql, type Tenant } from '@tokentab/platform';
import { isImported, type RequestRecord } from '@tokentab/telemetry';
import { decide, type Decided, type Observed } from '../decide';
import { believedCost, holdCauses } from '../exclusions/plausibility';
import { noteOddities } from '../exclusions/oddities';
import { loadFacts } from '../facts';
import { providePartitions } from '../partitions';
import { changeRequests } from '../rollups';
import { provideTagSets } from '../tags/tag-sets';
import { atMsOf, epochDayOf, type Placed } from './arrival';
import { decidedColumns } from './decided-columns';
import { provideProfiles } from './profiles';

export interface NewRequest extends Placed<RequestRecord> {
  profile: { id: number; sourceId: number };
  tagSetId: number;
  observed: Observed;
  decided: Decided;
}

/** What the client said, but for the time. */
const OBSERVED_COLUMNS: Columns<NewRequest> = {
  identity_id: ['int', ({ identity }) => identity.id],
  profile_id: ['int', ({ profile }) => profile.id],
  source_id: ['int', ({ profile }) => profile.sourceId],
  session_id: ['int', ({ sessionId }) => sessionId],
  tag_set_id: ['int', ({ tagSetId }) => tagSetId],
  agent_id: ['text', ({ record }) => record.agentId ?? ''],
  input_tokens: ['int', ({ record }) => record.inputTokens],
  output_tokens: ['int', ({ record }) => record.outputTokens],
  cache_read_tokens: ['int', ({ record }) => record.cacheReadTokens],
  cache_write_tokens: ['int', ({ record }) => record.cacheWriteTokens],
  reported_1h_tokens: ['int', ({ record }) => record.reported1hTokens],
  reported_nanos: ['bigint', ({ observed }) => observed.reportedNanos],
  duration_ms: ['int', ({ record }) => record.durationMs],
};

/** Requests and excluded requests have these alike. */
export const OBSERVED_NAMES = namesOf(OBSERVED_COLUMNS);

const AT: Columns<NewRequest> = { at_ms: ['bigint', ({ observed }) => observed.atMs] };

export async function writeRequests(
  tenant: Tenant,
  requests: Placed<RequestRecord>[],
  now: Date,
): Promise<void> {
  if (requests.length === 0) return;
  const facts = await loadFacts(tenant, requests);
  const profileOf = await provideProfiles(
    tenant,
    requests.map(({ record }) => record.profile),
  );
  const tagSetIdOf = await provideTagSets(
    tenant,
    facts.tagNames,
    requests.map(({ record }) => record.tags),
  );
  const rows = requests.map((request): NewRequest => {
    const { record, identity, sessionId, uploaded } = request;
    const observed = observedOf(request);
    const profile = profileOf(record.profile);
    const tagSetId = tagSetIdOf(record.tags);
    return {
      record,
      identity,
      sessionId,
      uploaded,
      profile,
      tagSetId,
      observed,
      decided: decide(observed, facts),
    };
  });

  const held = await holdCauses(tenant, rows);
  await hold(tenant, held);
  const counted = held.size === 0 ? rows : rows.filter((row) => !held.has(row));
  await count(tenant, counted);
  await noteOddities(tenant, counted, now, facts.dayAt(now.getTime()));
}

async function count(tenant: Tenant, rows: NewRequest[]): Promise<void> {
  if (rows.length === 0) return;
  const columns = { ...OBSERVED_COLUMNS, ...(await decidedColumns(tenant, rows)) };
  const utcDays = [...new Set(rows.map(({ record }) => epochDayOf(record)))].map((day) =>
    dayFromDate(new Date(day * DAY_MS)),
  );
  await providePartitions(tenant.tx, utcDays);
  await changeRequests(
    tenant,
    sql`
      fresh AS (${selectFrom(rows, { ...AT, ...columns })}),
      stored AS (
        INSERT INTO requests (org_id, at, ${namesOf(columns)})
        SELECT ${tenant.orgId}::int, to_timestamp(at_ms / 1000::float8), ${namesOf(columns)} FROM fresh
        RETURNING *),
      delta AS (SELECT 1 AS sign, * FROM stored)`,
    {
      onlyAdds: true,
      cause: rows.some(({ record }) => isImported(record.profile)) ? 'IMPORT' : 'LATE_TELEMETRY',
    },
  );
}

async function hold({ orgId, tx }: Tenant, held: Map<NewRequest, string>): Promise<void> {
  if (held.size === 0) return;
  const columns: Columns<NewRequest> = {
    ...OBSERVED_COLUMNS,
    cost_nanos: ['bigint', ({ decided }) => decided.price.costNanos],
    cause: ['"HoldCause"', (row) => held.get(row)],
  };
  await tx.$executeRaw`
    INSERT INTO excluded_requests (id, org_id, state, at, ${namesOf(columns)})
    SELECT nextval('requests_id_seq'), ${orgId}::int, 'HELD', to_timestamp(at_ms / 1000::float8), ${namesOf(columns)}
    FROM (${selectFrom([...held.keys()], { ...AT, ...columns })}) held`;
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
    reportedNanos: believedCost(record),
  };
}
