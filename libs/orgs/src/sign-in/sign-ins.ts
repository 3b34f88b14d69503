import {
  DAY_MS,
  enterOrg,
  notFound,
  randomSecret,
  Refusal,
  type Rows,
  type Tenant,
  type Transaction,
} from '@tokentab/platform';
import { keyIdsMatching } from '../key-list';
import { hashOfSecret } from '../keys';
import type { Lookup } from '../search';
import { SUSPENDED } from '../suspension';

export type SignInKind = Rows.SignInKind;
export type SignIn = Omit<Rows.SignIn, 'hash'>;

/** The secret is shown once, and stored as a hash. */
export interface Ticket {
  secret: string;
  expiresAt: Date;
}

const LINK_PREFIX = 'tt_link_';
const COOKIE_PREFIX = 'tt_cookie_';
const LINK_MS = DAY_MS;
const COOKIE_MS = 7 * DAY_MS;

export const isLink = (secret: string): boolean => secret.startsWith(LINK_PREFIX);
export const isCookie = (secret: string): boolean => secret.startsWith(COOKIE_PREFIX);

export function createSignInLink(tenant: Tenant, keyId: number, now: Date): Promise<Ticket> {
  return issue(tenant, { keyId, kind: 'LINK', createdAt: now, expiresAt: new Date(now.getTime() + LINK_MS) });
}

/** Signs a browser in with the rights of a key or an account. */
export function signIn(
  tenant: Tenant,
  keyId: number,
  kind: Exclude<SignInKind, 'LINK'>,
  now: Date,
  expiresAt = new Date(now.getTime() + COOKIE_MS),
): Promise<Ticket> {
  return issue(tenant, { keyId, kind, createdAt: now, expiresAt });
}

export async function redeemLink(tx: Transaction, secret: string, now: Date): Promise<Ticket> {
  const link = await takeSignIn(tx, secret, now);
  const key = link && (await tx.accessKey.findFirst({ where: { id: link.keyId, revokedAt: null } }));
  if (!key)
    throw new Refusal('UNAUTHENTICATED', 'This link has been used or has expired. Ask an admin for another.');
  if (await tx.org.count({ where: { id: key.orgId, suspendedAt: { not: null } } }))
    throw new Refusal('FORBIDDEN', SUSPENDED);
  return signIn({ orgId: key.orgId, tx }, key.id, 'BY_LINK', now);
}

/** Ends a link or a browser's sign-in, and enters its organisation. Of two callers at once, only one gets it. */
export async function takeSignIn(tx: Transaction, secret: string, now: Date): Promise<SignIn | undefined> {
  const found = await findSignIn(tx, secret, now);
  if (!found) return undefined;
  await enterOrg(tx, found.orgId);
  return (await tx.signIn.deleteMany({ where: { id: found.id } })).count === 1 ? found : undefined;
}

export function findSignIn(tx: Transaction, secret: string, now: Date): Promise<SignIn | null> {
  return tx.signIn.findFirst({ where: { hash: hashOfSecret(secret), expiresAt: { gt: now } } });
}

/** Newest first. The one with this cookie is `current`. */
export async function listSignIns(
  tenant: Tenant,
  now: Date,
  { search, first, afterId }: Lookup,
  cookie = '',
): Promise<(SignIn & { current: boolean })[]> {
  const found = await keyIdsMatching(tenant, search);
  const signIns = await tenant.tx.signIn.findMany({
    where: { orgId: tenant.orgId, expiresAt: { gt: now }, id: { lt: afterId } },
    orderBy: { id: 'desc' },
    take: found ? undefined : first,
  });
  const ownHash = hashOfSecret(cookie);
  return signIns
    .filter(({ keyId }) => found?.has(keyId) ?? true)
    .slice(0, first)
    .map(({ hash, ...signIn }) => ({ ...signIn, current: hash === ownHash }));
}

/** Returns the key or the account whose rights it had. */
export async function revokeSignIn({ orgId, tx }: Tenant, id: number): Promise<number> {
  const { keyId } = (await tx.signIn.findFirst({ where: { orgId, id } })) ?? notFound('sign-in');
  await tx.signIn.deleteMany({ where: { orgId, id } });
  return keyId;
}

async function issue({ orgId, tx }: Tenant, row: Omit<SignIn, 'id' | 'orgId'>): Promise<Ticket> {
  await tx.signIn.deleteMany({ where: { orgId, keyId: row.keyId, expiresAt: { lte: row.createdAt } } });
  const secret = randomSecret(row.kind === 'LINK' ? LINK_PREFIX : COOKIE_PREFIX);
  await tx.signIn.create({ data: { ...row, orgId, hash: hashOfSecret(secret) } });
  return { secret, expiresAt: row.expiresAt };
}
