import { identitiesById, type Identity } from '@tokentab/orgs';
import { jsonRows, sql, type Sql, type Tenant } from '@tokentab/platform';
import type { Profile } from '@tokentab/telemetry';
import type { Observed } from './decide';
import { profilesById } from './write/profiles';

export interface StoredRequest extends Observed {
  id: number;
}

/** What the clients said, for the rows of `source` that `which` picks: a condition with its order and limit. */
export async function loadObserved(tenant: Tenant, source: Sql, which: Sql): Promise<StoredRequest[]> {
  const rows = await jsonRows<
    Omit<StoredRequest, 'identity' | 'profile'> & { identityId: number; profileId: number }
  >(
    tenant.tx,
    sql`
      SELECT id, (extract(epoch FROM at) * 1000)::bigint AS "atMs", identity_id AS "identityId",
        profile_id AS "profileId", input_tokens AS "inputTokens", output_tokens AS "outputTokens",
        cache_read_tokens AS "cacheReadTokens", cache_write_tokens AS "cacheWriteTokens",
        reported_1h_tokens AS "reported1hTokens", reported_nanos AS "reportedNanos"
      FROM ${source} WHERE org_id = ${tenant.orgId} AND ${which}`,
  );
  const identities = await identitiesById(
    tenant,
    rows.map(({ identityId }) => identityId),
  );
  const profiles = await profilesById(
    tenant,
    rows.map(({ profileId }) => profileId),
  );
  return rows.map((row) =>
    Object.assign(row, {
      identity: identities.get(row.identityId) as Identity,
      profile: profiles.get(row.profileId) as Profile,
    }),
  );
}
