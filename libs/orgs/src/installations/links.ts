import { arrayOf, groupedBy, jsonRows, someOrg, sql, type Sql, type Tenant } from '@tokentab/platform';
import { isUnexpanded, type Sender } from '@tokentab/telemetry';
import type { Claim } from '../identities';
import { keyOwners } from '../keys';
import { loadMerges, Merges } from '../merges';

// A link is not stored. It follows from an installation's identities, so that merges and erasure reach it by themselves.

/** One identity of an installation. */
export interface Sighting {
  /** Before any merge. */
  memberId: number;
  name: string | null;
  accountId: string | null;
  /** Under a personal or a workload key. */
  keyIsOwned: boolean;
  linked?: boolean;
  unlinked?: boolean;
}

export type StoredSighting = Sighting & { id: number; installationId: string };

export const isNameless = ({ email, enduserId }: Sender): boolean => !email && !enduserId;

/** The first release took `$USER` for a name. */
export const hasName = ({ name }: Sighting): boolean => name !== null && !isUnexpanded(name);

const saysWhose = (one: Sighting): boolean => hasName(one) || one.keyIsOwned || one.linked === true;
const isMerged = ({ memberId }: Sighting, merges: Merges): boolean => merges.personOf(memberId) !== memberId;

/** The member that an installation has named, unless anything says that it is also another's. */
export function linkOf(sightings: Sighting[], merges: Merges): number | undefined {
  const first = sightings.find((one) => hasName(one) && !one.keyIsOwned);
  if (!first || sightings.some(({ unlinked }) => unlinked)) return undefined;
  const telling = sightings.filter((one) => saysWhose(one) || isMerged(one, merges));
  const people = new Set(telling.map(({ memberId }) => merges.personOf(memberId)));
  return people.size === 1 ? first.memberId : undefined;
}

/** Oldest first, of the installations that a query selects. */
export function sightingsOf(tenant: Tenant, installationIds: Sql): Promise<StoredSighting[]> {
  return jsonRows(
    tenant.tx,
    sql`
      SELECT id, installation_id AS "installationId", member_id AS "memberId", coalesce(email, enduser_id) AS name,
        account_id AS "accountId", linked, unlinked,
        (SELECT member_id IS NOT NULL FROM access_keys WHERE id = seen.key_id AND role = 'INGEST') IS TRUE AS "keyIsOwned"
      FROM (${installationIds}) wanted (wanted_id), LATERAL (
        SELECT * FROM identities WHERE org_id = ${someOrg(tenant)} AND installation_id = wanted_id OFFSET 0) seen
      ORDER BY id`,
  );
}

/** The links of one write's installations, as its records change them. */
class Installations {
  private readonly noted = new Set<Claim>();
  private readonly linkedClaims = new Map<Claim, Claim>();

  constructor(
    private readonly sightings = new Map<string | undefined, Sighting[]>(),
    private readonly owners = new Map<number, number>(),
    private readonly merges = new Merges(new Map()),
  ) {}

  note(claim: Claim, memberId: number): Claim {
    const { email, enduserId, accountId, installationId } = claim.sender;
    const sightings = this.sightings.get(installationId);
    if (!sightings || this.noted.has(claim)) return claim;
    this.noted.add(claim);
    this.linkedClaims.clear();
    const keyIsOwned = this.owners.has(claim.keyId);
    sightings.push({ memberId, name: email ?? enduserId ?? null, accountId: accountId ?? null, keyIsOwned });
    return claim;
  }

  /** A claim with no name, as the link of this moment makes it. */
  linked(claim: Claim): Claim {
    const owner = this.owners.get(claim.keyId);
    if (owner !== undefined) return this.note(claim, owner);
    let linked = this.linkedClaims.get(claim);
    if (!linked) this.linkedClaims.set(claim, (linked = { ...claim, linkedTo: this.linkFor(claim.sender) }));
    return linked;
  }

  private linkFor({ installationId, accountId }: Sender): number | undefined {
    const sightings = this.sightings.get(installationId) ?? [];
    // Where an admin has merged the sender's own member, that says whose it is, and can be undone as any merge.
    const own = sightings.find((one) => !saysWhose(one) && one.accountId === (accountId ?? null));
    if (own && isMerged(own, this.merges)) return undefined;
    // Another account than the person's is another person.
    const accounts = sightings.filter(hasName).flatMap((one) => one.accountId ?? []);
    if (accountId && accounts.length > 0 && !accounts.includes(accountId)) return undefined;
    return linkOf(sightings, this.merges);
  }
}

/** Call it before the claims' identities are stored. It reads nothing where all have a name. */
export async function loadInstallations(tenant: Tenant, claims: Claim[]): Promise<Installations> {
  const ids = [
    ...new Set(claims.flatMap(({ sender }) => (isNameless(sender) ? (sender.installationId ?? []) : []))),
  ];
  if (ids.length === 0) return new Installations();
  const [stored, owners, merges] = await Promise.all([
    sightingsOf(tenant, sql`SELECT unnest(${arrayOf('text', ids)})`),
    keyOwners(tenant, claims),
    loadMerges(tenant),
  ]);
  const byId = groupedBy(stored, ({ installationId }) => installationId);
  return new Installations(new Map(ids.map((id) => [id, byId.get(id) ?? []])), owners, merges);
}
