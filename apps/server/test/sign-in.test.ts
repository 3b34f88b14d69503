import { freePort } from '@tokentab/platform';
import { Client, dump, logs, spending } from '@tokentab/testing';
import { LoopbackProvider } from '@tokentab/testing/provider';
import { TestService } from '@tokentab/testing/service';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CookieClient, linkFor, signedIn } from './signing-in';

const service = new TestService();
const provider = new LoopbackProvider();
beforeAll(async () => {
  service.port = await freePort();
  await service.start(await provider.start(service.url));
});
afterAll(async () => {
  provider.stop();
  await service.stop();
});

const DAY_MS = 86_400_000;

class Visitor extends CookieClient {
  constructor() {
    super(service.url);
  }

  /** Where the trip to the provider ends. */
  async throughProvider(email, { verified = true, claim = 'email_verified', next = '/' } = {}) {
    provider.person = { email, verified, claim };
    let url = new URL(`/auth/provider?${new URLSearchParams({ next })}`, this.url);
    while (/^\/(auth|interaction)/.test(url.pathname))
      url = new URL((await this.fetch(url)).headers.get('location'), url);
    return url;
  }
}

describe('a one-time link', () => {
  test('signs in one browser, even when two use it at once', async () => {
    const link = await linkFor(await service.org(), 'dev-01@example.com');
    const visitors = [new Visitor(), new Visitor()];
    const statuses = await Promise.all(
      visitors.map(async (one) => (await one.send('/auth/sign-in', link)).status),
    );
    expect(statuses.toSorted()).toEqual([200, 401]);
    const winner = visitors[statuses.indexOf(200)];
    expect(winner.lastSet).toEqual([
      expect.stringMatching(/Max-Age=604800; Path=\/; HttpOnly; SameSite=Lax$/),
    ]);
    expect(await winner.me()).toEqual({ role: 'MEMBER', member: { label: 'dev-01@example.com' } });
    expect(await dump(service.databaseUrl)).not.toContain([...winner.cookies.values()][0].slice(-20));
  });

  test('is no key and no cookie, and expires after a day', async () => {
    const link = await linkFor(await service.org());
    expect(await new Client(service.url, link.secret).refusal('{ me { role } }')).toBe('UNAUTHENTICATED');
    const visitor = new Visitor();
    visitor.cookies.set(`tokentab${new URL(service.url).port}-sign-in`, link.secret);
    expect(await visitor.refusal('{ me { role } }')).toBe('UNAUTHENTICATED');
    service.now = new Date(service.now.getTime() + DAY_MS);
    expect((await visitor.send('/auth/sign-in', link)).status).toBe(401);
  });
});

describe('a sign-in', () => {
  test('ends after a week, on signing out, when revoked, and with its key', async () => {
    const org = await service.org();
    const ended = async (visitor) => expect(await visitor.refusal('{ me { role } }')).toBe('UNAUTHENTICATED');

    const leaving = await signedIn(org);
    const copy = Object.assign(new Visitor(), { cookies: new Map(leaving.cookies) });
    await copy.me();
    await leaving.send('/auth/sign-out');
    await ended(copy);

    const revoked = await signedIn(org, 'dev-02@example.com');
    const [listed] = (await org.org('signIns { id actor kind }')).signIns;
    expect(listed).toMatchObject({ actor: 'dev-02@example.com', kind: 'BY_LINK' });
    await org.data(`mutation { revokeSignIn(id: ${listed.id}) }`);
    await ended(revoked);

    const key = await org.newKey('VIEWER');
    const pasted = new Visitor();
    await pasted.send('/auth/sign-in', { secret: ` ${key.key}\n` });
    expect(await pasted.me()).toEqual({ role: 'VIEWER', member: null });
    await org.data(`mutation { revokeKey(id: ${key.id}) { id } }`);
    await ended(pasted);

    const old = await signedIn(org);
    service.now = new Date(service.now.getTime() + 7 * DAY_MS);
    await ended(old);
  });

  test("can't be used or made by another site, or with an ingest key", async () => {
    const org = await service.org();
    const admin = await signedIn(org);
    const query = 'mutation { createKey(input: {name: "k", role: ADMIN}) { id } }';
    const foreign = { 'x-tokentab-page': '' };
    expect((await admin.send('/graphql', { query }, foreign)).status).toBe(403);
    expect((await admin.fetch(`/graphql?${new URLSearchParams({ query })}`, { headers: foreign })).ok).toBe(
      false,
    );
    expect((await admin.send('/v1/uploads', {}, foreign)).status).toBe(403);
    expect((await new Visitor().send('/auth/sign-in', { secret: org.key }, foreign)).status).toBe(403);
    expect((await new Visitor().send('/auth/sign-in', { secret: org.ingest.key })).status).toBe(403);
    expect((await org.org('keys { id }')).keys).toHaveLength(2);
  });

  test("follows a change of role, and an admin's upload is not the admin's spend", async () => {
    const org = await service.org();
    const visitor = await signedIn(org, 'dev-09@example.com');
    await org.data('mutation { setRole(email: "DEV-09@example.com", role: ADMIN) { role } }');
    expect((await visitor.send('/v1/uploads', logs([spending(1)]))).ok).toBe(true);
    expect(await visitor.costs('MEMBER')).toEqual({ 'dev-01@example.com': '1.00' });
    await org.data('mutation { setRole(email: "dev-09@example.com", role: MEMBER) { role } }');
    expect(await visitor.costs('MEMBER')).toEqual({});
  });
});

describe('OpenID Connect', () => {
  test('a verified email becomes its member, and returns to the page that was asked for', async () => {
    const org = await service.org();
    await org.send(logs([spending(1), spending(2, { 'user.email': 'dev-20@example.com' })]));
    await org.settled();
    const visitor = new Visitor();
    expect((await visitor.throughProvider('Dev-20@example.com', { next: '/narration?days=7' })).href).toBe(
      `${service.url}/narration?days=7`,
    );
    expect(await visitor.costs('MEMBER')).toEqual({ 'dev-20@example.com': '2.00' });
    for (const next of ['//example.com', '@example.com', 'https://example.com']) {
      expect((await new Visitor().throughProvider('dev-20@example.com', { next })).origin).toBe(service.url);
    }
  });

  test('an unverified or unknown email, or a callback that we never started, signs nobody in', async () => {
    await (
      await service.org()
    ).data('mutation { setRole(email: "dev-21@example.com", role: ADMIN) { role } }');
    const [unverified, unknown, stray] = [new Visitor(), new Visitor(), new Visitor()];
    expect(
      (await unverified.throughProvider('dev-21@example.com', { verified: false })).searchParams.get('error'),
    ).toMatch(/verified email/);
    expect((await unknown.throughProvider('dev-22@example.com')).searchParams.get('error')).toMatch(
      /No organisation/,
    );
    expect((await stray.fetch('/auth/callback?code=a&state=b')).headers.get('location')).toMatch(
      /sign-in\?error=/,
    );
    const problemOf = async (visitor) => (await (await visitor.fetch('/auth/options')).json()).problem;
    expect([await problemOf(unknown), await problemOf(unknown)]).toEqual([
      expect.stringMatching(/No organisation/),
      undefined,
    ]);
    for (const visitor of [unverified, unknown, stray])
      expect(await visitor.refusal('{ me { role } }')).toBe('UNAUTHENTICATED');
  });

  test("Microsoft's own claim also verifies an email", async () => {
    await (
      await service.org()
    ).data('mutation { setRole(email: "dev-29@example.com", role: VIEWER) { role } }');
    const visitor = new Visitor();
    await visitor.throughProvider('dev-29@example.com', { claim: 'xms_edov', verified: false });
    expect(await visitor.refusal('{ me { role } }')).toBe('UNAUTHENTICATED');
    await visitor.throughProvider('dev-29@example.com', { claim: 'xms_edov' });
    expect(await visitor.me('role')).toEqual({ role: 'VIEWER' });
  });

  test("one person moves between their organisations, but never on a link, which is one organisation's word", async () => {
    const [a, b, c] = [
      await service.org({ name: 'A' }),
      await service.org({ name: 'B' }),
      await service.org(),
    ];
    await a.data('mutation { setRole(email: "dev-23@example.com", role: VIEWER) { role } }');
    await b.data('mutation { setRole(email: "dev-23@example.com", role: ADMIN) { role } }');
    const visitor = new Visitor();
    await visitor.throughProvider('dev-23@example.com');
    expect(await visitor.me('role otherOrgs { name }')).toEqual({
      role: 'VIEWER',
      otherOrgs: [{ name: 'B' }],
    });
    expect((await visitor.send('/auth/switch', { orgId: c.id })).status).toBe(404);
    await visitor.send('/auth/switch', { orgId: b.id });
    expect(await visitor.me('role otherOrgs { name }')).toEqual({
      role: 'ADMIN',
      otherOrgs: [{ name: 'A' }],
    });

    const byLink = await signedIn(c, 'dev-23@example.com');
    expect(await byLink.me('otherOrgs { name }')).toEqual({ otherOrgs: [] });
    expect((await byLink.send('/auth/switch', { orgId: b.id })).status).toBe(404);
  });
});
