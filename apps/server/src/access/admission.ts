import { hash, timingSafeEqual } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import { type Credential, isCookie, KeyRing, SUSPENDED } from '@tokentab/orgs';
import { countOf, type RateLimit, Refusal } from '@tokentab/platform';
import type { FastifyRequest } from 'fastify';
import { CONFIG, type Config } from '../core/config';
import { Cookies, inOrgOfPage, refuseCrossSite } from './cookies';
import { RateLimits } from './rate-limits';
import { type Caller, type Permitted, wrongRole } from './roles';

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

/** Finds who is behind a key or a cookie, and refuses those with another role or over their rate. */
@Injectable()
export class Admission {
  constructor(
    private readonly keyRing: KeyRing,
    private readonly cookies: Cookies,
    private readonly rateLimits: RateLimits,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  async admitRequest(request: FastifyRequest, permitted: Permitted): Promise<Caller> {
    const cookie = this.cookies.signInOf(request);
    if (cookie) {
      refuseCrossSite(request);
      return inOrgOfPage(request, await this.admitBrowser(cookie, permitted));
    }
    // A client with a wrong ingest key tries every few seconds, and signs nobody in.
    const address = permitted.includes('INGEST') ? undefined : request.ip;
    return this.admit(secretIn(request.headers.authorization), permitted, address);
  }

  /**
   * An unknown secret counts as a failed sign-in of `address`, where that is given. A valid key is never refused for
   * those: keys are too long to guess, and a whole office or proxy may share the address.
   */
  async admit(secret: string, permitted: Permitted, address?: string): Promise<Caller> {
    const credential = isCookie(secret) ? undefined : await this.keyRing.find(secret);
    if (credential) return this.admitKey(credential, permitted);
    if (address === undefined) throw unknownKey();
    this.admitToken(secret, permitted.includes('OPERATOR') ? [this.config.OPERATOR_TOKEN] : [], address);
    return { role: 'OPERATOR' };
  }

  /** The same without waiting, for a key that was just used. Undefined for any other secret. */
  admitRemembered(secret: string, permitted: Permitted): Credential | undefined {
    const credential = isCookie(secret) ? undefined : this.keyRing.remembered(secret);
    return credential && this.admitKey(credential, permitted);
  }

  /** For a hook, whose questions must not use up the key's exports. It waits only for a key that is not remembered. */
  admitHook(secret: string): Credential | Promise<Credential> {
    const admit = (credential?: Credential): Credential => {
      if (!credential) throw unknownKey();
      return this.admitKey(credential, ['INGEST'], this.rateLimits.verdicts);
    };
    if (isCookie(secret)) throw unknownKey();
    const remembered = this.keyRing.remembered(secret);
    return remembered ? admit(remembered) : this.keyRing.find(secret).then(admit);
  }

  /** For the secrets that an operator chooses, and that could so be guessed. */
  admitToken(secret: string, tokens: string[], address: string): void {
    this.rateLimits.checkSignIn(address);
    if (tokens.some((token) => isSame(secret, token))) return;
    this.rateLimits.noteFailedSignIn(address);
    throw unknownKey();
  }

  private admitKey(credential: Credential, permitted: Permitted, limit?: RateLimit<number>): Credential {
    if (!credential.active)
      throw new KeyRefusal('UNAUTHENTICATED', 'The key was revoked or rotated.', credential);
    return this.checkRoleAndRate(credential, permitted, limit);
  }

  private async admitBrowser(cookie: string, permitted: Permitted): Promise<Credential> {
    const credential = isCookie(cookie) ? await this.keyRing.find(cookie) : undefined;
    if (!credential?.active) throw new Refusal('UNAUTHENTICATED', 'Your sign-in has ended. Sign in again.');
    return this.checkRoleAndRate(credential, permitted);
  }

  private checkRoleAndRate(
    credential: Credential,
    permitted: Permitted,
    limit = credential.role === 'INGEST' ? this.rateLimits.exports : this.rateLimits.apiCalls,
  ): Credential {
    if (credential.suspended) throw new KeyRefusal('FORBIDDEN', SUSPENDED, credential);
    if (!permitted.includes(credential.role)) {
      throw new KeyRefusal('FORBIDDEN', wrongRole(credential.role, permitted), credential);
    }
    if (!limit.take(credential.keyId)) {
      const message = `The key is over its limit of ${countOf(limit.perSecond, 'request')} a second.`;
      throw new KeyRefusal('RATE_LIMITED', message, credential);
    }
    return credential;
  }
}

function unknownKey(): Refusal {
  return new Refusal('UNAUTHENTICATED', 'The key is not known.');
}

function isSame(a: string, b: string): boolean {
  return timingSafeEqual(hash('sha256', a, 'buffer'), hash('sha256', b, 'buffer'));
}
