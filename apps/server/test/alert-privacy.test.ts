import { dev, logs } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { NARRATION, now, useAlerting } from './alerting';

const { service, slack, watched } = useAlerting();

const TODAY = { from: '2026-12-25', to: '2026-12-25' };
const SEEN = `
  budgets { name exceptions { label } status { withheldCount standings { label spent } } }
  alerts { lines { label } contributors { label } facts { text } withheldLines deliveries { destinationName } }`;

/** Core has three people, with $91, $92 and $93. Web has two, with $94 and $95, and Ops one, with $96. */
async function company() {
  const subject = await watched();
  const teams = ['Core', 'Core', 'Core', 'Web', 'Web', 'Ops'];
  await subject.org.send(
    logs(teams.map((team, index) => now(91 + index, { ...dev(index + 1), 'team.id': team }))),
  );
  await subject.org.settled();
  const teamId = (await subject.org.org('teams { id }')).teams[0].id;
  return {
    ...subject,
    teamId,
    memberId: (number) => subject.org.memberId(`dev-0${number}@example.com`, TODAY),
  };
}

const inGroups = (org) => org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 3 });
const labels = (items) => items.map(({ label }) => label.replace('@example.com', ''));

test.concurrent("a member sees what is about themselves, and a team lead what is the team's", async () => {
  const { org, budget, texts, teamId, memberId } = await company();
  const quiet = { destinationIds: [] };
  await budget({ ...quiet, name: 'all' });
  await budget({ ...quiet, name: 'teams', scope: 'EACH_TEAM' });
  await budget({ ...quiet, name: 'fourth', scope: 'MEMBER', memberId: await memberId(4) });
  await texts();
  await budget({
    name: 'each',
    scope: 'EACH_MEMBER',
    exceptions: [{ memberId: await memberId(5), limit: '50' }],
  });
  await texts();

  const member = await org.newKey('MEMBER', { memberEmail: 'dev-02@example.com' });
  const own = await member.org(SEEN);
  expect(own.budgets).toEqual([
    {
      name: 'each',
      exceptions: [],
      status: { withheldCount: 0, standings: [{ label: 'dev-02@example.com', spent: '92.00' }] },
    },
  ]);
  expect(own.alerts).toMatchObject([
    {
      lines: [{ label: 'dev-02@example.com' }],
      contributors: [{ label: 'claude-opus-5-5' }],
      deliveries: [],
    },
  ]);
  expect(own.alerts[0].facts[0].text).toBe('$92.00 of unknown billing');
  const { stored } = await (await member.fetch('/v1/me/export')).json();
  expect(stored.alert_parts).toMatchObject([{ payload: { lines: [{ spent: '92.00', limit: '100.00' }] } }]);
  expect(new Set(JSON.stringify(stored.alert_parts).match(/\d+\.00/g))).toEqual(
    new Set(['0.00', '92.00', '100.00']),
  );

  const lead = await org.newKey('TEAM_LEAD', { teamId });
  const team = await lead.org(SEEN);
  expect(team.budgets.map(({ name, status }) => [name, ...labels(status.standings)])).toEqual([
    ['teams', 'Core'],
    ['each', 'dev-03', 'dev-02', 'dev-01'],
  ]);
  expect(team.alerts.map(({ lines }) => labels(lines))).toEqual([['dev-03', 'dev-02', 'dev-01'], ['Core']]);
  expect(JSON.stringify(team)).not.toMatch(/dev-0[456]|Web|Ops/);
  expect(await lead.refusal('{ org { alertRules { id } } }')).toBe('FORBIDDEN');
});

test.concurrent(
  'in aggregate-only mode a channel names nobody, and a direct message has the own figures',
  async () => {
    const { org, budget, texts, destinationIds } = await company();
    await inGroups(org);
    const { token, people } = slack.workspace('dev-06@example.com');
    const direct = await org.mutate('createSlackDestination', {
      name: 'direct',
      botToken: token,
      directMessages: true,
    });
    await budget({
      scope: 'EACH_MEMBER',
      limit: '95',
      thresholdPercents: [100],
      destinationIds: [...destinationIds, direct.id],
    });

    const [text] = await texts();
    expect(text).toContain('2 alerts without names or figures');
    expect(text).toContain('Limit: $95.00 in total cost\nPeriod: 2026-12-01 to 2026-12-31');
    expect(text).not.toMatch(/dev-|\$96|\$191|opus/);
    expect(people.get('dev-06@example.com').messages).toMatchObject([
      { text: expect.stringContaining('dev-06@example.com: $96.00 of $95.00') },
    ]);
    const seen = await org.org(SEEN);
    expect(seen.budgets[0].status).toEqual({ withheldCount: 6, standings: [] });
    expect(JSON.stringify(seen)).not.toMatch(/dev-|\$96|\$191|direct/);
  },
);

test.concurrent('in aggregate-only mode a small team and a budget on one person show nothing', async () => {
  const { org, budget, rule, texts, memberId } = await company();
  const sixth = await memberId(6);
  await org.send(
    logs([now(50, { ...dev(6), ...NARRATION, 'team.id': 'Ops', 'vcs.repository.name': 'solo' })]),
  );
  await org.settled();
  await inGroups(org);
  await budget({ scope: 'MEMBER', memberId: sixth });
  await budget({ repositories: ['solo'], limit: '1000' });
  await rule('NARRATION_SHARE', { percent: 1, scope: 'MEMBER', memberId: sixth });
  await budget({ scope: 'EACH_TEAM' });

  const [text, ...more] = await texts();
  expect(more).toEqual([]);
  expect(text).toContain('Core: $276.00 of $100.00');
  expect(text).not.toMatch(/dev-|Web|Ops/);
  const seen = await org.org(`${SEEN} quota(memberId: ${sixth}) { kind }`);
  expect(seen.budgets.map(({ status }) => [status.withheldCount, ...labels(status.standings)])).toEqual([
    [1],
    [1],
    [2, 'Core'],
  ]);
  expect(seen.alerts).toHaveLength(1);
  expect(
    (await (await org.newKey('MEMBER', { memberEmail: 'dev-06@example.com' })).org('alerts { id }')).alerts,
  ).toHaveLength(2);
});

test.concurrent('stored alerts hold ids, so an erased member is gone from the history', async () => {
  const { org, budget, texts, memberId } = await company();
  await budget({ scope: 'EACH_MEMBER' });
  await texts();
  await org.data(`mutation { eraseMember(id: ${await memberId(6)}) { id } }`);
  const history = JSON.stringify(await org.org('alerts { lines { label text } }'));
  expect(history).toContain('$96.00');
  expect(history).not.toContain('dev-06');
  const stored = await service.sql(
    'SELECT payload, notice FROM alert_messages UNION ALL SELECT payload, notice FROM alert_parts',
  );
  expect(JSON.stringify(stored)).toContain('"spent":"96.00"');
  expect(JSON.stringify(stored)).not.toContain('@example.com');
});

test.concurrent(
  'a message that the first release stored as words is guarded by the labels that it had',
  async () => {
    const { org } = await watched();
    const notice = {
      title: 'Budget “Agents” passed 80%',
      lines: [{ subject: { kind: 'org' }, text: '$81.00 of $100.00 in total cost' }],
      facts: [{ label: 'Cash or quota', text: '$80.00 cash, $1.00 subscription quota' }],
      contributors: [],
      action: 'Check that this is meant.',
      page: '/budgets',
    };
    await service.sql('INSERT INTO alert_messages (org_id, notice, created_at) VALUES ($1, $2, now())', [
      org.id,
      JSON.stringify(notice),
    ]);
    const facts = async () => (await org.org('alerts { facts { label text } }')).alerts[0].facts;
    expect(await facts()).toEqual(notice.facts);
    await inGroups(org);
    expect(await facts()).toEqual([{ label: 'Cash or quota', text: 'Withheld: too few people' }]);
  },
);
