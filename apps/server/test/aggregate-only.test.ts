import { costMetric, DAY, dev, logs, NOON, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { beforeAll, describe, expect, test } from 'vitest';
import { agent, missedFork, note, ran } from './narrating';
import { signedIn } from './signing-in';

// Groups are of three. Teams web (dev-01 to 03) and data (04 to 06) are large enough, and ops (07) is not.
// On each weekday every one in web spends $4 and every one in data $1. Only dev-07 works on Saturday.

const service = useService();
const [FRIDAY, SATURDAY] = ['2026-12-11', '2026-12-12'];
const RANGE = { from: DAY, to: SATURDAY };
const SATURDAY_NOON = `${SATURDAY}T12:00:00Z`;
const who = (number) => ({ ...dev(number), 'team.id': number < 4 ? 'web' : number < 7 ? 'data' : 'ops' });
const ids = {};
let org, insider;

const answer = (client, selection, filter = {}) =>
  client.ask(`query ($filter: SpendFilter!) { org { spend(filter: $filter) { ${selection} } } }`, {
    filter: { ...RANGE, ...filter },
  });
const refusal = async (...args) => (await answer(...args)).errors?.[0].extensions.code;
const report = (selection, filter = {}) => org.spend(selection, { ...RANGE, ...filter });
const csv = (name, query = '') => org.fetch(`/v1/reports/${name}.csv?from=${DAY}&to=${SATURDAY}${query}`);

beforeAll(async () => {
  org = await service.org();
  const weekday = (at, last) =>
    [1, 2, 3, 4, 5, 6].map((n) => spending(n < 4 ? 4 : n === 6 ? last : 1, who(n), at));
  await org.send(
    logs([...weekday(NOON, 1), ...weekday(`${FRIDAY}T12:00:00Z`, 0.5)]),
    logs(
      [
        spending(16, { ...who(7), ...agent('a'), 'vcs.repository.name': 'secret' }, SATURDAY_NOON),
        missedFork({ ...who(7), agent_id: 'a' }, SATURDAY_NOON),
        ran(30, { ...who(7), agent_id: 'a' }, SATURDAY_NOON),
      ],
      { 'service.version': '2.1.321' },
    ),
    costMetric([{ dollars: 19, at: SATURDAY_NOON, attributes: who(7) }]),
  );
  await org.settled();
  const { members, teams } = await org.org('members { id name: label } teams { id name }');
  for (const { id, name } of [...members, ...teams]) ids[name.replace('@example.com', '')] = id;
  // Only a person who signs in is both a viewer and a member.
  await org.data('mutation { setRole(email: "dev-01@example.com", role: VIEWER) { role } }');
  insider = await signedIn(org, 'dev-01@example.com');
  await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 3 });
});

const SUMS = [
  'total { cost }',
  'trend(withholdSmall: true) { start }',
  'splitTrend(by: MODEL, withholdSmall: true) { other { start } }',
  'breakdown(by: MODEL) { other { cost } }',
  'movement(by: [MODEL]) { total { after } }',
  'narration { share { costOrNull } }',
  'savings { cashOrNull }',
  'cache { readShare }',
  'coverage { metricCost }',
];
const BY_PERSON = [
  'breakdown(by: MEMBER) { rows { label } }',
  'splitTrend(by: MEMBER) { series { label } }',
  'movement { parts { values { label } } }',
];
const LISTS = ['sessions { rows { id } }', 'requests { rows { id } }', 'advice { member { label } }'];

describe('a curious admin', () => {
  test('gets every sum over the whole organisation, and over nobody', async () => {
    expect((await report(SUMS.join(' '))).total).toEqual({ cost: '46.00' });
    expect(await report('total { cost }', { models: ['unused'] })).toEqual({ total: { cost: '0.00' } });
    expect(await report('total { cost }', { teamIds: [ids.web] })).toEqual({ total: { cost: '24.00' } });
  });

  test.for(SUMS)('is refused %s under a filter that leaves one person', async (selection) => {
    expect(await refusal(org, selection, { repositories: ['secret'] })).toBe('GROUP_TOO_SMALL');
  });

  test('can single nobody out by day, team or version, nor by taking all the others', async () => {
    for (const filter of [
      { from: SATURDAY },
      { teamIds: [ids.ops] },
      { clientVersions: ['2.1.321'] },
      { teamIds: [ids.web, ids.data] },
    ])
      expect(await refusal(org, 'total { cost }', filter)).toBe('GROUP_TOO_SMALL');
    const against = `against: { from: "${SATURDAY}", to: "${SATURDAY}" }`;
    expect(await refusal(org, `movement(by: [MODEL], ${against}) { total { before } }`)).toBe(
      'GROUP_TOO_SMALL',
    );
    expect(await refusal(org, `beforeAndAfter(changedOn: "${FRIDAY}") { days }`)).toBe('GROUP_TOO_SMALL');
  });

  test('gets nothing by person', async () => {
    for (const selection of [...BY_PERSON, ...LISTS]) expect(await refusal(org, selection)).toBe('FORBIDDEN');
    const web = [ids['dev-01'], ids['dev-02'], ids['dev-03']];
    for (const filter of [{ memberIds: web }, { clientSessionIds: ['session-7'] }, { agentIds: ['a'] }])
      expect(await refusal(org, 'total { cost }', filter)).toBe('FORBIDDEN');
    expect(await org.refusal('{ org { session(clientId: "session-7") { id } } }')).toBe('FORBIDDEN');
    for (const file of [csv('sessions'), csv('requests'), csv('breakdown', '&by=member')])
      expect((await file).status).toBe(403);
  });

  test("can't subtract the rows from the total: the cheapest joins a small one", async () => {
    expect(
      await report(`
        breakdown(by: TEAM) { rows { label spend { cost } } other { cost } }
        byRepository: breakdown(by: REPOSITORY) { rows { label } other { cost } }
        movement(by: [TEAM]) { parts { values { label } } other { after } }`),
    ).toEqual({
      breakdown: { rows: [{ label: 'web', spend: { cost: '24.00' } }], other: { cost: '22.00' } },
      byRepository: { rows: [], other: { cost: '46.00' } },
      movement: { parts: [{ values: [{ label: 'web' }] }], other: { after: '22.00' } },
    });
    expect(await (await csv('breakdown', '&by=team')).text()).toMatch(
      /\n\d+,web,6,.*\n,\(small groups\),8,.*\n$/,
    );
  });

  test("can't fill a breakdown's gaps from its pairs", async () => {
    const pairs = 'rows { first { label } spend { cost } } other { cost }';
    expect(await report(`crossBreakdown(first: TEAM, second: BILLING_MODE) { ${pairs} }`)).toEqual({
      crossBreakdown: {
        rows: [{ first: { label: 'web' }, spend: { cost: '24.00' } }],
        other: { cost: '22.00' },
      },
    });
  });

  test("can't take a budget's last days from its total", async () => {
    const { id } = await org.mutate('createBudget', { name: 'All', measure: 'TOTAL_COST', limit: '100' });
    const { budget } = await org.org(
      `budget(id: ${id}) { status { standings { spent days { day cumulative } } } }`,
    );
    const [{ spent, days }] = budget.status.standings;
    expect([spent, ...days.slice(9, 13).map(({ cumulative }) => cumulative)]).toEqual([
      '46.00',
      '15.00',
      null,
      '46.00',
      '46.00',
    ]);
  });

  test("can't read a quiet day off a trend, and never takes it for 0", async () => {
    expect(await refusal(org, 'trend { start }')).toBe('GROUP_TOO_SMALL');
    expect(await refusal(org, 'splitTrend(by: TEAM) { other { start } }')).toBe('GROUP_TOO_SMALL');
    const points = '{ withheld spend { cost } }';
    const { trend, weekly, splitTrend } = await report(`
      trend(withholdSmall: true) ${points} weekly: trend(interval: WEEK) ${points}
      splitTrend(by: TEAM, withholdSmall: true) { series { points ${points} } other ${points} }`);
    const read = (list) => list.map(({ withheld, spend }) => (withheld ? `(${spend.cost})` : spend.cost));
    expect(read(trend)).toEqual(['15.00', '(0.00)', '(0.00)']);
    expect(read(weekly)).toEqual(['46.00']);
    expect(splitTrend.series.map((series) => read(series.points))).toEqual([['12.00', '(0.00)', '0.00']]);
    expect(read(splitTrend.other)).toEqual(['3.00', '(0.00)', '(0.00)']);
    expect(await (await csv('trend')).text()).toMatch(/,false\n2026-12-11,+true\n2026-12-12,+true\n$/);
  });

  test('learns nothing of its one narrator', async () => {
    const { narration, cache } = await report(`
      cache { causes { cause } other { requestsOrNull } }
      narration {
        share { costOrNull } spendOrNull { cost } forms { form spend { cost } } agentTime { hours }
        byRunLength { agentTime { hours } } byClientVersion { key }
        among(population: BACKGROUND_USERS) { ofCost } published { population ours }
        memberSpread { count median p90 worst } sessionSpread { worst }
      }`);
    expect(cache).toEqual({ causes: [], other: { requestsOrNull: null } });
    for (const selection of [
      'share { cost }',
      'spend { cost }',
      'models { other { cost } }',
      'cache { readShare }',
    ])
      expect(await refusal(org, `narration { ${selection} }`)).toBe('GROUP_TOO_SMALL');
    expect(narration).toMatchObject({
      share: { costOrNull: null },
      spendOrNull: null,
      forms: [{ form: 'FORK', spend: null }],
      agentTime: null,
      byClientVersion: [],
      among: null,
      memberSpread: { count: 7, median: 0, p90: null, worst: null },
      sessionSpread: { worst: null },
    });
    expect(narration.byRunLength.map(({ agentTime }) => agentTime && agentTime.hours)).toEqual([
      0,
      0,
      0,
      0,
      null,
      0,
    ]);
    expect(narration.published.filter(({ population, ours }) => population !== 'EVERYONE' && ours)).toEqual(
      [],
    );
  });

  test('learns that cost is missing, but not whose or how much', async () => {
    expect(
      await report('coverage { metricCost missingEventCost findings { summary cost members { id } } }'),
    ).toEqual({
      coverage: {
        metricCost: null,
        missingEventCost: null,
        findings: [
          {
            summary: 'The cost metric of 1 member shows a withheld amount that no event does.',
            cost: null,
            members: [],
          },
        ],
      },
    });
  });
});

test('a viewer who is a member has their own figures and lists, and the sums', async () => {
  const own = { ...RANGE, memberIds: [ids['dev-01']] };
  expect(await insider.costs('MEMBER', own)).toEqual({ 'dev-01@example.com': '8.00' });
  expect(
    await insider.spend('total { cost } sessions { rows { clientId } } advice { member { key } }', RANGE),
  ).toEqual({
    total: { cost: '46.00' },
    sessions: { rows: [{ clientId: 'session-1' }] },
    advice: [],
  });
  expect(
    await insider.org(`
      own: session(clientId: "session-1") { report { total { cost } } }
      other: session(clientId: "session-7") { id } members { label }`),
  ).toEqual({
    own: { report: { total: { cost: '8.00' } } },
    other: null,
    members: [{ label: 'dev-01@example.com' }],
  });
  const withAnother = { memberIds: [ids['dev-01'], ids['dev-07']] };
  for (const selection of ['total { cost }', ...LISTS])
    expect(await refusal(insider, selection, withAnother)).toBe('FORBIDDEN');
  expect(await refusal(insider, BY_PERSON[0])).toBe('FORBIDDEN');
  expect((await org.org('members { id }')).members).toHaveLength(7);
});

test('a member sees all of their own', async () => {
  const member = await org.newKey('MEMBER', { memberEmail: 'dev-07@example.com' });
  expect(
    await member.spend('total { cost } advice { step { action } } coverage { missingEventCost }', RANGE),
  ).toEqual({
    total: { cost: '16.50' },
    advice: [{ step: { action: 'UPGRADE' } }],
    coverage: { missingEventCost: '3.00' },
  });
});

test("a team lead sees their team's sums if it is large enough", async () => {
  const [web, ops] = [
    await org.newKey('TEAM_LEAD', { teamId: ids.web }),
    await org.newKey('TEAM_LEAD', { teamId: ids.ops }),
  ];
  expect(await web.costs('TEAM', RANGE)).toEqual({ web: '24.00' });
  expect(await refusal(web, BY_PERSON[0])).toBe('FORBIDDEN');
  expect(await refusal(ops, 'total { cost }')).toBe('GROUP_TOO_SMALL');
});

test('where enough people narrate, the narration report is whole', async () => {
  const busy = await service.org();
  const work = (n) => [
    spending(1, { ...dev(n), ...agent('a') }),
    note({ ...dev(n), agent_id: 'a' }),
    ran(20, { ...dev(n), agent_id: 'a' }),
  ];
  await busy.send(logs([1, 2, 3].flatMap(work)));
  const selection = `narration {
    models { rows { key } } forms { spend { cost } } agentTime { hours } byWeek { share { cost } agentTime { hours } }
    byClientVersion { key agentTime { hours } } among(population: BACKGROUND_USERS) { ofCost } memberSpread { worst }
  }`;
  const named = await busy.spend(selection);
  await busy.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 3 });
  expect(await busy.spend(selection)).toEqual(named);
  expect(named.narration.agentTime).toEqual({ hours: 1 });
});
