import { allCaptures, capture, CAPTURE_DAYS, dump } from '@tokentab/testing';
import { IN_BULK, useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';
import { BY_SOURCE, expectSources, expectTotals, TOTALS } from './totals';

const service = useService(IN_BULK);

/** Where our prices must agree with the client's arithmetic. */
const PRICED_ALIKE = ['background-2.1.358', 'side-calls-2.1.358', 'fast', 'prices-threshold'];

test.concurrent.for(allCaptures().filter(({ grpc, expected }) => expected && !grpc))(
  '$name, in reverse and then again, gives its totals and a metric with no hole',
  async ({ name, posts, expected }) => {
    const org = await service.org();
    for (const send of [() => org.send(...posts.toReversed()), () => org.sendTogether(...posts)]) {
      await send();
      const { total, breakdown, coverage } = await org.spend(
        `total { ${TOTALS} cost unpricedRequests } ${BY_SOURCE}
        coverage { metricCost missingEventCost lostEvents }`,
        CAPTURE_DAYS,
      );
      expectTotals(total, expected.total);
      expectSources(breakdown, expected.bySource);

      if (expected.metricCost === null) expect(coverage.metricCost).toBeNull();
      else expect(Number(coverage.metricCost)).toBeCloseTo(expected.metricCost, 7);
      expect(coverage).toMatchObject({
        missingEventCost: expected.metricCost === null ? null : '0.00',
        lostEvents: '0',
      });

      if (!PRICED_ALIKE.includes(name)) continue;
      expect(Number(total.cost)).toBeCloseTo(expected.total.reportedCost, 8);
      expect(total.unpricedRequests).toBe('0');
    }
  },
);

test.concurrent("a managed discount changes the client's figure and not ours", async () => {
  const org = await service.org();
  await org.send(...capture('managed-pricing').posts);
  // The same two requests as in plain-json, which the client priced at list.
  expect(await org.total('cost reportedCost', CAPTURE_DAYS)).toEqual({
    cost: '0.1481152',
    reportedCost: '0.11849216',
  });
});

test.concurrent.for([
  ['probe-login-max-2.1.358', 'SUBSCRIPTION'],
  ['auth-oauth-token', 'UNKNOWN'],
  ['background-bedrock-2.1.358', 'TOKEN'],
  ['fast', 'TOKEN'],
])('%s is billed as %s', async ([name, mode]) => {
  const org = await service.org();
  await org.sendTogether(...capture(name).posts);
  expect(Object.keys(await org.costs('BILLING_MODE', CAPTURE_DAYS))).toEqual([mode]);
});

test('content reaches no table, queue or log', async () => {
  const posts = [...capture('prompts').posts, ...capture('gemini-json').posts];
  const content = /my private prompt|PRIVATE-CONTENT-MARKER/;
  expect(posts.filter(({ body }) => content.test(body.toString())).length).toBeGreaterThan(1);

  // With no worker, the inbox is in the dump too.
  const org = await service.org();
  await service.whilePaused(async () => {
    await org.send(...posts);
    await org.ingest.post({ ...posts[0], body: Buffer.from('{"prompt": my private prompt') });
    expect((await org.org('pendingBatches')).pendingBatches).toBeGreaterThan(0);
    expect(await dump(service.databaseUrl)).not.toMatch(content);
  });
  await org.settled();
  expect(await dump(service.databaseUrl)).not.toMatch(content);
  expect(service.logged).not.toMatch(content);
});
