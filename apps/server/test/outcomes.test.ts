import {
  capture,
  CAPTURE_DAYS,
  commits,
  costMetric,
  DAY,
  dev,
  emailOf,
  logs,
  metrics,
  spending,
} from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';
import { codexRequests, loadRoster } from './month-end';

const service = useService();

const DAYS = { from: '2026-12-09', to: '2026-12-11' };
const outcomes = async (client, selection = 'commits', filter = {}) =>
  (await client.spend(`outcomes { ${selection} }`, filter)).outcomes;
const commitsByDay = async (org) =>
  (await org.spend('outcomeTrend { outcomes { commits } }', DAYS)).outcomeTrend.map(
    (point) => point.outcomes.commits,
  );
const rows = async (client, by, selection = 'commits costPerCommit', filter = DAYS) =>
  Object.fromEntries(
    (
      await client.spend(`outcomeBreakdown(by: ${by}) { label outcomes { ${selection} } }`, filter)
    ).outcomeBreakdown.map(({ label, outcomes }) => [label, Object.values(outcomes)]),
  );

test.concurrent("the real client's work counts once, however often it comes", async () => {
  const org = await service.org();
  const { posts, expected } = capture('work');
  await org.send(...posts, ...posts);
  await org.settled();
  await org.upload(posts[1].body);
  const selection =
    'commits pullRequests linesAdded linesRemoved activeSeconds editAcceptance costPerCommit costPerPullRequest leftOutCost';
  const whole = {
    ...Object.fromEntries(Object.entries(expected.outcomes).map(([name, count]) => [name, String(count)])),
    activeSeconds: '2',
    editAcceptance: 1,
    costPerCommit: '0.24721',
    costPerPullRequest: '0.24721',
    leftOutCost: '0.00',
  };
  expect(await outcomes(org, selection, CAPTURE_DAYS)).toEqual(whole);
  expect(await rows(org, 'REPOSITORY', undefined, CAPTURE_DAYS)).toEqual({
    'example-org/widgets': ['1', '0.24721'],
  });
  const session = `session(clientId: "b44cd446-9e8a-48b6-a2da-9eaac8af551c") { report { outcomes { ${selection} } } }`;
  expect((await org.org(session)).session.report.outcomes).toEqual(whole);
  expect(await outcomes(org, 'commits', { ...CAPTURE_DAYS, models: ['claude-opus-5-5'] })).toBeNull();
  expect(await outcomes(org, 'commits activeSeconds costPerCommit')).toEqual({
    commits: null,
    activeSeconds: null,
    costPerCommit: null,
  });
});

test.concurrent(
  'cumulative readings count their rises, in any order, and a new process starts anew',
  async () => {
    const org = await service.org();
    const reading = (value, at, start = '2026-12-09T08:00:00Z') =>
      metrics([{ ...commits(value, {}, at), start }], 'cumulative');
    await org.send(reading(7, '2026-12-11T09:00:00Z'), reading(2, '2026-12-09T09:00:00Z'));
    expect(await commitsByDay(org)).toEqual(['2', null, '5']);
    await org.send(reading(6, '2026-12-10T09:01:00Z'), reading(3, '2026-12-10T09:00:00Z'));
    await org.settled();
    await org.send(reading(7, '2026-12-11T10:00:00Z'), reading(2, '2026-12-09T09:00:00Z'));
    await org.send(reading(10, '2026-12-11T12:00:00Z', '2026-12-11T11:00:00Z'));
    expect(await commitsByDay(org)).toEqual(['2', '4', '11']);

    await org.send(...capture('cumulative').posts);
    expect(await outcomes(org, 'activeSeconds commits', CAPTURE_DAYS)).toEqual({
      activeSeconds: '1',
      commits: '0',
    });
  },
);

test.concurrent('a cost per commit pairs sessions, and says what it leaves out', async () => {
  const org = await service.org();
  const edits = (decision, value) => ({ metric: 'code_edit_tool.decision', value, attributes: { decision } });
  await org.send(
    logs([spending(10), spending(2, dev(2)), spending(40, dev(3)), ...codexRequests(1, DAY, 1)]),
    metrics([commits(3), commits(1, {}, `${DAY}T12:01:00Z`), edits('accept', 3), edits('reject', 1)]),
    // Metrics with no commit, commits with no requests, and commits with no session.
    costMetric([{ dollars: 2, attributes: dev(2) }]),
    metrics([commits(5, dev(4)), commits(7, { ...dev(3), 'session.id': undefined })]),
  );
  expect(
    await outcomes(
      org,
      'commits commitsWithoutCost coveredCost leftOutCost costPerCommit pullRequests costPerPullRequest editAcceptance',
    ),
  ).toEqual({
    commits: '16',
    commitsWithoutCost: '12',
    coveredCost: '12.00',
    leftOutCost: '40.32',
    costPerCommit: '3.00',
    pullRequests: '0',
    costPerPullRequest: null,
    editAcceptance: 0.75,
  });
  const revision = async () => (await org.org('freshness { revision }')).freshness.revision;
  const before = await revision();
  await org.send(metrics([{ metric: 'active_time.total', value: 5, at: `${DAY}T12:02:00Z` }]));
  await org.settled();
  expect(await revision()).not.toBe(before);
  const member = await org.newKey('MEMBER', { memberEmail: emailOf(1) });
  expect(await outcomes(member, 'commits costPerCommit')).toEqual({ commits: '4', costPerCommit: '2.50' });

  const bad = await org.ingest.export(metrics([commits(-1), commits(1e12), edits('deferred', 1)]));
  expect((await bad.json()).partialSuccess).toEqual({
    rejectedDataPoints: '2',
    errorMessage: expect.stringContaining('claude_code.commit.count is negative, too large'),
  });
});

test.concurrent('outcomes follow team moves, merges, the time zone, voiding and erasure', async () => {
  const org = await service.org();
  const late = '2026-12-09T18:40:00Z';
  const second = { ...dev(2), 'team.id': 'Web' };
  const sent = metrics([
    commits(1, {}, late),
    commits(2),
    commits(4, second),
    commits(8, { 'session.id': 'bare' }),
  ]);
  await org.send(logs([spending(1, {}, late), spending(2), spending(8, second)]), sent);
  await loadRoster(org, `email,team,start\n${emailOf(1)},Core,2026-01-01\n${emailOf(1)},Data,${DAY}`);
  expect(await rows(org, 'TEAM')).toEqual({ Web: ['4', '2.00'], Data: ['10', '1.00'], Core: ['1', '1.00'] });
  const [{ key: teamId }] = (await org.spend('outcomeBreakdown(by: TEAM) { key }')).outcomeBreakdown;
  expect(await outcomes(await org.newKey('TEAM_LEAD', { teamId }))).toEqual({ commits: '4' });

  // There it is ten past midnight.
  await org.mutate('updateOrg', { timeZone: 'Asia/Kolkata' });
  expect(await commitsByDay(org)).toEqual([null, '15', null]);

  const [one, two] = [await org.memberId(emailOf(1)), await org.memberId(emailOf(2))];
  const voiding = await org.data(
    `mutation { voidRequests(filter: { from: "${DAY}", to: "${DAY}", memberIds: [${two}] }, reason: "A test") { id } }`,
  );
  expect(await outcomes(org)).toEqual({ commits: '11' });
  await org.data(`mutation { undoVoiding(id: ${voiding.voidRequests.id}) { id } }`);
  await org.data(`mutation { mergeMember(id: ${two}, intoId: ${one}) { id } }`);
  expect(await rows(org, 'TEAM', 'commits')).toEqual({ Data: ['15'] });

  await org.data(`mutation { eraseMember(id: ${one}) { id } }`);
  await org.send(sent);
  expect(await outcomes(org, 'commits', { memberIds: [one] })).toEqual({ commits: '15' });
  expect(JSON.stringify(await org.org('members { label }'))).not.toContain('@');
});

test.concurrent('in aggregate-only mode, neither the counts nor the costs tell of a few', async () => {
  const org = await service.org();
  await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 3 });
  const person = (number) => ({ ...dev(number), 'team.id': number <= 3 ? 'Core' : 'Web' });
  const sendCommits = (...numbers) => org.send(metrics(numbers.map((number) => commits(1, person(number)))));
  const shown = async () =>
    Object.values(await outcomes(org, 'commits costPerCommit leftOutCost countsWithheld'));
  await org.send(logs([1, 2, 3, 4, 5, 6].map((number) => spending(number, person(number)))));

  await sendCommits(1, 2);
  expect(await shown()).toEqual([null, null, null, true]);
  await sendCommits(3);
  expect(await shown()).toEqual(['3', '2.00', '15.00', false]);
  // Now the cost that is left out is two people's, and one team's commits are one person's.
  await sendCommits(4);
  expect(await shown()).toEqual(['4', null, null, false]);
  expect(await rows(org, 'TEAM')).toEqual({ Web: [null, null], Core: [null, null] });
  const [, { key: core }] = (await org.spend('outcomeBreakdown(by: TEAM) { key }')).outcomeBreakdown;
  expect(await outcomes(org, 'commits costPerCommit', { teamIds: [core] })).toEqual({
    commits: null,
    costPerCommit: null,
  });
  await sendCommits(5, 6);
  expect(await rows(org, 'TEAM')).toEqual({ Web: ['3', '5.00'], Core: ['3', '2.00'] });
});
