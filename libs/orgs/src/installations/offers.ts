import { arrayOf, groupedBy, notFound, Refusal, sql, type Tenant } from '@tokentab/platform';
import { listMembers, provideMembers } from '../members';
import { loadMerges, setMerges } from '../merges';
import { hasName, linkOf, sightingsOf, type StoredSighting } from './links';

/** An installation that has both named someone and sent without a name. */
export interface InstallationLink {
  /** That of its first identity. */
  id: number;
  installationId: string;
  /** The person, after any merge. */
  memberId: number;
  /** False once a second name has ended it. */
  active: boolean;
  /** The member that has what it sent before the link, until an admin accepts that too. */
  offeredMemberId?: number;
}

type Found = InstallationLink & { sightings: StoredSighting[] };

/** Oldest first. One that was undone is left out. */
export async function listLinks(tenant: Tenant): Promise<Found[]> {
  const stored = await sightingsOf(
    tenant,
    sql`
      SELECT installation_id FROM identities WHERE org_id = ${tenant.orgId} AND installation_id IS NOT NULL
      GROUP BY 1 HAVING count(coalesce(email, enduser_id)) BETWEEN 1 AND count(*) - 1`,
  );
  const merges = await loadMerges(tenant);
  const unmerged = await listMembers(
    tenant,
    stored.filter((one) => !hasName(one)).map(({ memberId }) => memberId),
    { includeMerged: false, kinds: ['INSTALLATION'] },
  );
  const offerable = new Set(unmerged.map(({ id }) => id));
  return [...groupedBy(stored, ({ installationId }) => installationId)].flatMap(
    ([installationId, sightings]) => {
      const live = linkOf(sightings, merges);
      const linkedTo = live ?? sightings.find(({ linked }) => linked)?.memberId;
      if (linkedTo === undefined || sightings.some(({ unlinked }) => unlinked)) return [];
      const memberId = merges.personOf(linkedTo);
      const earlier = sightings.find((one) => offerable.has(one.memberId) && one.memberId !== memberId);
      return {
        id: (sightings[0] as StoredSighting).id,
        installationId,
        memberId,
        active: live !== undefined,
        offeredMemberId: live === undefined ? undefined : earlier?.memberId,
        sightings,
      };
    },
  );
}

/** Merges the earlier history of these links, or of all that offer any, and returns those. The caller restates it. */
export async function acceptOffers(tenant: Tenant, ids?: number[]): Promise<Required<InstallationLink>[]> {
  const { orgId, tx } = tenant;
  const wanted = ids && new Set(ids);
  const offers = (await listLinks(tenant)).filter(
    (link): link is Required<Found> => link.offeredMemberId !== undefined && (wanted?.has(link.id) ?? true),
  );
  if (wanted && offers.length < wanted.size) {
    const message = 'Not all of these links offer earlier history any longer. Nothing was accepted.';
    throw new Refusal('CONFLICT', message, 'ids');
  }
  await setMerges(
    tenant,
    offers.map(({ offeredMemberId, memberId }) => [offeredMemberId, memberId]),
  );
  // It keeps what it has, and gets no more. Or the installation would stay that person's after a second name.
  const closed = arrayOf(
    'int',
    offers.map(({ offeredMemberId }) => offeredMemberId),
  );
  await tx.$executeRaw`
    WITH renamed AS (UPDATE members SET handle = handle || ' (' || id || ')' WHERE org_id = ${orgId} AND id = ANY(${closed}))
    UPDATE identities SET linked = true, fingerprint = gen_random_uuid()
    WHERE org_id = ${orgId} AND member_id = ANY(${closed})`;
  return offers;
}

/**
 * Gives all that the installation sent without a name back to it, and links it no more. Returns the members whose
 * history the caller must restate, the installation's own and the person first.
 */
export async function undoLink(tenant: Tenant, id: number): Promise<number[]> {
  const { orgId, tx } = tenant;
  const link = (await listLinks(tenant)).find((each) => each.id === id) ?? notFound('link');
  const { installationId, sightings } = link;
  const [ownId] = (await provideMembers(tenant, [{ kind: 'INSTALLATION', handle: installationId }])) as [
    number,
  ];
  const linked = sightings.filter((one) => one.linked);
  const holders = linked.map(({ memberId }) => memberId);
  const accepted = await listMembers(tenant, holders, { kinds: ['INSTALLATION'] });
  await setMerges(
    tenant,
    accepted.map((member) => [member.id, ownId]),
  );
  const moved = linked.filter(({ memberId }) => !accepted.some((member) => member.id === memberId));
  await tx.identity.updateMany({
    where: { orgId, id: { in: moved.map((one) => one.id) } },
    data: { memberId: ownId },
  });
  await tx.identity.updateMany({ where: { orgId, installationId }, data: { linked: false, unlinked: true } });
  return [ownId, link.memberId, ...holders];
}
