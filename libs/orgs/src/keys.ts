import { hash } from 'node:crypto';
import {
  checkedName,
  HOUR_MS,
  lockFor,
  notFound,
  randomSecret,
  Refusal,
  type Rows,
  type Tenant,
} from '@tokentab/platform';
import { labelById } from './labels';
import { memberWithEmail } from './members';

export type Role = Rows.Role;

export interface Key extends Rows.AccessKey {
  /** The last four characters of the current secret. */
  hint: string;
  /** When the last secret that a rotation replaced stops working. */
  overlapEndsAt: Date | null;
}

export interface NewKey {
  id: number;
  secret: string;
}

interface KeyRequest {
  name: string;
  role: Role;
  memberEmail?: string;
  teamId?: number;
  defaultBillingMode?: Rows.BillingMode;
}

const MAX_OVERLAP_HOURS = 90 * 24;

/** A secret is 192 random bits, so a fast hash leaves nothing to guess. */
export const hashOfSecret = (secret: string): string => hash('sha256', secret);

export async function createKey(tenant: Tenant, request: KeyRequest): Promise<NewKey> {
  const { role, memberEmail, defaultBillingMode } = request;
  if (role === 'MEMBER' && memberEmail === undefined) {
    throw new Refusal('BAD_USER_INPUT', 'A MEMBER key needs a memberEmail.');
  }
  if (memberEmail !== undefined && role !== 'MEMBER' && role !== 'INGEST') {
    throw new Refusal('BAD_USER_INPUT', 'Only a MEMBER or an INGEST key can have a memberEmail.');
  }
  const teamId = await checkedTeam(tenant, role, request.teamId);
  const memberId = memberEmail === undefined ? null : await memberWithEmail(tenant, memberEmail);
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

export async function checkedTeam(tenant: Tenant, role: Role, teamId?: number): Promise<number | null> {
  if ((role === 'TEAM_LEAD') !== (teamId !== undefined)) {
    throw new Refusal('BAD_USER_INPUT', 'The role TEAM_LEAD needs a teamId, and no other role takes one.');
  }
  return teamId === undefined ? null : (await labelById(tenant, 'TEAM', teamId)).id;
}

export async function listKeys({ orgId, tx }: Tenant, now: Date, id?: number): Promise<Key[]> {
  const keys = await tx.accessKey.findMany({ where: { orgId, id, account: false }, orderBy: { id: 'asc' } });
  const secrets = await tx.keySecret.findMany({
    where: { orgId, keyId: id, OR: [{ expiresAt: null }, { expiresAt: { gt: now } }] },
    orderBy: { expiresAt: 'asc' },
  });
  const hints = new Map(secrets.flatMap(({ keyId, expiresAt, hint }) => (expiresAt ? [] : [[keyId, hint]])));
  const overlaps = new Map(
    secrets.flatMap(({ keyId, expiresAt }) => (expiresAt ? [[keyId, expiresAt]] : [])),
  );
  return keys.map((key) => ({
    ...key,
    hint: hints.get(key.id) ?? '',
    overlapEndsAt: overlaps.get(key.id) ?? null,
  }));
}

/** A client keeps its headers until it restarts, so the old secret goes on working for a while. */
export async function rotateKey(
  tenant: Tenant,
  id: number,
  overlapHours: number,
  now: Date,
): Promise<NewKey> {
  if (overlapHours < 0 || overlapHours > MAX_OVERLAP_HOURS) {
    throw new Refusal('BAD_USER_INPUT', `overlapHours must be from 0 to ${MAX_OVERLAP_HOURS}.`);
  }
  const key = await lockedKey(tenant, id);
  if (key.revokedAt) throw new Refusal('CONFLICT', 'This key is revoked. Create a new one.');
  const expiresAt = new Date(now.getTime() + overlapHours * HOUR_MS);
  await tenant.tx.keySecret.updateMany({
    where: { orgId: tenant.orgId, keyId: id, OR: [{ expiresAt: null }, { expiresAt: { gt: expiresAt } }] },
    data: { expiresAt },
  });
  // A key is rotated because its secret may be known, and then so may be what it signed in.
  await tenant.tx.signIn.updateMany({
    where: { orgId: tenant.orgId, keyId: id, expiresAt: { gt: expiresAt } },
    data: { expiresAt },
  });
  return issueSecret(tenant, key);
}

export async function revokeKey(tenant: Tenant, id: number, now: Date): Promise<void> {
  const { orgId, tx } = tenant;
  const key = await lockedKey(tenant, id);
  if (key.revokedAt) return;
  if (
    key.role === 'ADMIN' &&
    (await tx.accessKey.count({ where: { orgId, role: 'ADMIN', account: false, revokedAt: null } })) === 1
  ) {
    throw new Refusal('CONFLICT', 'This is the last ADMIN key. Create another first, or rotate this one.');
  }
  await tx.accessKey.update({ where: { id }, data: { revokedAt: now } });
}

/** `affectsHistory` says that the caller must restate it, in the same transaction. */
export async function updateKey(
  tenant: Tenant,
  id: number,
  { name, defaultBillingMode }: Partial<Pick<Key, 'name' | 'defaultBillingMode'>>,
): Promise<{ affectsHistory: boolean }> {
  const before = await lockedKey(tenant, id);
  const key = await tenant.tx.accessKey.update({
    where: { id },
    data: { name: name === undefined ? undefined : checkedName(name), defaultBillingMode },
  });
  return { affectsHistory: key.defaultBillingMode !== before.defaultBillingMode };
}

export async function keyBillingDefaults({ orgId, tx }: Tenant): Promise<Map<number, Rows.BillingMode>> {
  const keys = await tx.accessKey.findMany({
    where: { orgId, defaultBillingMode: { not: 'UNKNOWN' } },
    select: { id: true, defaultBillingMode: true },
  });
  return new Map(keys.map(({ id, defaultBillingMode }) => [id, defaultBillingMode]));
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
