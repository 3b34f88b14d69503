import {
  arrayOf,
  groupedBy,
  lockFor,
  randomSecret,
  Refusal,
  type Rows,
  sql,
  type Tenant,
} from '@tokentab/platform';
import type { Sender } from '@tokentab/telemetry';
import { type Claim, handleOf } from '../identities';
import { linkOf, sightingsOf } from '../installations/links';
import { memberById } from '../members';
import { idsOfPerson, loadMerges } from '../merges';

/** What the inbox needs to know, to follow an erasure. */
export interface Erasure {
  memberId: number;
  /** Every email and id that the person was known by, in lower case. */
  names: string[];
  keyIds: number[];
  /** Where the claim is theirs, a sender that names nobody and counts as the same member. */
  placeholderFor(claim: Claim): Sender | undefined;
}

const SENDER_COLUMNS = ['email', 'enduserId', 'accountId', 'installationId'] as const;
const ERASED = 'erased';

/** Leaves the person's ids, and so their totals, with nothing that says whose they were. The caller holds the ledger's lock. */
export async function eraseIdentity(tenant: Tenant, memberId: number, now: Date): Promise<Erasure> {
  const { orgId, tx } = tenant;
  await lockFor(tenant, 'merges');
  if ((await memberById(tenant, memberId)).erased)
    throw new Refusal('CONFLICT', 'This member is already erased.');
  const ids = await idsOfPerson(tenant, memberId);
  const members = await tx.member.findMany({ where: { orgId, id: { in: ids } } });
  if (members.some(({ kind }) => kind === 'WORKLOAD'))
    throw new Refusal(
      'CONFLICT',
      "A workload is no person, and can't be erased. Undo any merge of a person with it first.",
    );
  const identities = await tx.identity.findMany({ where: { orgId, memberId: { in: ids } } });
  const names = new Set(
    [
      ...members.flatMap(({ kind, handle }) => (kind === 'KEY' ? [] : handle)),
      ...identities.flatMap((identity) => SENDER_COLUMNS.flatMap((column) => identity[column] ?? [])),
    ].map((name) => name.toLowerCase()),
  );

  const handles = new Map<string, string>();
  for (const { id, kind, handle } of members) {
    const placeholder = randomSecret(`${ERASED}-`);
    handles.set(`${kind} ${handle}`, placeholder);
    await tx.member.update({
      where: { id },
      data: { kind: 'ENDUSER', handle: placeholder, name: null, erased: true },
    });
  }
  // What its installations send without a name is theirs too.
  for (const installationId of await endLinks(tenant, identities))
    if (!handles.has(`INSTALLATION ${installationId}`))
      handles.set(`INSTALLATION ${installationId}`, [...handles.values()][0] as string);
  await blankIdentities(
    tenant,
    ids,
    members.flatMap(({ kind, handle }) => (kind === 'EMAIL' ? handle : [])),
  );
  const keyIds = await closeKeys(tenant, ids, now);

  const placeholderFor = (claim: Claim): Sender | undefined => {
    const { kind, handle } = handleOf(claim);
    const enduserId = handles.get(`${kind} ${handle}`);
    if (enduserId === undefined && !keyIds.includes(claim.keyId)) return undefined;
    return { enduserId, accountId: claim.sender.accountId && ERASED };
  };
  return { memberId: ids[0] as number, names: [...names], keyIds, placeholderFor };
}

/**
 * Returns the installations that were theirs alone. One that they shared is linked no more, since it would seem to
 * have named only the other person.
 */
async function endLinks(tenant: Tenant, theirs: Rows.Identity[]): Promise<string[]> {
  const ids = [...new Set(theirs.flatMap(({ installationId }) => installationId ?? []))];
  const sightings = await sightingsOf(tenant, sql`SELECT unnest(${arrayOf('text', ids)})`);
  const merges = await loadMerges(tenant);
  const own = [...groupedBy(sightings, ({ installationId }) => installationId)].flatMap(([id, all]) =>
    linkOf(all, merges) === undefined ? [] : id,
  );
  await tenant.tx.identity.updateMany({
    where: { orgId: tenant.orgId, installationId: { in: ids.filter((id) => !own.includes(id)) } },
    data: { unlinked: true },
  });
  return own;
}

/** Their email can also be on an identity that counts as another member, under that one's personal key. */
async function blankIdentities({ orgId, tx }: Tenant, ids: number[], emails: string[]): Promise<void> {
  // Compared here, since Postgres in the C locale lowers only ASCII.
  const theirs = (
    await tx.identity.findMany({ where: { orgId }, select: { id: true, email: true, enduserId: true } })
  )
    .filter(({ email, enduserId }) =>
      [email, enduserId].some((name) => name && emails.includes(name.toLowerCase())),
    )
    .map(({ id }) => id);
  // The fingerprint is a hash of the names. That there was an account stays, as it tells how requests were billed.
  await tx.$executeRaw`
    UPDATE identities SET fingerprint = gen_random_uuid(), email = NULL, enduser_id = NULL, installation_id = NULL,
      account_id = CASE WHEN account_id IS NOT NULL THEN ${ERASED} END
    WHERE org_id = ${orgId} AND (member_id = ANY(${arrayOf('int', ids)}) OR id = ANY(${arrayOf('int', theirs)}))`;
}

async function closeKeys({ orgId, tx }: Tenant, memberIds: number[], now: Date): Promise<number[]> {
  const where = { orgId, memberId: { in: memberIds } };
  await tx.accessKey.updateMany({ where: { ...where, revokedAt: null }, data: { revokedAt: now } });
  const keys = await tx.accessKey.updateManyAndReturn({ where, data: { name: "An erased member's key" } });
  const keyIds = keys.map(({ id }) => id);
  await tx.signIn.deleteMany({ where: { orgId, keyId: { in: keyIds } } });
  return keyIds;
}
