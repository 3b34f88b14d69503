import { logs, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, onTestFinished, test } from 'vitest';

const service = useService();
const SPLIT = 'tokenBilledCost subscriptionValue unknownBillingCost';

test('a new time zone moves history to its days, and back again', async () => {
  const org = await service.org();
  await org.send(logs([spending(1, {}, '2026-01-25T04:08:00Z'), spending(2, {}, '2026-01-25T12:00:00Z')]));
  const days = async () =>
    (await org.spend('trend { spend { cost } }', { from: '2026-01-24', to: '2026-01-25' })).trend.map(
      ({ spend }) => spend.cost,
    );
  expect(await days()).toEqual(['0.00', '3.00']);
  await org.mutate('updateOrg', { timeZone: 'America/Los_Angeles' });
  expect(await days()).toEqual(['1.00', '2.00']);
  await org.mutate('updateOrg', { timeZone: 'UTC' });
  expect(await days()).toEqual(['0.00', '3.00']);
  expect(await org.costs('SOURCE', { from: '2026-01-24', to: '2026-01-24' })).toEqual({});
});

test("the organisation's and a key's default billing mode apply to history, but not over evidence", async () => {
  const org = await service.org();
  const key = await org.newKey('INGEST');
  await org.send(logs([spending(1), spending(2, { 'anthropic.plan': 'max' })]));
  await key.export(logs([spending(4)]));
  expect(await org.total(SPLIT)).toEqual({
    tokenBilledCost: '0.00',
    subscriptionValue: '2.00',
    unknownBillingCost: '5.00',
  });

  await org.mutate('updateOrg', { defaultBillingMode: 'TOKEN' });
  expect(await org.total(SPLIT)).toEqual({
    tokenBilledCost: '5.00',
    subscriptionValue: '2.00',
    unknownBillingCost: '0.00',
  });
  await org.data(`mutation { updateKey(id: ${key.id}, input: { defaultBillingMode: SUBSCRIPTION }) { id } }`);
  expect(await org.costs('BILLING_MODE')).toEqual({ SUBSCRIPTION: '6.00', TOKEN: '1.00' });
});

test('a restatement of several steps resumes after a stop, beside live exports', async () => {
  const org = await service.org();
  const cents = (count) => logs(Array.from({ length: count }, () => spending(0.01)));
  await org.send(cents(6000), cents(6000));
  await org.settled();

  // The second step fails until its worker has stopped.
  await service.sql(`ALTER TABLE restatements ADD CONSTRAINT held CHECK (done_requests <= 10000) NOT VALID`);
  const release = () => service.sql('ALTER TABLE restatements DROP CONSTRAINT IF EXISTS held');
  onTestFinished(release);
  await org.mutate('updateOrg', { defaultBillingMode: 'TOKEN' });
  const progress = async () =>
    (await org.org('restatements { doneRequests totalRequests finishedAt }')).restatements[0];
  await expect.poll(async () => Number((await progress()).doneRequests), { interval: 5 }).toBeGreaterThan(0);
  await org.send(cents(100));
  await service.stopWorking();
  expect(await progress()).toMatchObject({ doneRequests: '10000', finishedAt: null });
  await release();
  const next = await service.sibling({ ROLES: 'worker' }).start();
  onTestFinished(() => next.stop());
  await org.send(cents(100));

  expect(await org.costs('BILLING_MODE')).toEqual({ TOKEN: '122.00' });
  expect(await progress()).toMatchObject({ totalRequests: '12000', finishedAt: expect.any(String) });
});
