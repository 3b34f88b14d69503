import { arrayOf, fingerprint, internRows, jsonRows, sql, type Tenant } from '@tokentab/platform';
import type { Sender } from '@tokentab/telemetry';
import { isNameless, loadInstallations } from './installations/links';
import { keyOwners } from './keys';
import { isEmail, type MemberHandle, provideMembers } from './members';

/** A sender, and the key that it came under. */
export interface Claim {
  keyId: number;
  sender: Sender;
  /** For a sender with no name: the member whom its installation is linked to. */
  linkedTo?: number;
}

export interface Identity {
  id: number;
  keyId: number;
  /** Before any merge. */
  memberId: number;
  signedIn: boolean;
}

const IDENTITY = sql`id, key_id AS "keyId", member_id AS "memberId", account_id IS NOT NULL AS "signedIn"`;

/**
 * The identity behind each claim, created with its member where it is new. They come in the order that they arrived,
 * since a link starts and ends with a name. One caller at a time.
 */
export async function provideIdentities(tenant: Tenant, claims: Claim[]): Promise<Identity[]> {
  const distinct = [...new Set(claims)];
  const installations = await loadInstallations(tenant, distinct);
  const named = await intern(
    tenant,
    distinct.filter(({ sender }) => !isNameless(sender)),
  );
  const linked = claims.map((claim) =>
    isNameless(claim.sender) ? installations.linked(claim) : installations.note(claim, named(claim).memberId),
  );
  const nameless = await intern(
    tenant,
    linked.filter(({ sender }) => isNameless(sender)),
  );
  return linked.map((claim) => (isNameless(claim.sender) ? nameless : named)(claim));
}

function intern(tenant: Tenant, claims: Claim[]): Promise<(claim: Claim) => Identity> {
  return internRows<Claim, Identity>(tenant, claims, {
    table: 'identities',
    textOf: ({
      keyId,
      linkedTo,
      sender: { email = '', enduserId = '', accountId = '', installationId = '' },
    }) =>
      `${keyId}\0${email}\0${enduserId}\0${accountId}\0${installationId}${linkedTo ? `\0${linkedTo}` : ''}`,
    key: ['fingerprint', 'uuid', fingerprint],
    select: IDENTITY,
    async columnsFor(unknown) {
      const memberIds = await membersBehind(tenant, unknown);
      return {
        key_id: ['int', ({ keyId }) => keyId],
        email: ['text', ({ sender }) => sender.email],
        enduser_id: ['text', ({ sender }) => sender.enduserId],
        account_id: ['text', ({ sender }) => sender.accountId],
        installation_id: ['text', ({ sender }) => sender.installationId],
        member_id: ['int', (claim) => memberIds.get(claim)],
        linked: ['bool', ({ linkedTo }) => linkedTo !== undefined],
      };
    },
  });
}

export async function identitiesById({ orgId, tx }: Tenant, ids: number[]): Promise<Map<number, Identity>> {
  const identities = await jsonRows<Identity>(
    tx,
    sql`SELECT ${IDENTITY} FROM identities WHERE org_id = ${orgId} AND id = ANY(${arrayOf('int', [...new Set(ids)])})`,
  );
  return new Map(identities.map((identity) => [identity.id, identity]));
}

async function membersBehind(tenant: Tenant, claims: Claim[]): Promise<Map<Claim, number | undefined>> {
  const owners = await keyOwners(tenant, claims);
  const settled = (claim: Claim): number | undefined => owners.get(claim.keyId) ?? claim.linkedTo;
  const open = claims.filter((claim) => settled(claim) === undefined);
  const ids = await provideMembers(tenant, open.map(handleOf));
  const found = new Map(open.map((claim, index) => [claim, ids[index]]));
  return new Map(claims.map((claim) => [claim, settled(claim) ?? found.get(claim)]));
}

export function handleOf({
  keyId,
  sender: { email, enduserId, accountId, installationId },
}: Claim): MemberHandle {
  if (email) return { kind: 'EMAIL', handle: email.toLowerCase() };
  if (enduserId && isEmail(enduserId)) return { kind: 'EMAIL', handle: enduserId.toLowerCase() };
  if (enduserId) return { kind: 'ENDUSER', handle: enduserId };
  if (accountId) return { kind: 'ACCOUNT', handle: accountId };
  if (installationId) return { kind: 'INSTALLATION', handle: installationId };
  return { kind: 'KEY', handle: String(keyId) };
}
