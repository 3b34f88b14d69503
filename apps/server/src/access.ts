import { hash, timingSafeEqual } from 'node:crypto';
import { type Credential, isCookie, type Role } from '@tokentab/orgs';
import { countOf, Refusal } from '@tokentab/platform';
import type { Services } from './services';

export type Caller = Credential | { role: 'OPERATOR' };
export type Permitted = readonly (Role | 'OPERATOR')[];

export const ADMINS = ['ADMIN'] as const;
/** Those who read the whole organisation. */
export const OVERSEERS = ['ADMIN', 'VIEWER'] as const;
/** Those who read some spend. Their visibility decides whose. */
export const READERS = ['ADMIN', 'VIEWER', 'TEAM_LEAD', 'MEMBER'] as const;

/** A known key that may not do this. The refusal can be counted for its organisation. */
export class KeyRefusal extends Refusal {
  constructor(
    code: 'UNAUTHENTICATED' | 'FORBIDDEN' | 'RATE_LIMITED',
    message: string,
    readonly credential: Credential,
  ) {
    super(code, message);
  }
}

export function secretIn(authorization: string | undefined): string {
  const secret = /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1];
  if (!secret) throw new Refusal('UNAUTHENTICATED', 'Send a key as "Authorization: Bearer KEY".');
  return secret;
}

/**
 * An unknown secret counts as a failed sign-in of `address`, where that is given. A valid key is never refused for
 * those: keys are too long to guess, and a whole office or proxy may share the address.
 */
export async function admit(
  services: Services,
  secret: string,
  permitted: Permitted,
  address?: string,
): Promise<Caller> {
  const credential = isCookie(secret) ? undefined : await services.keyRing.find(secret);
  if (credential) return admitKey(services, credential, permitted);
  if (address === undefined) throw unknownKey();
  admitToken(services, secret, permitted.includes('OPERATOR') ? [services.operatorToken] : [], address);
  return { role: 'OPERATOR' };
}

/** The same without waiting, for a key that was just used. Undefined for any other secret. */
export function admitRemembered(
  services: Services,
  secret: string,
  permitted: Permitted,
): Credential | undefined {
  const credential = isCookie(secret) ? undefined : services.keyRing.remembered(secret);
  return credential && admitKey(services, credential, permitted);
}

function admitKey(services: Services, credential: Credential, permitted: Permitted): Credential {
  if (!credential.active)
    throw new KeyRefusal('UNAUTHENTICATED', 'The key was revoked or rotated.', credential);
  return withinRights(services, credential, permitted);
}

/** For the secrets that an operator chooses, and that could so be guessed. */
export function admitToken(
  { rateLimits }: Services,
  secret: string,
  tokens: string[],
  address: string,
): void {
  rateLimits.checkSignIn(address);
  if (tokens.some((token) => isSame(secret, token))) return;
  rateLimits.noteFailedSignIn(address);
  throw unknownKey();
}

export async function admitBrowser(
  services: Services,
  cookie: string,
  permitted: Permitted,
): Promise<Credential> {
  const credential = isCookie(cookie) ? await services.keyRing.find(cookie) : undefined;
  if (!credential?.active) throw new Refusal('UNAUTHENTICATED', 'Your sign-in has ended. Sign in again.');
  return withinRights(services, credential, permitted);
}

function withinRights({ rateLimits }: Services, credential: Credential, permitted: Permitted): Credential {
  if (!permitted.includes(credential.role)) {
    throw new KeyRefusal('FORBIDDEN', wrongRole(credential.role, permitted), credential);
  }
  const limit = credential.role === 'INGEST' ? rateLimits.exports : rateLimits.apiCalls;
  if (!limit.take(credential.keyId)) {
    const message = `The key is over its limit of ${countOf(limit.perSecond, 'request')} a second.`;
    throw new KeyRefusal('RATE_LIMITED', message, credential);
  }
  return credential;
}

function unknownKey(): Refusal {
  return new Refusal('UNAUTHENTICATED', 'The key is not known.');
}

export function wrongRole(role: Caller['role'], permitted: Permitted): string {
  return `This needs the role ${permitted.join(' or ') || '(none)'}, and yours is ${role}.`;
}

export function credentialOf(caller: Caller | null): Credential {
  if (caller && 'orgId' in caller) return caller;
  throw new Refusal('FORBIDDEN', "This needs one of an organisation's keys.");
}

function isSame(a: string, b: string): boolean {
  return timingSafeEqual(hash('sha256', a, 'buffer'), hash('sha256', b, 'buffer'));
}
