import { dev, emailOf, logs, request, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { describe, expect, test } from 'vitest';

// Everyone's every amount is a different one, so a figure or a difference that equals one has given that person away.

const service = useService();
const NOVEMBER = { from: '2026-11-01', to: '2026-11-30' };
const DAYS = ['2026-11-10T12:00:00Z', '2026-11-11T12:00:00Z'];
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

const orNull = (names) => names.replace(/\w+/g, '$&OrNull');
const SHARE = `{ ${orNull('cost ofCost')} }`;
const SPEND = `{ cost ${orNull('tokenBilledCost subscriptionValue unknownBillingCost')} narration ${SHARE} overhead ${SHARE} }`;
const BILLED = orNull('cash subscriptionValue unknownBilling');
const AMOUNTS = `{ ${orNull('cash seatFee tokenBilled subscriptionValue unknownBilling')} }`;
const inReport = (selection) =>
  `spend(filter: { from: "${NOVEMBER.from}", to: "${NOVEMBER.to}" }) { total ${SPEND} ${selection} }`;
const ANSWERS = [
  ...['TEAM', 'BILLING_MODE', 'CATEGORY', 'SOURCE', 'MODEL', 'CODING_AGENT'].map((by) =>
    inReport(`breakdown(by: ${by}) { rows { spend ${SPEND} } other ${SPEND} }`),
  ),
  inReport(`trend(withholdSmall: true) { spend ${SPEND} }`),
  inReport(
    `trend(withholdSmall: true) { spend { cost } } splitTrend(by: TEAM, withholdSmall: true) { series { total ${SPEND} points { spend ${SPEND} } } }`,
  ),
  inReport(`crossBreakdown(first: TEAM, second: BILLING_MODE) { rows { spend ${SPEND} } other ${SPEND} }`),
  inReport(
    `movement(by: [TEAM]) { total { after change { ${BILLED} } } parts { shift { after change { ${BILLED} } } } other { after change { ${BILLED} } } }`,
  ),
  inReport(`savings { ${BILLED} } coverage { narrationShare { seen } findings { cost summary } }`),
  inReport(
    `narration { spendOrNull ${SPEND} mainThreadCostOrNull offTranscript ${SHARE} forms { spend ${SPEND} } byWeek { share ${SHARE} } }`,
  ),
  `statement(month: "2026-11") { total ${AMOUNTS} rows { total ${AMOUNTS} } }`,
  'budgets { status(day: "2026-11-10") { standings { spent uncountedUnknownBillingOrNull days { spent } } } }',
];

const together = (selections) => selections.map((each, index) => `answer${index}: ${each}`).join(' ');

/** In cents: every amount in an answer, and the whole that a share's cost and ratio give. */
function amountsIn(value) {
  if (typeof value === 'string')
    return [...value.matchAll(/[\d,]+\.\d\d+/g)].map(([text]) =>
      Math.round(Number(text.replaceAll(',', '')) * 100),
    );
  if (!value || typeof value !== 'object') return [];
  const whole = value.ofCostOrNull ? [Math.round((value.costOrNull / value.ofCostOrNull) * 100)] : [];
  return [...whole, ...Object.values(value).flatMap(amountsIn)];
}

/** The secrets that are a figure, or a figure less one or two others. */
function givenAway(answer, secrets) {
  const figures = new Set([0, ...amountsIn(answer)]);
  return secrets.filter((secret) =>
    [...figures].some((a) => [...figures].some((b) => figures.has(a - b - secret))),
  );
}

/** `odd` has requests that too few others make. The rest spend by the token, with narration, in the teams given. */
async function company(teams, odd) {
  const org = await service.org({ defaultBillingMode: 'TOKEN' });
  let seed = 7;
  const cents = () => 100_000 + ((seed = (seed * 48_271) % 2_147_483_647) % 90_000);
  const who = (n) => ({ ...dev(n), 'team.id': teams[n - 1] });
  const usual = teams.flatMap((_, index) =>
    DAYS.flatMap((at) =>
      ['repl_main_thread', 'agent_summary'].map((query_source) => {
        const { [index + 1]: own = {} } = odd.everyRequest ?? {};
        return spending(cents() / 100, { ...who(index + 1), query_source, ...own }, at);
      }),
    ),
  );
  await org.send(
    logs([
      ...(odd.without ? usual.filter((_, index) => index % 2 === 0) : usual),
      ...(odd.requests?.(who) ?? []),
    ]),
  );
  await org.settled();
  for (const measure of [
    'TOKEN_BILLED_COST',
    'SUBSCRIPTION_VALUE',
    'NARRATION_COST',
    'OVERHEAD_COST',
    'TOTAL_COST',
  ])
    await org.mutate('createBudget', { name: measure, measure, limit: '1000000' });
  await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 5 });
  return org;
}

async function leaksOf(org, secrets) {
  const leaks = [];
  const answers = await org.org(together(ANSWERS));
  for (const [index, selection] of ANSWERS.entries()) {
    const found = givenAway(answers[`answer${index}`], secrets);
    if (found.length > 0) leaks.push({ found, selection });
  }
  for (const file of [
    'reports/trend.csv?',
    'reports/breakdown.csv?by=team&',
    'reports/overview.csv?by=team&',
    'statements/2026-11.csv',
  ]) {
    const response = await org.fetch(
      `/v1/${file}${file.startsWith('reports') ? new URLSearchParams(NOVEMBER) : ''}`,
    );
    expect(response.status).toBe(200);
    const found = givenAway((await response.text()).split(/[,\n]/), secrets);
    if (found.length > 0) leaks.push({ found, file });
  }
  return leaks;
}

const TEAMS = [...'aaaaabbbbbccccc'];
const SEAT = { 'anthropic.plan': 'team' };
const extra = (n, attributes) => (who) => [spending(180.18, { ...who(n), ...attributes }, DAYS[0])];

describe.concurrent('no figure, and no difference of figures, shows', () => {
  test.for([
    ['the one seat', { requests: extra(1, SEAT) }],
    [
      'the one seat outside a team of seats',
      { everyRequest: Object.fromEntries(range(6, 10).map((n) => [n, SEAT])), requests: extra(1, SEAT) },
    ],
    ['the one narrator', { without: 'narration', requests: extra(1, { query_source: 'agent_summary' }) }],
    ['the one who compacts', { requests: extra(1, { query_source: 'compact' }) }],
    ['the one who asks side questions', { requests: extra(1, { query_source: 'side_question' }) }],
    ['the one whose client names no source', { requests: extra(1, { query_source: undefined }) }],
    ['the one on a model with no price', { requests: extra(1, { model: 'in-house' }) }],
  ])('%s', async ([, odd]) => {
    expect(await leaksOf(await company(TEAMS, odd), [18_018])).toEqual([]);
  });
});

test('the check finds what it looks for', () => {
  const answer = { cost: '300.00', tokenBilledCost: '100.00', unknownBillingCost: '19.82' };
  expect(givenAway(answer, [18_018, 1])).toEqual([18_018]);
  expect(
    givenAway({ cost: '280.18', narration: { costOrNull: '10.00', ofCostOrNull: 0.1 } }, [18_018]),
  ).toEqual([18_018]);
});

test('of eight people one has a seat: released fields refuse, their siblings are null, and cells are empty', async () => {
  const org = await service.org({ defaultBillingMode: 'TOKEN' });
  await org.postFile('/v1/roster', `email,plan,monthly_fee,start\n${emailOf(8)},Team Premium,500,2026-01-01`);
  const work = (at) => range(1, 7).map((n) => spending(10, dev(n), at));
  const unpriced = request({ ...dev(7), model: 'in-house' }, DAYS[0]);
  await org.send(
    logs([
      ...work(DAYS[0]),
      spending(180.18, dev(8), DAYS[0]),
      unpriced,
      ...work('2026-12-24T12:00:00Z'),
      spending(9, dev(8), '2026-12-24T12:00:00Z'),
    ]),
  );
  await org.mutate('createBudget', {
    name: 'All',
    measure: 'TOTAL_COST',
    limit: '50',
    thresholdPercents: [100],
  });
  await expect.poll(async () => (await org.org('alerts { id }')).alerts).toHaveLength(1);
  await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 5 });

  const total = (selection) =>
    `spend(filter: { from: "${NOVEMBER.from}", to: "${NOVEMBER.to}" }) { total { ${selection} } }`;
  const statement = (selection) => `statement(month: "2026-11") { total { ${selection} } }`;
  for (const field of [
    ...['subscriptionValue', 'tokenBilledCost', 'unpricedRequests'].map(total),
    ...['subscriptionValue', 'seatFee', 'tokenBilled'].map(statement),
    'seatAdvice { yearlySaving }',
  ])
    expect(await org.refusal(`{ org { ${field} } }`), field).toBe('GROUP_TOO_SMALL');
  expect(
    await org.org(`${total('cost subscriptionValueOrNull unknownBillingCost narration { ofCost }')} ${statement('cash seatFeeOrNull')}
      seatAdvice { yearlySavingOrNull teams { yearlySavingOrNull } } alerts { facts { label text } }`),
  ).toMatchObject({
    spend: {
      total: {
        cost: '250.18',
        subscriptionValueOrNull: null,
        unknownBillingCost: '0.00',
        narration: { ofCost: 0 },
      },
    },
    statement: { total: { cash: '570.00', seatFeeOrNull: null } },
    seatAdvice: { yearlySavingOrNull: null, teams: [{ yearlySavingOrNull: null }] },
    alerts: [{ facts: expect.arrayContaining([{ label: 'Billing', text: 'Withheld: too few people' }]) }],
  });
  expect(await (await org.fetch('/v1/reports/trend.csv?from=2026-11-10&to=2026-11-10')).text()).toMatch(
    /,250.18,,,0.00,250.18,,0,/,
  );
  expect(await (await org.fetch('/v1/statements/2026-11.csv')).text()).toMatch(/\n,,,,,,0.00,570.00,/);
});

test('where every part has enough people, all of it shows', async () => {
  const org = await company([...'aaaaaaaaaabbbbbbbbbb'], {
    everyRequest: Object.fromEntries(range(6, 15).map((n) => [n, SEAT])),
  });
  const selection = together(ANSWERS.filter((_, index) => [0, 6, 12, 13].includes(index)));
  const inGroups = await org.org(selection);
  await org.mutate('updatePrivacy', { privacyMode: 'NAMED' });
  expect(inGroups).toEqual(await org.org(selection.replace('rows { total', 'rows(by: [TEAM]) { total')));
});

test("a burn-down fills none of the trend's gaps", async () => {
  const org = await company(TEAMS, { requests: (who) => [spending(180.18, who(1), '2026-11-12T12:00:00Z')] });
  const both = `${inReport('trend(withholdSmall: true) { spend { cost } }')}
    budgets { status(day: "2026-11-10") { standings { days { spent cumulative } } } }`;
  expect(givenAway(await org.org(both), [18_018])).toEqual([]);
});

test('a filter by billing mode gives no part that the total withholds', async () => {
  const org = await company(TEAMS, {
    everyRequest: Object.fromEntries(range(6, 10).map((n) => [n, SEAT])),
    requests: extra(1, { 'anthropic.provider': 'vertex' }),
  });
  await org.mutate('updateOrg', { defaultBillingMode: 'UNKNOWN' });
  await org.settled();
  const of = (mode) =>
    org.refusal(
      `{ org { spend(filter: { from: "${NOVEMBER.from}", to: "${NOVEMBER.to}", billingModes: [${mode}] }) { total { cost } } } }`,
    );
  expect(await org.total('subscriptionValueOrNull unknownBillingCostOrNull', NOVEMBER)).toEqual({
    subscriptionValueOrNull: expect.any(String),
    unknownBillingCostOrNull: null,
  });
  expect([await of('SUBSCRIPTION'), await of('UNKNOWN')]).toEqual([undefined, 'GROUP_TOO_SMALL']);
});

test("every row of a statement has its cash, though one of a team's five pays none", async () => {
  const org = await company(TEAMS, { everyRequest: { 1: SEAT } });
  const { total, rows } = (
    await org.org('statement(month: "2026-11") { total { cash } rows { total { cash } } }')
  ).statement;
  expect(amountsIn(rows).reduce((sum, cents) => sum + cents)).toBe(amountsIn(total)[0]);
});
