import { arrayOf, fingerprint, jsonRows, selectFrom, sql, type Tenant } from '@tokentab/platform';
import {
  isImported,
  type OutcomePointRecord,
  type RequestRecord,
  type SequenceRunRecord,
  type UsageRecord,
} from '@tokentab/telemetry';
import { type Arrival, epochDayOf } from './arrival';

type Countable = Exclude<UsageRecord, SequenceRunRecord | OutcomePointRecord>;

/** What makes two records the same one. Stored keys are hashes of this, so it must never change. */
function sameness(record: Countable): string {
  const session = record.sessionId ?? '';
  switch (record.type) {
    case 'request':
      // The lines of one request can have other counts, and a resumed session repeats them.
      return isImported(record.profile)
        ? `imported\0${record.requestId ?? record.atMicros}`
        : samenessOfEvent(record);
    case 'agentRun':
      return `run\0${session}\0${record.agentId ?? ''}\0${record.atMicros}\0${record.sequence ?? ''}`;
    case 'costPoint': {
      const value = record.cumulative ? record.costNanos : '';
      return `point\0${session}\0${record.series}\0${record.startMicros}\0${record.atMicros}\0${value}`;
    }
  }
}

function samenessOfEvent(record: RequestRecord): string {
  const { requestId, sender, sessionId = '', atMicros, sequence = '' } = record;
  const which = requestId ?? `\0${sender.installationId ?? ''}\0${sessionId}\0${atMicros}\0${sequence}`;
  const counts = `${record.inputTokens} ${record.outputTokens} ${record.cacheReadTokens} ${record.cacheWriteTokens}`;
  return `request\0${which}\0${record.profile.model}\0${counts}`;
}

/** Those of some imported requests of which the very event has come, under whichever session. */
export async function cameAsEvents(
  { orgId, tx }: Tenant,
  imported: RequestRecord[],
): Promise<Set<RequestRecord>> {
  const keys = imported.map((record) => fingerprint(samenessOfEvent(record)));
  const known = await jsonRows<{ place: number }>(
    tx,
    sql`
      SELECT place FROM unnest(${arrayOf('uuid', keys)}) WITH ORDINALITY AS wanted (wanted_key, place)
      WHERE (SELECT true FROM record_keys WHERE org_id = ${orgId} AND key = wanted_key)`,
  );
  return new Set(known.map(({ place }) => imported[place - 1] as RequestRecord));
}

/**
 * The arrivals that were never counted before. Their keys are stored in the caller's transaction, so a key
 * and its record commit together. Sequence runs pass through: merging one twice changes nothing,
 * and `place` lets none bring back its sender. So do outcomes, which `withoutKnownOutcomes` sifts.
 */
export async function dropDuplicates(tenant: Tenant, arrivals: Arrival[]): Promise<Arrival[]> {
  const countable = arrivals.filter(isCountable);
  if (countable.length === 0) return arrivals;
  const keys = countable.map(({ record }) => fingerprint(sameness(record)));
  const [all] = await tenant.tx.$queryRaw<{ stored: boolean }[]>`
    SELECT store_keys_if_all_new(${tenant.orgId}::int, ${arrayOf('uuid', keys)},
      ${arrayOf(
        'int',
        countable.map(({ record }) => epochDayOf(record)),
      )}) AS stored`;
  if (all?.stored) return arrivals;
  const fresh = new Set<Arrival>(await storeNewKeys(tenant, countable, keys));
  return arrivals.filter((arrival) => fresh.has(arrival) || !isCountable(arrival));
}

const isCountable = (arrival: Arrival): arrival is Arrival<Countable> =>
  arrival.record.type !== 'sequenceRun' && arrival.record.type !== 'outcomePoint';

/** Returns the first arrival of each key that was new. */
async function storeNewKeys(
  { orgId, tx }: Tenant,
  arrivals: Arrival<Countable>[],
  keys: string[],
): Promise<Arrival[]> {
  const candidates = new Map<string, Arrival<Countable>>();
  for (const [index, key] of keys.entries()) {
    if (!candidates.has(key)) candidates.set(key, arrivals[index] as Arrival<Countable>);
  }
  const offered = selectFrom([...candidates], {
    key: ['uuid', ([key]) => key],
    epoch_day: ['int', ([, { record }]) => epochDayOf(record)],
  });
  // With one writer, looking first is safe, and cheaper than ON CONFLICT. The primary key still stands guard.
  const [known] = await tx.$queryRaw<{ keys: string | null }[]>`
    WITH offered AS MATERIALIZED (
      SELECT *, (SELECT true FROM record_keys WHERE org_id = ${orgId} AND key = candidate.key) AS known
      FROM (${offered} ORDER BY key) candidate),
    stored AS (
      INSERT INTO record_keys (org_id, key, utc_day)
      SELECT ${orgId}::int, key, date 'epoch' + epoch_day FROM offered WHERE known IS NULL)
    SELECT replace(string_agg(key::text, ' '), '-', '') AS keys FROM offered WHERE known`;
  for (const key of known?.keys?.split(' ') ?? []) candidates.delete(key);
  return [...candidates.values()];
}
