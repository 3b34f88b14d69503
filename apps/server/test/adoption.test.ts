import { emailOf, logs } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { beforeAll, expect, test } from 'vitest';
import { codexRequests, loadRoster, spent } from './month-end';

const service = useService();
const COUNTS = 'activePeople seats seatsInUse newPeople lapsedPeople neverUsedSeats neverUsedFees';
const NOVEMBER = { from: '2026-11-01', to: '2026-11-30' };
const adoption = async (client, selection, filter = {}) =>
  (await client.spend(`adoption { ${selection} }`, { ...NOVEMBER, ...filter })).adoption;

let org;
beforeAll(async () => {
  org = await service.org();
  await loadRoster(
    org,
    [
      'email,team,plan,fee,start',
      ...[1, 2, 3].map((number) => `${emailOf(number)},Core,Team Premium,100,2026-01-01`),
      `${emailOf(4)},Web,Team Standard,20,2026-11-16`,
      `${emailOf(5)},Web,Team Standard,20,2026-01-01`,
      `${emailOf(6)},Web,API,,2026-01-01`,
    ].join('\n'),
  );
  const on = (version) => ({ 'app.version': version });
  await org.send(
    logs([
      ...['2026-10-05', '2026-11-02', '2026-11-03'].map((day) => spent(1, day, 1, on('2.1.99'))),
      spent(1, '2026-11-30', 1, on('2.1.358')),
      // One has lapsed, and one came only afterwards.
      ...['2026-10-05', '2026-11-09'].map((day) => spent(2, day, 1, on('2.1.99'))),
      spent(3, '2026-12-02', 1),
      spent(4, '2026-11-17', 1, on('2.1.358')),
      // This seat's holder uses only another vendor.
      ...codexRequests(5, '2026-11-10', 1),
      spent(7, '2026-11-03', 1, { 'user.email': undefined, 'user.id': 'nameless' }),
    ]),
  );
  const ci = await org.newKey('INGEST', { workload: 'ci' });
  await ci.export(logs([spent(8, '2026-11-03', 1)]));
});

test('people count against seats, by team and by week', async () => {
  const { total, anonymous, teams, trend } = await adoption(
    org,
    `total { ${COUNTS} } anonymous teams { label counts { ${COUNTS} } }
    trend(interval: WEEK) { start activity { activePeople seats seatsInUse } }`,
  );
  expect([Object.values(total), anonymous]).toEqual([[4, 5, 3, 2, 1, 1, '20.00'], 1]);
  expect(teams.map(({ label, counts }) => [label, ...Object.values(counts)])).toEqual([
    ['Core', 2, 3, 2, 0, 1, 0, '0.00'],
    ['Web', 2, 2, 1, 2, 0, 1, '20.00'],
  ]);
  expect(trend.map(({ start, activity }) => [start, ...Object.values(activity)])).toEqual([
    ['2026-10-26', 0, 4, 0],
    ['2026-11-02', 1, 4, 1],
    ['2026-11-09', 2, 4, 1],
    ['2026-11-16', 1, 5, 1],
    ['2026-11-23', 0, 5, 0],
    ['2026-11-30', 1, 5, 1],
  ]);
});

test('it names the new, the lapsed and the unused, and counts versions', async () => {
  const named = (standing) => `${standing}: members(standing: ${standing}) { label lastDay }`;
  expect(
    await adoption(
      org,
      `${['NEW', 'LAPSED', 'NEVER_USED'].map(named)} clientVersions { codingAgent version people }`,
    ),
  ).toEqual({
    NEW: [
      { label: emailOf(4), lastDay: '2026-11-17' },
      { label: emailOf(5), lastDay: '2026-11-10' },
    ],
    LAPSED: [{ label: emailOf(2), lastDay: '2026-11-09' }],
    NEVER_USED: [{ label: emailOf(5), lastDay: '2026-11-10' }],
    clientVersions: [
      { codingAgent: 'claude-code', version: '2.1.358', people: 2 },
      { codingAgent: 'claude-code', version: '2.1.99', people: 1 },
      { codingAgent: 'codex', version: null, people: 1 },
    ],
  });
});

test('each reader sees their own part, and aggregate-only mode no name or small group', async () => {
  const [core] = (await org.org('teams { id }')).teams;
  const lead = await org.newKey('TEAM_LEAD', { teamId: core.id });
  expect(await adoption(lead, 'total { seats } members { label }')).toEqual({
    total: { seats: 3 },
    members: [],
  });
  expect(await adoption(await org.newKey('MEMBER', { memberEmail: emailOf(1) }), 'anonymous')).toBeNull();
  expect(await adoption(org, 'anonymous', { models: ['claude-opus-5-5'] })).toBeNull();

  await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 3 });
  const selection = 'members { label } teams { other counts { seats } } clientVersions { version people }';
  expect(await adoption(org, selection)).toEqual({
    members: null,
    teams: [{ other: true, counts: { seats: 5 } }],
    clientVersions: [{ version: null, people: 4 }],
  });
  // Two more make a team that shows, but only two of them hold a seat.
  await org.send(logs([6, 9].map((number) => spent(number, '2026-11-03', 1, { 'team.id': 'Web' }))));
  const { total, teams } = await adoption(
    org,
    'total { seatsInUse neverUsedFees } teams { label counts { seats seatsInUse } }',
  );
  expect(total).toEqual({ seatsInUse: 3, neverUsedFees: null });
  expect(teams).toEqual([
    { label: 'Core', counts: { seats: 3, seatsInUse: null } },
    { label: 'Web', counts: { seats: 2, seatsInUse: null } },
  ]);
  await org.mutate('updatePrivacy', { minGroupSize: 4 });
  await expect(adoption(lead, 'total { seats }')).rejects.toThrow('GROUP_TOO_SMALL');
});
