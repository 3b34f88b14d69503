import { Client, dump, logs, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';

const service = useService();
const status = async (client) => (await client.export(logs([spending(1)]))).status;

test('keys are listed by a hint, and stored as hashes', async () => {
  const org = await service.org();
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
