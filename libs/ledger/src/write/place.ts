import { type Claim, identitiesById, type Identity, provideIdentities } from '@tokentab/orgs';
import { arrayOf, jsonRows, sql, type Tenant } from '@tokentab/platform';
import type { Sender } from '@tokentab/telemetry';
import type { Arrival, Placed } from './arrival';
import { provideNames } from './names';

/** Gives each arrival its session and its sender's identity, and adds those that are new. */
export async function place(tenant: Tenant, arrivals: Arrival[]): Promise<Placed[]> {
  const sessionIdOf = await provideNames(
    tenant,
    'sessions',
    'external_id',
    arrivals.map(({ record }) => record.sessionId),
  );
  const claimOf = claimFinder();
  const rows = arrivals.map((arrival) => ({
    record: arrival.record,
    sessionId: sessionIdOf(arrival.record.sessionId),
    uploaded: arrival.uploadId !== null,
    claim: claimOf(arrival),
  }));

  // A sequence run is all that is left of a duplicate export. It goes to whoever has its session, since its
  // own sender may have been erased, and would be a member again.
  const withUsage = new Set(
    rows.filter(({ record }) => record.type !== 'sequenceRun').map(({ claim }) => claim),
  );
  const runsAlone = rows.filter(({ claim }) => !withUsage.has(claim));
  const owners = await ownersOf(
    tenant,
    runsAlone.map(({ sessionId }) => sessionId),
  );
  const unowned = runsAlone.filter(({ sessionId }) => !owners.has(sessionId)).map(({ claim }) => claim);
  const identityOf = await provideIdentities(
    tenant,
    [...withUsage, ...unowned].filter((claim) => claim !== undefined),
  );

  return rows.map(({ record, sessionId, uploaded, claim }) => ({
    record,
    sessionId,
    uploaded,
    identity: (withUsage.has(claim) ? undefined : owners.get(sessionId)) ?? (claim && identityOf(claim)),
  }));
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
