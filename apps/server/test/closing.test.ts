import { logs, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';

const service = useService({ patienceMs: 300 });
const NOVEMBER = '2026-11-10T12:00:00Z';
const close = (options = '') =>
  `mutation { closeMonth(month: "2026-11"${options}) { total { cash } caveats { kind } } }`;
const csvStatus = async (org, month = '2026-11') => (await org.fetch(`/v1/statements/${month}.csv`)).status;

test('a month that is closed straight after an upload has all of it', async () => {
  const org = await service.org({ defaultBillingMode: 'TOKEN' });
  const lines = Array.from({ length: 30 }, () => JSON.stringify(logs([spending(100, {}, NOVEMBER)])));
  service.server.config.intervals.patienceMs = 5000;
  const { closing } = await service.whilePaused(async () => {
    expect((await org.upload(lines.join('\n'))).status).toBe(200);
    return { closing: org.data(close()) };
  });
  expect((await closing).closeMonth).toEqual({ total: { cash: '3000.00' }, caveats: [] });
  service.server.config.intervals.patienceMs = 300;
});

test('while no worker counts what was acknowledged, closing and the CSV are a CONFLICT', async () => {
  const org = await service.org({ defaultBillingMode: 'TOKEN' });
  await service.whilePaused(async () => {
    await org.send(logs([spending(710, {}, NOVEMBER)]));
    expect(await Promise.all([org.refusal(close()), csvStatus(org), csvStatus(org, '2026-10')])).toEqual([
      'CONFLICT',
      409,
      200,
    ]);
    expect(await org.org('statement(month: "2026-11") { waitingBatches closedAt }')).toEqual({
      statement: { waitingBatches: 1, closedAt: null },
    });
  });
});

test("this month's live traffic blocks nothing", async () => {
  const org = await service.org({ defaultBillingMode: 'TOKEN' });
  await org.send(logs([spending(1, {}, NOVEMBER)]));
  await org.settled();
  await service.whilePaused(async () => {
    await org.send(logs([spending(2)]));
    expect((await org.data(close())).closeMonth.total).toEqual({ cash: '1.00' });
    expect(await csvStatus(org, '2026-12')).toBe(200);
  });
});

test('a batch that could not be written stops a closing, unless the admin says otherwise', async () => {
  const org = await service.org({ defaultBillingMode: 'TOKEN' });
  await service.whilePaused(async () => {
    await org.send(logs([spending(1, {}, NOVEMBER)]));
    await service.sql(`UPDATE inbox SET lane = 'SET_ASIDE' WHERE org_id = ${org.id}`);
  });
  expect([await org.refusal(close()), await csvStatus(org)]).toEqual(['CONFLICT', 409]);
  expect((await org.data(close(', despiteFailedBatches: true'))).closeMonth).toEqual({
    total: { cash: '0.00' },
    caveats: [{ kind: 'FAILED_BATCHES' }],
  });
  expect(await csvStatus(org)).toBe(200);
});
