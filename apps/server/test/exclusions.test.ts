import { costMetric, DAY, dev, emailOf, logs, request, spending } from '@tokentab/testing';
import { NOW, useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';

const service = useService();
const DECEMBER = { from: '2026-12-01', to: '2026-12-31' };
const ABSURD = { input_tokens: 999_999_999, output_tokens: 999_999_999, cost_usd: 0.01 };

const VOID = `mutation ($filter: SpendFilter!, $requestIds: [ID!], $dryRun: Boolean = false) {
  voidRequests(filter: $filter, requestIds: $requestIds, reason: "A load test", dryRun: $dryRun) { id requests cost } }`;
const voided = async (org, filter, more) =>
  (await org.data(VOID, { filter: { ...DECEMBER, ...filter }, ...more })).voidRequests;
const undo = (id) => `mutation { undoVoiding(id: ${id}) { undoneAt } }`;
const findings = async (org, filter = DECEMBER) =>
  (await org.spend('coverage { findings { kind summary } }', filter)).coverage.findings.filter(
    ({ kind }) => kind !== 'SILENT_MEMBERS',
  );
const alerts = async (org) => (await org.org('alerts { title }')).alerts.map(({ title }) => title);
const budget = (org) =>
  org.mutate('createBudget', { name: 'All', measure: 'TOTAL_COST', limit: '1000', thresholdPercents: [100] });

test('a request that is held in a closed month is a caveat of the next open one', async () => {
  const org = await service.org();
  await org.data('mutation { closeMonth(month: "2026-11") { month } }');
  await org.send(logs([request(ABSURD, '2026-11-10T12:00:00Z')]));
  await org.settled();
  expect(await org.org('statement(month: "2026-12") { caveats { kind } }')).toEqual({
    statement: { caveats: [{ kind: 'HELD_REQUESTS' }] },
  });
});

test("a request that can't be true is held, shows, uses up no alert, and can be dropped or admitted", async () => {
  const org = await service.org();
  await budget(org);
  const bad = logs([request(ABSURD)]);
  await org.send(bad, logs([spending(1)]));
  expect(await org.total('requests cost')).toEqual({ requests: '1', cost: '1.00' });
  const { heldRequests, statement } = await org.org(
    'heldRequests { id member { label } cause tokens cost reportedCost } statement(month: "2026-12") { caveats { kind } }',
  );
  const [{ id, ...held }] = heldRequests;
  expect(held).toEqual({
    member: { label: emailOf(1) },
    cause: 'REPORTED_COST_TOO_LOW',
    tokens: '1999999998',
    cost: '23999.999976',
    reportedCost: '0.01',
  });
  expect(statement.caveats).toContainEqual({ kind: 'HELD_REQUESTS' });
  expect(await findings(org)).toEqual([
    { kind: 'HELD_REQUESTS', summary: "The figures leave out 1 request that can't be true." },
  ]);
  await org.send(logs([spending(1800)]));
  await expect.poll(() => alerts(org)).toEqual(['Budget “All” passed 100%']);

  expect(await org.data('mutation { dropHeldRequests }')).toEqual({ dropHeldRequests: 1 });
  await org.send(bad);
  expect(await findings(org)).toEqual([]);
  expect(await org.org('heldRequests { id } dropped: heldRequests(dropped: true) { id }')).toEqual({
    heldRequests: [],
    dropped: [{ id }],
  });
  const admit = `mutation { admitHeldRequests(ids: [${id}]) }`;
  expect(await org.data(admit)).toEqual({ admitHeldRequests: 1 });
  expect(await org.warnings(admit)).toEqual([expect.stringContaining('1 id matches no held request')]);
  await org.mutate('updateOrg', { defaultBillingMode: 'TOKEN' });
  expect(await org.total('tokenBilledCost')).toEqual({ tokenBilledCost: '25800.999976' });
});

test('a voiding is previewed, audited, outlasts a second sending, and is undone once', async () => {
  const org = await service.org();
  const sent = logs([spending(1, dev(1)), spending(2, dev(2)), spending(4, dev(2))]);
  await org.send(sent, costMetric([{ dollars: 6, attributes: dev(2) }]));
  const filter = { memberIds: [await org.memberId(emailOf(2))] };
  expect(await voided(org, filter, { dryRun: true })).toEqual({ id: null, requests: '2', cost: '6.00' });
  expect(await org.total('cost')).toEqual({ cost: '7.00' });

  const { id } = await voided(org, filter);
  await org.send(sent);
  expect(await org.costs('MEMBER')).toEqual({ [emailOf(1)]: '1.00' });
  expect(await findings(org)).toEqual([]);
  expect(await org.warnings(VOID, { filter: { ...DECEMBER, ...filter } })).toEqual(['No request matches.']);

  await org.mutate('setDiscount', { percent: 50 });
  await org.data(undo(id));
  expect(await org.refusal(undo(id))).toBe('CONFLICT');
  expect(await org.costs('MEMBER')).toEqual({ [emailOf(1)]: '0.50', [emailOf(2)]: '3.00' });
  const { auditLog, rollupCheck } = await org.org(
    'auditLog { summary } rollupCheck { mismatches { day } misdecided { day } }',
  );
  expect(auditLog.map(({ summary }) => summary).filter((summary) => summary.includes('voiding'))).toEqual([
    'Undid the voiding "A load test".',
    'Made the voiding "A load test", of requests, from 2026-12-01 through 2026-12-31.',
  ]);
  expect(rollupCheck).toEqual({ mismatches: [], misdecided: [] });
});

test("requests are voided one by one, and never another organisation's", async () => {
  const [org, other] = [await service.org(), await service.org()];
  for (const each of [org, other]) await each.send(logs([spending(1), spending(2, {}, `${DAY}T13:00:00Z`)]));
  const idsIn = async (each) =>
    (await each.spend('requests { rows { id } }')).requests.rows.map(({ id }) => id);
  const requestIds = [(await idsIn(org))[1], (await idsIn(other))[0]];
  const { data, extensions } = await org.ask(VOID, { filter: DECEMBER, requestIds });
  expect([data.voidRequests.cost, extensions.warnings[0].field]).toEqual(['2.00', 'requestIds']);
  expect([await org.total('cost'), await other.total('cost')]).toEqual([{ cost: '1.00' }, { cost: '3.00' }]);
  expect(await other.refusal(undo(data.voidRequests.id))).toBe('NOT_FOUND');
});

test('in a closed month a voiding is an adjustment, and on a sealed day it is refused', async () => {
  const org = await service.org({ defaultBillingMode: 'TOKEN' });
  await org.send(
    logs([
      spending(1, {}, '2026-06-10T12:00:00Z'),
      spending(2, {}, '2026-06-20T12:00:00Z'),
      spending(4, {}, '2026-11-10T12:00:00Z'),
    ]),
  );
  await org.data('mutation { closeMonth(month: "2026-11") { month } }');
  expect(await org.warnings(VOID, { filter: { from: '2026-11-01', to: '2026-11-30' } })).toEqual([
    expect.stringMatching(/^2026-11 is closed/),
  ]);
  expect(
    await org.org(
      'closed: statement(month: "2026-11") { total { cash } } open: statement(month: "2026-12") { adjustment { cash } }',
    ),
  ).toEqual({
    closed: { total: { cash: '4.00' } },
    open: { adjustment: { cash: '-4.00' } },
  });

  const { id } = await voided(org, { from: '2026-06-20', to: '2026-06-20' });
  await service.sql(
    `UPDATE orgs SET sealed_before = '2026-07-01' WHERE id = ${org.id}; DELETE FROM requests WHERE org_id = ${org.id}`,
  );
  expect([
    await org.refusal(VOID, { filter: { from: '2026-06-01', to: '2026-12-31' } }),
    await org.refusal(undo(id)),
  ]).toEqual(['CONFLICT', 'CONFLICT']);
});

test('a threshold that only voided spend had passed alerts again, and one that still holds does not', async () => {
  const org = await service.org();
  await org.mutate('createBudget', {
    name: 'All',
    measure: 'TOTAL_COST',
    limit: '1000',
    thresholdPercents: [50, 100],
  });
  await org.send(logs([spending(600, dev(1))]));
  await expect.poll(() => alerts(org)).toHaveLength(1);
  await org.send(logs([spending(3000, dev(2))]));
  await expect.poll(() => alerts(org)).toHaveLength(2);
  await voided(org, { clientSessionIds: ['session-2'] });
  await org.send(logs([spending(400, dev(1))]));
  await expect
    .poll(() => alerts(org))
    .toEqual(['Budget “All” passed 100%', 'Budget “All” passed 100%', 'Budget “All” passed 50%']);
});

test("in aggregate-only mode one person's requests can be voided, without their figures", async () => {
  const org = await service.org();
  await org.send(
    logs([
      ...[1, 2, 3].map((n) => spending(1, dev(n))),
      spending(8, dev(4)),
      request({ ...dev(4), ...ABSURD }),
    ]),
  );
  await org.settled();
  await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 3 });
  const filter = { ...DECEMBER, clientSessionIds: ['session-4'] };
  for (const dryRun of [true, false])
    expect(await org.refusal(VOID, { filter, dryRun })).toBe('GROUP_TOO_SMALL');
  expect(await org.total('cost')).toEqual({ cost: '11.00' });
  await org.data(VOID.replace('requests cost', 'costOrNull'), { filter });
  expect(await org.org('voidings { costOrNull firstDay } heldRequests { member { id } keyName }')).toEqual({
    voidings: [{ costOrNull: null, firstDay: null }],
    heldRequests: [{ member: null, keyName: null }],
  });
});

test('micro-dollars in cost_usd leave costs and budgets working, before and after an alias', async () => {
  const org = await service.org();
  const { id } = await budget(org);
  // Each is 200,000 tokens, or $0.80. Taken at their word, 11,530 of them would fill a sum.
  const inMicros = () => request({ model: 'gateway', input_tokens: 200_000, cost_usd: 800_000 });
  await org.send(logs([spending(1), ...Array.from({ length: 100 }, inMicros)]));
  expect(await org.total('cost reportedCost unpricedRequests')).toEqual({
    cost: '1.00',
    reportedCost: '1.00',
    unpricedRequests: '100',
  });
  expect((await findings(org)).map(({ kind }) => kind)).toEqual(['UNPRICED_REQUESTS', 'UNBELIEVABLE_COST']);

  await org.mutate('setModelAlias', { name: 'gateway', model: 'claude-opus-5-5' });
  await org.settled();
  // As the first release stored them: each row fits, and their sum doesn't.
  await service.sql(`INSERT INTO org_days SELECT org_id, day + n, category, billing_mode, in_shares, 1, 0, 0, 0, 0, 0, 0, 8e18, 0
    FROM org_days, generate_series(1, 2) n WHERE org_id = ${org.id}`);
  expect(await org.total('cost reportedCost', DECEMBER)).toEqual({
    cost: '81.00',
    reportedCost: '16000000001.00',
  });
  expect(
    (await org.org(`budget(id: ${id}) { status { standings { spent } } }`)).budget.status.standings,
  ).toEqual([{ spent: '81.00' }]);
});

test("requests that would fill a sum are held, and their neighbours' are counted", async () => {
  const org = await service.org();
  const dear = () => request({ ...dev(2), model: 'gateway', input_tokens: 999_999_999, cost_usd: 999_999 });
  await org.send(logs([spending(1), ...Array.from({ length: 4100 }, dear)]));
  const costs = await org.costs('MEMBER');
  expect(costs[emailOf(1)]).toBe('1.00');
  expect(Number(costs[emailOf(2)] ?? 0)).toBeLessThanOrEqual(4e9);
  expect(await org.org('heldRequests(first: 1) { cause }')).toEqual({
    heldRequests: [{ cause: 'TOTAL_TOO_HIGH' }],
  });
});

test('a far-off clock is a finding, until its requests are voided, and an old file is none', async () => {
  const org = await service.org();
  await org.upload(JSON.stringify(logs([spending(1, dev(3), '2022-05-01T12:00:00Z')])));
  await org.send(
    logs([
      spending(1, dev(1), '2021-03-04T12:00:00Z'),
      spending(1, dev(2), '2027-12-20T12:00:00Z'),
      spending(1, {}, NOW),
    ]),
  );
  const summary = (requests, days) => [
    {
      kind: 'FAR_OFF_CLOCK',
      summary: `A clock seems far off: ${requests} came dated ${days}, and that is where the spend is booked.`,
    },
  ];
  expect(await findings(org)).toEqual(summary('2 requests', '2021-03-04 to 2027-12-20'));
  expect(await findings(org, { from: '2021-01-01', to: '2022-12-31' })).toEqual(
    summary('1 request', '2021-03-04'),
  );
  await voided(org, { from: '2021-01-01', to: '2021-12-31' });
  expect(await findings(org)).toEqual(summary('1 request', '2027-12-20'));
});
