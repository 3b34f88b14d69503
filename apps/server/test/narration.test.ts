import { capture, CAPTURE_DAYS, dev, logs, request, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';
import { agent, fork, missedFork, note, ran, times } from './narrating';

const service = useService();
const report = async (client, selection, filter) =>
  (await client.spend(`narration { ${selection} }`, filter)).narration;
const near = (value) => expect.closeTo(value, 9);

async function orgWith(records, resource) {
  const org = await service.org();
  await org.send(logs(records, resource));
  return org;
}

test('the published session is 22.7% of requests, beside the published figure', async () => {
  const org = await orgWith([...times(339, () => fork()), ...times(1496 - 339, () => spending(0.01))]);
  const { share, published } = await report(
    org,
    'share { ofRequests } published { source denominator share ours }',
    { clientSessionIds: ['session-1'] },
  );
  expect(share.ofRequests.toFixed(3)).toBe('0.227');
  expect(published).toContainEqual({
    source: expect.stringContaining('86879'),
    denominator: 'REQUESTS',
    share: 0.227,
    ours: 339 / 1496,
  });
  expect(published).toContainEqual(
    expect.objectContaining({ denominator: 'CACHE_READS', share: 0.26, ours: 1 }),
  );
});

test('a refresh of 100,000 tokens costs $0.02 as a hit and $0.50 as a miss', async () => {
  const selection = 'spend { cost } cache { causes { inferred requests premium { total } } }';
  expect(await report(await orgWith([fork()]), selection)).toEqual({
    spend: { cost: '0.02' },
    cache: { causes: [] },
  });
  expect(await report(await orgWith([missedFork()]), selection)).toEqual({
    spend: { cost: '0.50' },
    cache: { causes: [{ inferred: true, requests: '1', premium: { total: '0.48' } }] },
  });
});

test('forms, models, ratios and what transcripts miss', async () => {
  const org = await orgWith([
    spending(2),
    spending(1, { query_source: 'side_question' }),
    spending(4, { query_source: 'web_search_tool' }),
    spending(0.5, { query_source: 'compact' }),
    fork({ input_tokens: 1000, output_tokens: 50 }),
    note({ model: 'claude-haiku-5-5', output_tokens: 50 }),
  ]);
  expect(
    await report(
      org,
      `mainThreadCost costAgainstMainThread inputToOutput inputToOutputWithCacheReads contextPerRefresh
      forms { form inferred spend { cost } } models { rows { key } } offTranscript { cost requests }`,
    ),
  ).toEqual({
    mainThreadCost: '2.00',
    costAgainstMainThread: near(0.025125 / 2),
    inputToOutput: 20,
    inputToOutputWithCacheReads: 1020,
    contextPerRefresh: 51_000,
    forms: [
      { form: 'FORK', inferred: true, spend: { cost: '0.025' } },
      { form: 'SHORT_NOTES', inferred: true, spend: { cost: '0.000125' } },
    ],
    models: { rows: [{ key: 'claude-opus-5-5' }, { key: 'claude-haiku-5-5' }] },
    offTranscript: { cost: '1.525125', requests: '4' },
  });
});

test('cost per agent-hour grows with run length, and leaves out agents that reported no end', async () => {
  const org = await orgWith([
    ...times(4, () => fork({ agent_id: 'short' })),
    spending(0.92, agent('short')),
    ran(2, { agent_id: 'short' }),
    ...times(56, () => fork({ agent_id: 'long', cache_read_tokens: 400_000 })),
    ran(28, { agent_id: 'long' }),
    spending(5, agent('foreground')),
    ran(60, { agent_id: 'foreground', is_async: false }),
    fork({ agent_id: 'killed' }),
  ]);
  const rate = 'agentTime { narrationCostPerHour }';
  const found = await report(
    org,
    `pricePerMillionContextTokens agentTime { runs hours refreshesPerHour costPerHour untimedNarrationCost }
    byRunLength { fromMinutes agentTime { narrationShare narrationCostPerHour } } byWeek { key ${rate} } byClientVersion { key ${rate} }`,
  );
  expect(found).toMatchObject({
    pricePerMillionContextTokens: '0.20',
    agentTime: {
      runs: '2',
      hours: 0.5,
      refreshesPerHour: 120,
      costPerHour: '10.96',
      untimedNarrationCost: '0.02',
    },
    byWeek: [{ key: '2026-12-07', agentTime: { narrationCostPerHour: '9.12' } }],
    byClientVersion: [{ key: '2.1.358', agentTime: { narrationCostPerHour: '9.12' } }],
  });
  expect(found.byRunLength.filter(({ agentTime }) => agentTime.narrationCostPerHour)).toEqual([
    { fromMinutes: 1, agentTime: { narrationShare: 0.08, narrationCostPerHour: '2.40' } },
    { fromMinutes: 10, agentTime: { narrationShare: 1, narrationCostPerHour: '9.60' } },
  ]);
});

test('a run over midnight gives each day its own hours', async () => {
  const org = await orgWith([
    fork({ agent_id: 'a' }, '2026-12-10T23:45:00Z'),
    fork({ agent_id: 'a' }, '2026-12-11T00:10:00Z'),
    ran(45, { agent_id: 'a' }, '2026-12-11T00:15:00Z'),
  ]);
  const hours = async (from, to) => (await report(org, 'agentTime { hours }', { from, to })).agentTime.hours;
  expect(await hours('2026-12-10', '2026-12-10')).toBe(0.5);
  expect(await hours('2026-12-11', '2026-12-11')).toBe(0.25);
  expect(await hours('2026-12-10', '2026-12-11')).toBe(0.75);
});

test('a client that names no agents is timed by session', async () => {
  const org = await service.org();
  await org.send(...capture('background-2.1.308').posts);
  const hours = (150_995 + 151_393) / 3_600_000;
  expect(
    (await report(org, 'agentTime { runs hours refreshesPerHour untimedNarrationCost }', CAPTURE_DAYS))
      .agentTime,
  ).toEqual({
    runs: '2',
    hours: near(hours),
    refreshesPerHour: near(8 / hours),
    untimedNarrationCost: '0.00',
  });
});

test('spreads and populations show the heavy users, and a member sees only themselves', async () => {
  const org = await orgWith([
    ...[spending(0.5), missedFork({ agent_id: 'a' }), ran(60, { agent_id: 'a' })],
    ...[spending(1.5, { ...dev(2), query_source: 'sdk' }), missedFork(dev(2)), ran(30, dev(2))],
    ...[spending(1, { ...dev(3), ...agent('c') }), ran(6, { ...dev(3), agent_id: 'c' })],
    spending(4, { ...dev(4), query_source: 'repl_main_thread:outputStyle:custom' }),
    spending(2, { 'session.id': 'another', query_source: 'sdk' }),
  ]);
  const selection = `share { ofCost } memberSpread { count median p90 worst } sessionSpread { count worst } agentTime { hours }
    background: among(population: BACKGROUND_USERS) { ofCost } interactive: among(population: INTERACTIVE_SESSIONS) { ofCost }`;
  expect(await report(org, selection)).toEqual({
    share: { ofCost: 0.1 },
    memberSpread: { count: 4, median: 0, p90: 0.25, worst: 0.25 },
    sessionSpread: { count: 5, worst: 0.5 },
    agentTime: { hours: 1.6 },
    background: { ofCost: near(1 / 6) },
    interactive: { ofCost: 0.1 },
  });
  expect(await report(await org.newKey('MEMBER', { memberEmail: 'dev-02@example.com' }), selection)).toEqual({
    share: { ofCost: 0.25 },
    memberSpread: { count: 1, median: 0.25, p90: 0.25, worst: 0.25 },
    sessionSpread: { count: 1, worst: 0.25 },
    agentTime: { hours: 0.5 },
    background: { ofCost: 0.25 },
    interactive: { ofCost: null },
  });
});

test('without sources, figures are missing rather than 0', async () => {
  const org = await orgWith([request({ query_source: undefined, input_tokens: 5 })]);
  expect(
    await report(
      org,
      'share { ofCost } contextPerRefresh memberSpread { count median } agentTime { narrationCostPerHour }',
    ),
  ).toEqual({
    share: { ofCost: null },
    contextPerRefresh: null,
    memberSpread: { count: 0, median: null },
    agentTime: { narrationCostPerHour: null },
  });
});

test('cache efficiency prices misses by cause, and a cold start is none', async () => {
  const written = { cache_creation_tokens: 200_000 };
  const org = await orgWith([
    request({ ...written, cache_outcome: 'miss', cache_miss_cause: 'ttl_expired', 'anthropic.plan': 'max' }),
    request({ ...written, cache_outcome: 'cold' }),
    request({ cache_read_tokens: 500_000, cache_outcome: 'hit' }),
    missedFork(),
  ]);
  expect(
    (
      await org.spend(
        'cache { readShare misses { requests premium { total } } causes { cause inferred premium { subscriptionValue } } }',
      )
    ).cache,
  ).toEqual({
    readShare: 0.5,
    misses: { requests: '2', premium: { total: '1.44' } },
    causes: [
      { cause: 'ttl_expired', inferred: false, premium: { subscriptionValue: '0.96' } },
      { cause: null, inferred: true, premium: { subscriptionValue: '0.00' } },
    ],
  });
});
