import { groupedBy, Refusal, type Rows, type Tenant, type Warning } from '@tokentab/platform';
import { checkedTeam, type Role } from '../keys';
import { labelById } from '../labels';
import { memberById, memberLabels } from '../members';
import { idsOfPerson, loadMerges, personOf } from '../merges';
import { type Account, provideAccount } from './accounts';

// A role is stored with the address that it was given to, so that undoing a merge gives each its own back.
// While they are merged, all of a person's addresses have the widest of their roles.

export type Rights = Pick<Rows.AccessKey, 'role' | 'teamId'>;

/** An account that gives a person their role. */
export interface Grant extends Account {
  /** The member that the account's own counts as. */
  personId: number;
}

const WIDEST_FIRST: Role[] = ['ADMIN', 'VIEWER', 'TEAM_LEAD', 'MEMBER'];
const OWN_SPEND: Rights = { role: 'MEMBER', teamId: null };

/** One for each person who may read more than their own spend. */
export async function listGrants(tenant: Tenant): Promise<Grant[]> {
  const accounts = await tenant.tx.accessKey.findMany({
    where: { orgId: tenant.orgId, account: true, revokedAt: null, role: { not: 'MEMBER' } },
    orderBy: { id: 'asc' },
  });
  const merges = await loadMerges(tenant);
  const grants = (accounts as Account[]).map((account) => ({
    ...account,
    personId: merges.personOf(account.memberId),
  }));
  return [...groupedBy(grants, ({ personId }) => personId).values()].map((own) => own.reduce(wider));
}

/** The one that would hold if a member were merged into another. */
export async function grantAfterMerge(
  tenant: Tenant,
  id: number,
  intoId: number,
): Promise<Grant | undefined> {
  const personId = await personOf(tenant, (await memberById(tenant, intoId)).id);
  const both = [await personOf(tenant, (await memberById(tenant, id)).id), personId];
  const grants = (await listGrants(tenant)).filter((grant) => both.includes(grant.personId));
  return grants.length > 0 ? grants.map((grant) => ({ ...grant, personId })).reduce(wider) : undefined;
}

/** Of two team leads, the one who stays keeps their team. */
function wider(a: Grant, b: Grant): Grant {
  const lead = WIDEST_FIRST.indexOf(a.role) - WIDEST_FIRST.indexOf(b.role);
  return lead > 0 || (lead === 0 && b.memberId === b.personId) ? b : a;
}

export async function rightsOf(tenant: Tenant, memberId: number): Promise<Rights> {
  const personId = await personOf(tenant, memberId);
  const { role, teamId } =
    (await listGrants(tenant)).find((grant) => grant.personId === personId) ?? OWN_SPEND;
  return { role, teamId };
}

/** It takes the place of any that another of the person's addresses had. */
export async function setRole(tenant: Tenant, memberId: number, role: Role, teamId?: number): Promise<Grant> {
  const { orgId, tx } = tenant;
  if (role === 'INGEST')
    throw new Refusal('BAD_USER_INPUT', 'INGEST is a role for keys, not for people.', 'role');
  const data = { role, teamId: await checkedTeam(tenant, role, teamId) };
  const { id } = await provideAccount(tenant, memberId);
  const ids = await idsOfPerson(tenant, memberId);
  await tx.accessKey.updateMany({ where: { orgId, account: true, memberId: { in: ids } }, data: OWN_SPEND });
  return { ...(await tx.accessKey.update({ where: { id }, data })), memberId, personId: ids[0] as number };
}

/** Makes a merge or undoes one, and says whose role that changed. */
export async function watchingRoles(
  tenant: Tenant,
  ids: number[],
  change: () => Promise<void>,
): Promise<Warning[]> {
  // Only an address can sign in.
  const addresses = await tenant.tx.member.findMany({
    where: { orgId: tenant.orgId, id: { in: ids }, kind: 'EMAIL' },
  });
  const memberIds = ids.filter((id) => addresses.some((member) => member.id === id));
  const describeAll = async (): Promise<string[]> => {
    const roles = [];
    for (const id of memberIds) roles.push(await inWords(tenant, await rightsOf(tenant, id)));
    return roles;
  };
  const before = await describeAll();
  await change();
  const after = await describeAll();
  const labels = await memberLabels(tenant, memberIds);
  return memberIds.flatMap((id, index): Warning | [] =>
    before[index] === after[index]
      ? []
      : {
          code: 'SIDE_EFFECT',
          message: `The role of ${labels.get(id)} changed from ${before[index]} to ${after[index]}.`,
        },
  );
}

async function inWords(tenant: Tenant, { role, teamId }: Rights): Promise<string> {
  return teamId === null ? role.toLowerCase() : `lead of ${(await labelById(tenant, 'TEAM', teamId)).name}`;
}
