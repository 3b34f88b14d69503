import { dev, logs } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { now, useAlerting } from './alerting';
import { spent } from './month-end';

const { service, watched } = useAlerting();

const UPGRADED = { 'app.version': '2.1.400' };
const hidden = (number, dollars, source = 'memory_sync') =>
  now(dollars, { ...dev(number), ...UPGRADED, query_source: source });

test.concurrent('a fleet that moves to a version with a new hidden call alerts once', async () => {
  const { org, rule, texts } = await watched();
  await org.send(
    logs([spent(1, '2026-10-01', 9, { query_source: 'old_oddity' }), spent(2, '2026-12-11', 240)]),
  );
  await rule('NEW_SOURCE');
  await org.send(logs([now(50, { ...dev(1), ...UPGRADED }), hidden(1, 4), hidden(1, 10, 'old_oddity')]));
  expect(await texts()).toEqual([]);

  // It adds a tenth to the $60 beside it, and the fleet spent $300 in 15 days.
  await org.send(logs([hidden(1, 2, 'memory_sync:team')]));
  expect(await texts()).toEqual([
    [
      'A new kind of request is costing money',
      'memory_sync: came with claude-code 2.1.400, and has cost $6.00 since 2026-12-25. With the whole fleet upgraded, that is about $60.00 a month at token prices',
      'Time zone: UTC',
      'Find out what it is before the rest upgrade. Then give it a category, under Data health.',
      `${service.url}/savings/overhead`,
    ].join('\n'),
  ]);
  await org.send(logs([hidden(2, 20), hidden(3, 20, 'memory_sync:other'), hidden(3, 20, 'agent_summary')]));
  expect(await texts()).toHaveLength(1);
});

test.concurrent("in aggregate-only mode, one person's source is named without its amounts", async () => {
  const { org, rule, texts } = await watched();
  await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 3 });
  await org.send(logs([...[1, 2, 3].map((number) => now(1, { ...dev(number), ...UPGRADED })), hidden(1, 2)]));
  await rule('NEW_SOURCE', { minimumSpend: '2' });
  expect((await texts())[0].split('\n')[1]).toBe(
    'memory_sync: came with claude-code 2.1.400. Its amounts are withheld: too few people',
  );
});
