import { hash } from 'node:crypto';
import {
  arrayOf,
  checkedName,
  countOf,
  HOUR_MS,
  jsonRows,
  lockFor,
  notFound,
  randomSecret,
  Refusal,
  type Rows,
  sql,
  type Tenant,
  type Warning,
} from '@tokentab/platform';
import { labelById } from './labels';
import { memberWithEmail, workloadNamed } from './members';

export type Role = Rows.Role;

export interface NewKey {
  id: number;
  secret: string;
}

interface KeyRequest {
  name: string;
  role: Role;
  memberEmail?: string;
  workload?: string;
  teamId?: number;
  defaultBillingMode?: Rows.BillingMode;
}

const MAX_OVERLAP_HOURS = 90 * 24;
const BOTH_ENDED: Warning = {
  code: 'SIDE_EFFECT',
  message:
    'The key was being rotated. Its new secret has ended as well as the old one, so its clients need a new key.',
};
const OVERLAP_CUT: Warning = {
  code: 'SIDE_EFFECT',
  message:
    'The key was already being rotated. Its older secret now ends with this overlap too, sooner than it would have.',
};

/** A secret is 192 random bits, so a fast hash leaves nothing to guess. */
export const hashOfSecret = (secret: string): string => hash('sha256', secret);

export async function createKey(tenant: Tenant, request: KeyRequest): Promise<NewKey> {
  const { role, defaultBillingMode } = request;
  const memberId = await ownerOf(tenant, request);
  const teamId = await checkedTeam(tenant, role, request.teamId);
  const key = await tenant.tx.accessKey.create({
    data: {
      orgId: tenant.orgId,
      name: checkedName(request.name),
      role,
      memberId,
      teamId,
      defaultBillingMode,
    },
  });
  return issueSecret(tenant, key);
}

async function ownerOf(tenant: Tenant, { role, memberEmail, workload }: KeyRequest): Promise<number | null> {
  if (workload !== undefined) {
    if (role === 'INGEST' && memberEmail === undefined) return workloadNamed(tenant, workload);
    const message = 'Only an INGEST key with no memberEmail can have a workload.';
    throw new Refusal('BAD_USER_INPUT', message, 'workload');
  }
  if (memberEmail === undefined) {
    if (role !== 'MEMBER') return null;
    throw new Refusal('BAD_USER_INPUT', 'A MEMBER key needs a memberEmail.', 'memberEmail');
  }
  if (role === 'MEMBER' || role === 'INGEST') return memberWithEmail(tenant, memberEmail, 'memberEmail');
  throw new Refusal(
    'BAD_USER_INPUT',
    'Only a MEMBER or an INGEST key can have a memberEmail.',
    'memberEmail',
  );
}

/** The person or workload of each of these ingest keys that has one. */
export async function keyOwners(
  { orgId, tx }: Tenant,
  used: { keyId: number }[],
): Promise<Map<number, number>> {
  const ids = arrayOf('int', [...new Set(used.map(({ keyId }) => keyId))]);
  const keys = await jsonRows<{ id: number; memberId: number }>(
    tx,
    sql`SELECT id, member_id AS "memberId" FROM access_keys
      WHERE org_id = ${orgId} AND id = ANY(${ids}) AND role = 'INGEST' AND member_id IS NOT NULL`,
  );
  return new Map(keys.map(({ id, memberId }) => [id, memberId]));
}

export async function checkedTeam(tenant: Tenant, role: Role, teamId?: number): Promise<number | null> {
  if ((role === 'TEAM_LEAD') !== (teamId !== undefined)) {
    throw new Refusal(
      'BAD_USER_INPUT',
      'The role TEAM_LEAD needs a teamId, and no other role takes one.',
      'teamId',
    );
  }
  return teamId === undefined ? null : (await labelById(tenant, 'TEAM', teamId)).id;
}

/**
 * A client keeps its headers until it restarts, so the old secret goes on working for a while. `cookie` is
 * the sign-in of whoever asks, if they have one.
 */
export async function rotateKey(
  tenant: Tenant,
  id: number,
  overlapHours: number,
  now: Date,
  cookie?: string,
): Promise<NewKey & { warnings: Warning[] }> {
  if (overlapHours < 0 || overlapHours > MAX_OVERLAP_HOURS) {
    throw new Refusal(
      'BAD_USER_INPUT',
      `The overlap must be from 0 to ${countOf(MAX_OVERLAP_HOURS, 'hour')}.`,
      'overlapHours',
    );
  }
  const key = await lockedKey(tenant, id);
  if (key.revokedAt) throw new Refusal('CONFLICT', 'This key is revoked. Create a new one.');
  const expiresAt = new Date(now.getTime() + overlapHours * HOUR_MS);
  const { count } = await tenant.tx.keySecret.updateMany({
    where: { orgId: tenant.orgId, keyId: id, OR: [{ expiresAt: null }, { expiresAt: { gt: expiresAt } }] },
    data: { expiresAt },
  });
  await endSignIns(tenant, id, expiresAt, cookie);
  return { ...(await issueSecret(tenant, key)), warnings: count > 1 ? [OVERLAP_CUT] : [] };
}

/** Ends the secrets that rotations replaced, and leaves the current one. */
export async function endKeyOverlap(tenant: Tenant, id: number, now: Date, cookie?: string): Promise<void> {
  await lockedKey(tenant, id);
  const { count } = await tenant.tx.keySecret.updateMany({
    where: { orgId: tenant.orgId, keyId: id, expiresAt: { gt: now } },
    data: { expiresAt: now },
  });
  if (count === 0) throw new Refusal('CONFLICT', 'This key has no old secret that still works.');
  await endSignIns(tenant, id, now, cookie);
}

/**
 * A key is rotated because its secret may be known, and then so may be what it signed in. The browser that
 * asks stays in, or the only admin could be locked out before they had seen the new secret.
 */
async function endSignIns({ orgId, tx }: Tenant, keyId: number, expiresAt: Date, cookie = ''): Promise<void> {
  await tx.signIn.updateMany({
    where: { orgId, keyId, expiresAt: { gt: expiresAt }, hash: { not: hashOfSecret(cookie) } },
    data: { expiresAt },
  });
}

export async function revokeKey(tenant: Tenant, id: number, now: Date): Promise<Warning[]> {
  const { orgId, tx } = tenant;
  const key = await lockedKey(tenant, id);
  if (key.revokedAt) return [];
  if (
    key.role === 'ADMIN' &&
    (await tx.accessKey.count({ where: { orgId, role: 'ADMIN', account: false, revokedAt: null } })) === 1
  ) {
    throw new Refusal('CONFLICT', 'This is the last admin key. Create another first, or rotate this one.');
  }
  await tx.accessKey.update({ where: { id }, data: { revokedAt: now } });
  const overlaps = await tx.keySecret.count({ where: { orgId, keyId: id, expiresAt: { gt: now } } });
  return overlaps > 0 ? [BOTH_ENDED] : [];
}

/** `affectsHistory` says that the caller must restate it, in the same transaction. */
export async function updateKey(
  tenant: Tenant,
  id: number,
  { name, defaultBillingMode }: Partial<Pick<Rows.AccessKey, 'name' | 'defaultBillingMode'>>,
): Promise<{ affectsHistory: boolean }> {
  const before = await lockedKey(tenant, id);
  const key = await tenant.tx.accessKey.update({
    where: { id },
    data: { name: name === undefined ? undefined : checkedName(name), defaultBillingMode },
  });
  return { affectsHistory: key.defaultBillingMode !== before.defaultBillingMode };
}

export async function keyBillingDefaults({ orgId, tx }: Tenant): Promise<Map<number, Rows.BillingMode>> {
  const keys = await jsonRows<{ id: number; mode: Rows.BillingMode }>(
    tx,
    sql`SELECT id, default_billing_mode AS mode FROM access_keys WHERE org_id = ${orgId} AND default_billing_mode <> 'UNKNOWN'`,
  );
  return new Map(keys.map(({ id, mode }) => [id, mode]));
}

async function lockedKey(tenant: Tenant, id: number): Promise<Rows.AccessKey> {
  await lockFor(tenant, 'keys');
  return (
    (await tenant.tx.accessKey.findFirst({ where: { orgId: tenant.orgId, id, account: false } })) ??
    notFound('key')
  );
}

async function issueSecret({ orgId, tx }: Tenant, key: Rows.AccessKey): Promise<NewKey> {
  const secret = randomSecret(`tt_${key.role.toLowerCase()}_`);
  await tx.keySecret.create({
    data: { hash: hashOfSecret(secret), orgId, keyId: key.id, hint: secret.slice(-4) },
  });
  return { id: key.id, secret };
}
