import { Client, dump, logs, OrgClient, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';
import { CookieClient, signedIn } from './signing-in';

const service = useService();
const status = async (client) => (await client.export(logs([spending(1)]))).status;

test('keys are listed by a hint, and stored as hashes', async () => {
  const org = await OrgClient.create(service.operator);
  expect((await org.org('keys { role hint }')).keys).toEqual([
    { role: 'ADMIN', hint: org.key.slice(-4) },
    { role: 'INGEST', hint: org.ingest.key.slice(-4) },
  ]);
  expect(await dump(service.databaseUrl)).not.toContain(org.key.slice(-20));
});

test('a rotated secret works through its overlap, and no longer', async () => {
  const org = await service.org();
  const old = await org.newKey('INGEST');
  const { rotateKey } = await org.data(
    `mutation { rotateKey(id: ${old.id}, overlapHours: 2) { id secret } }`,
  );
  const fresh = new Client(service.url, rotateKey.secret);
  expect([rotateKey.id, await status(old), await status(fresh)]).toEqual([old.id, 200, 200]);
  service.now = new Date(service.now.getTime() + 2 * 3_600_000);
  expect([await status(old), await status(fresh)]).toEqual([401, 200]);
});

test('a second rotation says when it cuts the first overlap short', async () => {
  const org = await service.org();
  const { id } = await org.newKey('INGEST');
  const rotate = (hours) => org.warnings(`mutation { rotateKey(id: ${id}, overlapHours: ${hours}) { id } }`);
  expect([await rotate(24), await rotate(168), await rotate(1)]).toEqual([
    [],
    [],
    [expect.stringContaining('already being rotated')],
  ]);
});

test('a revoked key stops at once, and its history stays', async () => {
  const org = await service.org();
  const key = await org.newKey('INGEST');
  expect(await status(key)).toBe(200);
  await org.data(`mutation { revokeKey(id: ${key.id}) { revokedAt } }`);
  expect(await status(key)).toBe(401);
  expect(await org.total('cost')).toEqual({ cost: '1.00' });
});

test("the last admin key can't be revoked", async () => {
  const org = await service.org();
  const [admin] = (await org.org('keys { id }')).keys;
  expect(await org.refusal(`mutation { revokeKey(id: ${admin.id}) { id } }`)).toBe('CONFLICT');
});

test('the old secret can be ended alone, and revoking says that it ends both', async () => {
  const org = await service.org();
  const old = await org.newKey('INGEST');
  const rotate = async () =>
    new Client(
      service.url,
      (await org.data(`mutation { rotateKey(id: ${old.id}) { secret } }`)).rotateKey.secret,
    );
  const end = `mutation { endKeyOverlap(id: ${old.id}) { oldHints overlapEndsAt } }`;
  const fresh = await rotate();
  expect((await org.org('keys { oldHints }')).keys.at(-1)).toEqual({ oldHints: [old.key.slice(-4)] });
  expect(await status(old)).toBe(200);

  expect(await org.data(end)).toEqual({ endKeyOverlap: { oldHints: [], overlapEndsAt: null } });
  expect([await status(old), await status(fresh)]).toEqual([401, 200]);
  expect(await org.refusal(end)).toBe('CONFLICT');

  const third = await rotate();
  expect(await org.warnings(`mutation { revokeKey(id: ${old.id}) { id } }`)).toEqual([
    expect.stringContaining('Its new secret has ended as well as the old one'),
  ]);
  expect([await status(fresh), await status(third)]).toEqual([401, 401]);
});

test.each([
  ['a rotation with no overlap', (id) => `rotateKey(id: ${id}, overlapHours: 0) { id }`],
  ['ending an overlap', (id) => `rotateKey(id: ${id}) { id } endKeyOverlap(id: ${id}) { id }`],
])("%s signs out the key's other browsers, and not the one that asks", async (_, change) => {
  const org = await service.org();
  const [own, other] = [new CookieClient(org.url), await signedIn(org)];
  await own.send('/auth/sign-in', { secret: org.key });
  await own.data(`mutation { ${change((await own.me('keyId')).keyId)} }`);
  expect(await own.org('signIns { current }')).toEqual({ signIns: [{ current: true }] });
  for (const ended of [org, other]) expect(await ended.refusal('{ me { role } }')).toBe('UNAUTHENTICATED');
});

test("keys of one name say whose or which team's they are, and are searched and paged", async () => {
  const org = await service.org();
  await org.send(logs([spending(1)], { 'team.id': 'web' }));
  await org.settled();
  const [team] = (await org.org('teams { id }')).teams;
  const own = await org.newKey('INGEST', { name: 'laptop', memberEmail: 'dev-02@example.com' });
  const lead = await org.newKey('TEAM_LEAD', { name: 'laptop', teamId: team.id });
  const admins = [
    await org.newKey('ADMIN', { name: 'laptop' }),
    await org.newKey('ADMIN', { name: 'laptop' }),
  ];
  const keys = async (args) => (await org.org(`keys(${args}) { member { label } team { name } }`)).keys;

  expect(await keys('search: "LAPTOP", first: 2')).toEqual([
    { member: { label: 'dev-02@example.com' }, team: null },
    { member: null, team: { name: 'web' } },
  ]);
  expect(await keys(`after: ${own.id}, first: 1`)).toEqual([{ member: null, team: { name: 'web' } }]);
  expect(await keys('search: "dev-02@"')).toHaveLength(1);

  for (const { key } of [lead, ...admins])
    await new CookieClient(org.url).send('/auth/sign-in', { secret: key });
  await signedIn(org, 'dev-03@example.com');
  const actors = async (args) =>
    (await org.org(`signIns(${args}) { actor }`)).signIns.map(({ actor }) => actor);
  expect(await actors('search: "laptop"')).toEqual([
    `key "laptop" (ending in ${admins[1].key.slice(-4)})`,
    `key "laptop" (ending in ${admins[0].key.slice(-4)})`,
    'key "laptop" of the team web',
  ]);
  expect(await actors('search: "dev-03"')).toEqual(['dev-03@example.com']);
});
