import { allCaptures, capture, CAPTURE_DAYS, dump, messageOf } from '@tokentab/testing';
import { FILE_FORMS } from '@tokentab/testing/export-files';
import { IN_BULK, useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';
import { BY_SOURCE, expectSources, expectTotals, TOTALS } from './totals';

const service = useService(IN_BULK);

/** Where our prices must agree with the client's arithmetic. */
const PRICED_ALIKE = ['background-2.1.358', 'side-calls-2.1.358', 'fast', 'prices-threshold'];

// Their manifests have no totals, so these are read from the events. Neither client reports a cost.
const neither = { cacheReadTokens: 9000, cacheWriteTokens: 0, reportedCost: 0 };
const OTHER_AGENTS = {
  'codex-json': { requests: 1, inputTokens: 3000, outputTokens: 300, ...neither },
  'gemini-json': { requests: 2, inputTokens: 3700, outputTokens: 320, ...neither },
};

async function expectFigures(org, { name, expected }) {
  const { total, breakdown } = await org.spend(
    `total { ${TOTALS} cost unpricedRequests } ${BY_SOURCE}`,
    CAPTURE_DAYS,
  );
  expectTotals(total, expected?.total ?? OTHER_AGENTS[name]);
  if (expected) expectSources(breakdown, expected.bySource);
  if (!PRICED_ALIKE.includes(name)) return;
  expect(Number(total.cost)).toBeCloseTo(expected.total.reportedCost, 8);
  expect(total.unpricedRequests).toBe('0');
}

async function expectNoHole(org, { metricCost }) {
  const { coverage } = await org.spend('coverage { metricCost missingEventCost lostEvents }', CAPTURE_DAYS);
  if (metricCost === null) expect(coverage.metricCost).toBeNull();
  else expect(Number(coverage.metricCost)).toBeCloseTo(metricCost, 7);
  expect(coverage).toMatchObject({ missingEventCost: metricCost === null ? null : '0.00', lostEvents: '0' });
}

const live = ({ posts, grpc }) => (grpc ? posts.map(messageOf) : posts);

/** The captures take the forms in turn. A long one would be dozens of uploads in the last. */
async function upload(org, { posts, index }) {
  const forms = posts.length > 10 ? FILE_FORMS.slice(0, -1) : FILE_FORMS;
  for (const file of forms[index % forms.length](posts.map(messageOf)))
    expect(await org.ingest.upload(file)).toMatchObject({ status: 200, rejected: 0, stoppedBecause: null });
}

const CAPTURES = allCaptures().map((each, index) => ({ ...each, index }));

test.concurrent.for(CAPTURES)(
  '$name, in reverse and then again both live and as a file, gives its totals and a metric with no hole',
  async (captured) => {
    const org = await service.org();
    for (const send of [
      () => org.send(...live(captured).toReversed()),
      () => Promise.all([org.sendTogether(...live(captured)), upload(org, captured)]),
    ]) {
      await send();
      await expectFigures(org, captured);
      if (captured.expected && !captured.grpc) await expectNoHole(org, captured.expected);
    }
  },
);

test.concurrent.for(CAPTURES)('$name, as a file and then live, gives its totals', async (captured) => {
  const org = await service.org();
  await upload(org, captured);
  await expectFigures(org, captured);
  await org.sendTogether(...live(captured));
  await expectFigures(org, captured);
});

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
