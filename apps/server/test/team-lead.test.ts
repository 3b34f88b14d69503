import { costMetric, DAY, dev, logs, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { beforeAll, expect, test } from 'vitest';
import { missedFork } from './narrating';

const service = useService();
const [WEB, DATA] = [{ 'team.id': 'web' }, { 'team.id': 'data' }];
const OLD_CLIENT = { 'service.version': '2.1.321' };
let org, lead, teams;

beforeAll(async () => {
  org = await service.org();
  await org.send(
    logs([spending(1, WEB), missedFork(WEB), spending(2, { ...dev(2), ...WEB })], OLD_CLIENT),
    // dev-02 moved in the middle of a session.
    logs([spending(4, { ...dev(2), ...DATA }), spending(8, { ...dev(3), ...DATA, model: 'acme-1' })]),
    logs([missedFork({ ...dev(3), ...DATA })], OLD_CLIENT),
    costMetric([{ dollars: 50, attributes: dev(3) }]),
  );
  await org.settled();
  teams = Object.fromEntries((await org.org('teams { id name }')).teams.map(({ id, name }) => [name, id]));
  lead = await org.newKey('TEAM_LEAD', { teamId: teams.web });
});

test("every report of a team lead is the admin's under a filter for that team", async () => {
  const reports = `
    total { cost } trend { spend { cost } } breakdown(by: MEMBER) { rows { label spend { cost } } }
    splitTrend(by: TEAM) { series { label total { cost } } } savings { unknownBilling }
    cache { misses { requests } } movement { parts { values { label } shift { after } } }
    narration { share { ofCost } memberSpread { count worst } among(population: BACKGROUND_USERS) { ofCost } }
    advice { member { label } evidence { cost } } coverage { metricCost lostEvents findings { kind } }
    sessions { rows { clientId spend { cost } } } requests { rows { cost } }`;
  const seen = await lead.spend(reports);
  expect(seen).toEqual(await org.spend(reports, { teamIds: [teams.web] }));
  expect(seen).toMatchObject({
    total: { cost: '3.50' },
    advice: [{ member: { label: 'dev-01@example.com' } }],
    coverage: { metricCost: null, lostEvents: null, findings: [] },
  });
});

test('no filter, session or file reaches past the team', async () => {
  const outsider = await org.memberId('dev-03@example.com');
  for (const filter of [
    { teamIds: [teams.data] },
    { memberIds: [outsider] },
    { clientSessionIds: ['session-3'] },
  ])
    expect(await lead.total('requests', filter)).toEqual({ requests: '0' });
  expect(
    await lead.org(`
      theirs: session(clientId: "session-3") { id }
      shared: session(clientId: "session-2") { spend { cost } requests { rows { cost } } }
      members { label }`),
  ).toEqual({
    theirs: null,
    shared: { spend: { cost: '2.00' }, requests: { rows: [{ cost: '2.00' }] } },
    members: [{ label: 'dev-01@example.com' }, { label: 'dev-02@example.com' }],
  });
  const file = await (await lead.fetch(`/v1/reports/requests.csv?from=${DAY}&to=${DAY}`)).text();
  expect(file.match(/,(web|data),/g)).toEqual([',web,', ',web,', ',web,']);
});
