import { purgeOldRequests } from '@tokentab/ledger';
import { KeyRing } from '@tokentab/orgs';
import { Database } from '@tokentab/platform';
import { commits, dev, logs, metrics, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';

const service = useService();

// It is 25 December. In Berlin, 100 days earlier is 16 September, which starts at 22:00 UTC the evening before.
const SEAL = '2026-09-15T22:00:00.000Z';
const AUTUMN = { from: '2026-09-01', to: '2026-09-30' };
const old = logs([spending(1, {}, '2026-09-10T12:00:00Z'), spending(2, {}, '2026-09-15T21:59:59Z')]);
const kept = logs([spending(4, {}, SEAL)]);

const count = async (table, org) =>
  (await service.sql(`SELECT count(*)::int FROM ${table} WHERE org_id = $1`, [org.id]))[0].count;

/** Polls a count while the purge is swept for. */
const left = (table, org) => expect.poll(() => service.sweep('purge').then(() => count(table, org)));

async function aMinutePasses({ id }) {
  service.server.app.get(KeyRing).forget();
  await service.sql(`
    UPDATE orgs SET purging_since = purging_since - interval '1 minute' WHERE id = ${id};
    UPDATE inbox SET received_at = received_at - interval '1 minute' WHERE org_id = ${id}`);
}

async function sealedOrg() {
  const org = await service.org({ timeZone: 'Europe/Berlin', defaultBillingMode: 'TOKEN' });
  await org.send(old, kept);
  await org.settled();
  await org.mutate('updatePrivacy', { retentionDays: 100 });
  await left('requests', org).toBe(1);
  return org;
}

test('old requests are purged, their totals stay, and their days take nothing more', async () => {
  const org = await sealedOrg();
  expect(await org.org('sealedBefore')).toEqual({ sealedBefore: SEAL });
  await aMinutePasses(org);
  // A key's day is a UTC day, so that of 15 September waits for the next seal.
  await left('record_keys', org).toBe(2);

  const live = await (await org.ingest.export(old)).json();
  expect(live.partialSuccess).toEqual({
    rejectedLogRecords: '2',
    errorMessage: expect.stringContaining('too old'),
  });
  const upload = await org.fetch('/v1/uploads', {
    method: 'POST',
    body: `${JSON.stringify(old)}\n${JSON.stringify(kept)}`,
  });
  expect(await upload.json()).toMatchObject({ taken: 1, rejected: 2 });
  expect(await org.total('requests cost', AUTUMN)).toEqual({ requests: '3', cost: '7.00' });

  await org.mutate('updatePrivacy', { retentionDays: 0 });
  await org.mutate('updateOrg', { defaultBillingMode: 'SUBSCRIPTION' });
  expect(await org.total('tokenBilledCost subscriptionValue', AUTUMN)).toEqual({
    tokenBilledCost: '3.00',
    subscriptionValue: '4.00',
  });
  expect(await org.org('sealedBefore restatements { skippedBefore }')).toEqual({
    sealedBefore: SEAL,
    restatements: [{ skippedBefore: SEAL }],
  });
});

test('what was acknowledged before the seal still counts, and only once', async () => {
  const org = await service.org({ timeZone: 'Europe/Berlin' });
  await org.send(old);
  await org.settled();
  await service.whilePaused(async () => {
    await org.send(old, logs([spending(8, {}, '2026-09-11T12:00:00Z')]));
    await service.sql(`UPDATE inbox SET lane = 'SET_ASIDE' WHERE org_id = ${org.id}`);
    await org.mutate('updatePrivacy', { retentionDays: 100 });
  });
  await left('requests', org).toBe(0);

  await aMinutePasses(org);
  await purgeOldRequests(service.server.app.get(Database), Number(org.id), service.now);
  await org.data('mutation { retryFailedBatches }');
  expect(await org.total('requests cost', AUTUMN)).toEqual({ requests: '3', cost: '11.00' });
  await left('requests', org).toBe(0);
  await left('record_keys', org).toBe(1);
});

test('a retention under 100 days is refused', async () => {
  const org = await service.org();
  const { errors } = await org.ask('mutation { updatePrivacy(input: { retentionDays: 99 }) { id } }');
  expect(errors[0]).toMatchObject({
    message: 'The retention must be from 100 to 36,500 days.',
    extensions: { field: 'retentionDays' },
  });
});

test("a sealed day's outcomes stay on it, and those that were voided stay gone", async () => {
  const org = await service.org({ timeZone: 'Europe/Berlin' });
  const [day, night] = ['2026-09-10', '2026-09-09T22:30:00Z'];
  await org.send(
    logs([spending(6, {}, night), spending(1, { ...dev(2), model: 'claude-opus-5' }, night)]),
    metrics([commits(2, {}, night), commits(5, dev(2), night)]),
  );
  await org.settled();
  await org.data(
    `mutation { voidRequests(filter: { from: "${day}", to: "${day}", models: ["claude-opus-5"] }, reason: "A test") { id } }`,
  );
  await org.mutate('updatePrivacy', { retentionDays: 100 });
  await left('requests', org).toBe(0);
  await aMinutePasses(org);
  await left('excluded_requests', org).toBe(0);
  await org.mutate('updateOrg', { timeZone: 'UTC' });
  expect(await org.spend('outcomes { commits costPerCommit }', { from: day, to: day })).toEqual({
    outcomes: { commits: '2', costPerCommit: '3.00' },
  });
});
