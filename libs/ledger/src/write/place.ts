import { type Claim, identitiesById, type Identity, NONE, provideIdentities } from '@tokentab/orgs';
import { arrayOf, internRows, jsonRows, sql, type Tenant } from '@tokentab/platform';
import type { Sender } from '@tokentab/telemetry';
import { type Arrival, type InSession, mayOutlastUsage, type Placed } from './arrival';

const NO_SESSION = { id: NONE, importedUntilMs: null };

/** Gives each arrival its session, and adds those that are new. */
export async function inSessions(tenant: Tenant, arrivals: Arrival[]): Promise<InSession[]> {
  const sessionOf = await internRows<string, InSession['session']>(
    tenant,
    arrivals.map(({ record }) => record.sessionId).filter((id) => id !== undefined),
    {
      table: 'sessions',
      textOf: String,
      key: ['external_id', 'text', String],
      select: sql`id, (extract(epoch FROM imported_until) * 1000)::bigint AS "importedUntilMs"`,
      columnsFor: () => ({}),
    },
  );
  return arrivals.map(({ record, keyId, uploadId }) => ({
    record,
    keyId,
    uploadId,
    session: record.sessionId === undefined ? NO_SESSION : sessionOf(record.sessionId),
  }));
}

/** Gives each arrival its sender's identity, and adds those that are new. */
export async function place(tenant: Tenant, arrivals: InSession[]): Promise<Placed[]> {
  const claimOf = claimFinder();
  const rows = arrivals.map((arrival) => ({
    record: arrival.record,
    sessionId: arrival.session.id,
    uploaded: arrival.uploadId !== null,
    claim: claimOf(arrival),
    identity: undefined as Identity | undefined,
  }));

  // These go to whoever has their session, since their own sender may have been erased, and would be a member again.
  const withUsage = new Set(rows.filter(({ record }) => !mayOutlastUsage(record)).map(({ claim }) => claim));
  const alone = rows.filter(({ claim }) => claim && !withUsage.has(claim));
  const owners = await ownersOf(
    tenant,
    alone.map(({ sessionId }) => sessionId),
  );
  for (const row of alone) row.identity = owners.get(row.sessionId);

  const open = rows.filter(({ claim, identity }) => claim && !identity);
  const identities = await provideIdentities(
    tenant,
    open.map(({ claim }) => claim as Claim),
  );
  for (const [index, row] of open.entries()) row.identity = identities[index];
  return rows;
}

/** Gives one object for each sender and key, so that thousands of records make few look-ups. */
function claimFinder(): (arrival: Arrival) => Claim | undefined {
  const claims = new Map<Sender, Claim[]>();
  return ({ record, keyId }) => {
    if (record.type === 'agentRun') return undefined;
    const known = claims.get(record.sender) ?? [];
    const found = known.find((claim) => claim.keyId === keyId);
    if (found) return found;
    const claim = { keyId, sender: record.sender };
    claims.set(record.sender, [...known, claim]);
    return claim;
  };
}

/** Whose each session is, of those that the ledger has something of. */
async function ownersOf(tenant: Tenant, sessionIds: number[]): Promise<Map<number, Identity | undefined>> {
  if (sessionIds.length === 0) return new Map();
  const rows = await jsonRows<{ id: number; identityId: number | null }>(
    tenant.tx,
    sql`
      SELECT id, coalesce(
        (SELECT identity_id FROM session_sequences WHERE session_id = wanted.id),
        (SELECT identity_id FROM requests WHERE session_id = wanted.id LIMIT 1),
        (SELECT identity_id FROM cost_series WHERE session_id = wanted.id LIMIT 1)) AS "identityId"
      FROM unnest(${arrayOf('int', [...new Set(sessionIds)])}) wanted (id)`,
  );
  const identities = await identitiesById(
    tenant,
    rows.flatMap(({ identityId }) => identityId ?? []),
  );
  return new Map(
    rows.flatMap(({ id, identityId }) => (identityId === null ? [] : [[id, identities.get(identityId)]])),
  );
}
