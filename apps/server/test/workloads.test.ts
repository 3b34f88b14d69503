import { DAY, dev, emailOf, exportOf, logs, spending } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { CASH, now, useAlerting } from './alerting';

const { service, watched } = useAlerting();

const nameless = (id, more = {}) => ({ 'user.email': undefined, 'user.id': id, 'session.id': id, ...more });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));
const inGroupsOfThree = (org) =>
  org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 3 });
const totalOf = async (org, filter = {}) => {
  const query = 'query ($filter: SpendFilter!) { org { spend(filter: $filter) { total { cost } } } }';
  const { data, errors } = await org.ask(query, { filter: { from: DAY, to: DAY, ...filter } });
  return errors?.[0].extensions.code ?? data.org.spend.total.cost;
};

test("a company's quarter is its 600 people and a workload, all in a team, and only people are advised or silent", async () => {
  const org = await service.org();
  const ci = await org.newKey('INGEST', { workload: 'CI' });
  const [{ id }] = (await org.org('members { id }')).members;
  await org.mutate(
    'editRoster',
    { rows: [{ memberId: id, team: 'Platform', costCenter: 'Build' }] },
    'people',
  );
  await org.postFile(
    '/v1/roster',
    ['email,team', ...times(600, (n) => `${emailOf(n)},Team ${n % 10}`)].join('\n'),
  );

  // All stop on the 10th, and so are silent by the 25th.
  await org.send(
    logs(times(350, (n) => spending(1, { ...dev(n), 'user.id': `laptop-${n}`, 'anthropic.plan': 'team' }))),
  );
  const onApiKey = (n) => logs([spending(1, nameless(`laptop-${n}`, CASH))]);
  await Promise.all(
    times(250, (n) =>
      org.send(exportOf(onApiKey(350 + n), 'protobuf', { 'Tokentab-User': emailOf(350 + n) })),
    ),
  );
  await ci.export(logs(times(1500, (n) => spending(0.1, nameless(`job-${n}`, CASH)))));

  const { unattributed, coverage } = await org.spend(
    'unattributed { cost } coverage { findings { kind count } }',
    { to: '2026-12-25' },
  );
  expect(unattributed.slice(0, 2)).toEqual([{ cost: '0.00' }, { cost: '0.00' }]);
  expect(coverage.findings).toEqual([{ kind: 'SILENT_MEMBERS', count: '600' }]);
  expect(await org.costs('COST_CENTER')).toEqual({ Build: '150.00', '(none)': '600.00' });
  const { members, seatAdvice } = await org.org('members { id } seatAdvice { members { member { label } } }');
  expect(members).toHaveLength(601);
  expect(seatAdvice.members).toHaveLength(600);
});

test.concurrent(
  'keys with one workload name share its member, and a slip in the name is pointed out',
  async () => {
    const org = await service.org();
    const [first, second] = [
      await org.newKey('INGEST', { workload: 'Nightly review' }),
      await org.newKey('INGEST', { workload: ' nightly REVIEW' }),
    ];
    await first.export(logs([spending(1)]));
    await second.export(logs([spending(2, dev(2))]));
    expect(await org.costs('MEMBER')).toEqual({ 'Nightly review': '3.00' });
    const create = (input) => `mutation { createKey(input: { name: "k", ${input} }) { id } }`;
    expect(await org.warnings(create('role: INGEST, workload: "Nightly reveiw"'))).toEqual([
      'This makes a new workload beside "Nightly review". If they are one, merge them.',
    ]);
    for (const input of [
      'role: ADMIN, workload: "CI"',
      'role: INGEST, workload: " "',
      'role: INGEST, workload: "CI", memberEmail: "dev-01@example.com"',
    ])
      expect(await org.refusal(create(input))).toBe('BAD_USER_INPUT');
    expect(
      await org.refusal(`mutation { eraseMember(id: ${await org.memberId('Nightly review')}) { id } }`),
    ).toBe('CONFLICT');
  },
);

test.concurrent(
  "five anonymous sessions are not five people, though the organisation's total shows",
  async () => {
    const org = await service.org();
    await org.send(
      logs(
        times(5, (n) => spending(1, nameless(`cloud-${n}`, { ...CASH, 'vcs.repository.name': 'secret' }))),
      ),
    );
    await org.settled();
    await inGroupsOfThree(org);
    expect(await totalOf(org)).toBe('5.00');
    expect(await org.org('statement(month: "2026-12") { total { cash } }')).toEqual({
      statement: { total: { cash: '5.00' } },
    });

    await org.send(
      logs(
        times(6, (n) =>
          spending(2, { ...dev(n), 'user.id': n, 'vcs.repository.name': n < 4 ? 'web' : 'api' }),
        ),
      ),
    );
    await org.settled();
    expect(await totalOf(org, { repositories: ['secret'] })).toBe('GROUP_TOO_SMALL');
    expect(Object.keys(await org.costs('REPOSITORY'))).toHaveLength(1);
  },
);

test.concurrent("a sum of workloads alone shows, but not so as to leave one person's", async () => {
  const org = await service.org();
  for (const workload of ['CI', 'Nightly'])
    await (
      await org.newKey('INGEST', { workload })
    ).export(logs([spending(8, nameless(workload, { 'team.id': 'bots' }))]));
  const memberIds = [await org.memberId('CI'), await org.memberId('Nightly')];
  await inGroupsOfThree(org);
  expect([await totalOf(org), await totalOf(org, { memberIds: [memberIds[0]] })]).toEqual(['16.00', '8.00']);

  const join = (...numbers) =>
    org
      .send(logs(numbers.map((n) => spending(1, { ...dev(n), 'team.id': 'web' }))))
      .then(() => org.settled());
  await join(1);
  expect([await totalOf(org), await totalOf(org, { memberIds })]).toEqual(['17.00', 'GROUP_TOO_SMALL']);
  await join(2, 3);
  expect(await totalOf(org, { memberIds })).toBe('16.00');
  expect(await org.costs('TEAM')).toEqual({ bots: '16.00', web: '3.00' });
});

test.concurrent.each([
  ['NAMED', ' (ci.job review-42)'],
  ['AGGREGATE_ONLY', ''],
])('a runaway CI job is named by its workload, repository and job, in %s mode', async (privacyMode, job) => {
  const { org, rule, budget, texts } = await watched();
  await org.mutate('updatePrivacy', { privacyMode });
  await org.data('mutation { addTag(attribute: "ci.job") { dimension } }');
  const ci = await org.newKey('INGEST', { workload: 'CI' });
  await rule('RUNAWAY_SESSION', { hourlyLimit: '20' });
  await budget({
    scope: 'MEMBER',
    memberId: (await org.org('members { id }')).members[0].id,
    limit: '400',
    thresholdPercents: [100],
  });
  const inRepository = { 'vcs.owner.name': 'example', 'vcs.repository.name': 'api' };
  await ci.export(logs([now(500, nameless('bbbb2222', inRepository))], { 'ci.job': 'review-42' }));

  const lines = (await texts()).map((text) => text.split('\n')[1].replace(/session \d+/, 'session N')).sort();
  expect(lines).toEqual([
    `CI, session N: $500.00 in the hour to 2026-12-25 18:00, past the limit of $20.00 an hour, mostly in example/api${job}`,
    expect.stringMatching(/^CI: \$500.00 of \$400.00/),
  ]);
});
