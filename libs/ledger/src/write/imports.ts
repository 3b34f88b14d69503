import { NONE } from '@tokentab/orgs';
import { arrayOf, jsonRows, selectFrom, someOrg, sql, type Sql, type Tenant } from '@tokentab/platform';
import { IMPORTED_SOURCES, isImported, type RequestRecord, type UsageRecord } from '@tokentab/telemetry';
import { changeRequests } from '../rollups';
import { atMsOf, type InSession } from './arrival';
import { cameAsEvents } from './duplicates';

// Within a session, imported requests count only from before its first telemetry, whichever arrived first. A transcript
// dates a request while its reply comes in, and an event at its end, so telemetry starts where its first request began.

/** For an event that doesn't say how long its request took. */
const ASSUMED_DURATION_MS = 2000;

type Imported = InSession & { record: RequestRecord };
/** By session, in milliseconds. */
type Times = Map<number, number>;

const isImport = (arrival: InSession): arrival is Imported =>
  arrival.record.type === 'request' && isImported(arrival.record.profile);

/** Takes out the stored imports that this telemetry covers, and returns the arrivals less those that any covers. */
export async function withoutOverlap(tenant: Tenant, arrivals: InSession[]): Promise<InSession[]> {
  const imports = arrivals.filter(isImport);
  if (imports.length === 0 && arrivals.every(({ session }) => session.importedUntilMs === null))
    return arrivals;

  const starts: Times = new Map();
  const overtaken: Times = new Map();
  for (const { record, session } of arrivals) {
    const startMs = telemetryStartOf(record);
    if (session.id === NONE || startMs >= (starts.get(session.id) ?? Infinity)) continue;
    starts.set(session.id, startMs);
    if (startMs <= (session.importedUntilMs ?? -Infinity)) overtaken.set(session.id, startMs);
  }
  await removeImportsFrom(tenant, overtaken);
  if (imports.length === 0) return arrivals;

  const [stored, seen] = await Promise.all([
    storedStarts(tenant, [...new Set(imports.map(({ session }) => session.id))]),
    cameAsEvents(
      tenant,
      imports.map(({ record }) => record),
    ),
  ]);
  const counts = ({ record, session: { id } }: Imported): boolean =>
    !seen.has(record) && atMsOf(record) < Math.min(starts.get(id) ?? Infinity, stored.get(id) ?? Infinity);
  await noteImported(tenant, imports.filter(counts));
  return arrivals.filter((arrival) => !isImport(arrival) || counts(arrival));
}

/** A metric doesn't count: it holds no request. */
function telemetryStartOf(record: UsageRecord): number {
  if (record.type === 'sequenceRun') return record.firstAtMs;
  if (record.type !== 'request' || isImported(record.profile)) return Infinity;
  return atMsOf(record) - (record.durationMs ?? ASSUMED_DURATION_MS);
}

const importedSources = ({ orgId }: Tenant): Sql => sql`
  ARRAY(SELECT id FROM sources WHERE org_id = ${orgId} AND source = ANY(${arrayOf('text', Object.values(IMPORTED_SOURCES))}))`;

async function storedStarts(tenant: Tenant, sessionIds: number[]): Promise<Times> {
  const firstIn = (table: Sql): Sql => sql`(
    SELECT min(extract(epoch FROM at) * 1000 - coalesce(duration_ms, ${ASSUMED_DURATION_MS}::int))::bigint FROM ${table}
    WHERE session_id = wanted.id AND source_id <> ALL(${importedSources(tenant)}))`;
  const rows = await jsonRows<{ id: number; startMs: number | null }>(
    tenant.tx,
    sql`
      SELECT id, least(${firstIn(sql`requests`)}, ${firstIn(sql`excluded_requests`)},
        (SELECT (runs::json -> 0 ->> 'firstAtMs')::bigint FROM session_sequences WHERE session_id = wanted.id)) AS "startMs"
      FROM unnest(${arrayOf('int', sessionIds)}) wanted (id) WHERE id <> ${NONE}`,
  );
  return new Map(rows.map(({ id, startMs }) => [id, startMs ?? Infinity]));
}

/** Their duplicate keys stay, and so does the telemetry that would turn them away. */
async function removeImportsFrom(tenant: Tenant, starts: Times): Promise<void> {
  if (starts.size === 0) return;
  const ids = arrayOf('int', [...starts.keys()]);
  const times = arrayOf(
    'timestamptz',
    [...starts.values()].map((ms) => new Date(ms).toISOString()),
  );
  const covered = sql`org_id = ${someOrg(tenant)} AND session_id = ANY(${ids})
    AND source_id = ANY(${importedSources(tenant)}) AND at >= (${times})[array_position(${ids}, session_id)]`;
  await changeRequests(
    tenant,
    sql`
      excluded_too AS (DELETE FROM excluded_requests WHERE ${covered}),
      ended AS (
        UPDATE sessions SET imported_until = (${times})[array_position(${ids}, id)] - interval '1 millisecond'
        WHERE org_id = ${someOrg(tenant)} AND id = ANY(${ids})),
      taken AS (DELETE FROM requests WHERE ${covered} RETURNING *),
      delta AS (SELECT -1 AS sign, * FROM taken)`,
    { cause: 'LATE_TELEMETRY' },
  );
}

async function noteImported(tenant: Tenant, imports: Imported[]): Promise<void> {
  const rows = selectFrom(imports, {
    id: ['int', ({ session }) => session.id],
    at_ms: ['bigint', ({ record }) => atMsOf(record)],
  });
  const ids = arrayOf('int', [...new Set(imports.map(({ session }) => session.id))]);
  await tenant.tx.$executeRaw`
    UPDATE sessions SET imported_until = greatest(imported_until, to_timestamp(at_ms / 1000::float8))
    FROM (SELECT id, max(at_ms) AS at_ms FROM (${rows}) imports GROUP BY id) latest
    WHERE org_id = ${someOrg(tenant)} AND sessions.id = ANY(${ids}) AND sessions.id = latest.id`;
}
