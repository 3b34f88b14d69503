import { dev, logs, spending } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { CASH, now, useRacingAlerts } from './alerting';

const { service, watched, whileDown } = useRacingAlerts();

const statusOf = async (client, id, selection, args = 'top: 10') =>
  (await client.org(`budget(id: ${id}) { status(${args}) { ${selection} } }`)).budget.status;
const idOfTeam = async (org, name) =>
  (await org.org('teams { id name }')).teams.find((team) => team.name === name).id;

/** $10 on each working day from Monday the 7th to Thursday the 24th, which makes $140. */
const workingDays = [7, 8, 9, 10, 11, 14, 15, 16, 17, 18, 21, 22, 23, 24].map((day) =>
  spending(10, CASH, Date.UTC(2026, 11, day, 12)),
);

test.concurrent('a forecast respects weekdays, names the day it runs out, and alerts once', async () => {
  const { org, budget, rule, update, texts } = await watched();
  await org.send(logs([...workingDays, now(5, CASH), now(7)]));
  await org.settled();
  const id = await budget({ measure: 'TOKEN_BILLED_COST', limit: '165', thresholdPercents: [100] });
  const { standings, ...period } = await statusOf(
    org,
    id,
    'from to standings { spent remaining forecast runsOutOn uncountedUnknownBilling days { day spent cumulative forecast } }',
  );
  const [{ days, ...standing }] = standings;
  expect(period).toEqual({ from: '2026-12-01', to: '2026-12-31' });
  // A quarter of Friday is left, for $2.50. Then a weekend, and four working days.
  expect(standing).toEqual({
    spent: '145.00',
    remaining: '20.00',
    forecast: '187.50',
    runsOutOn: '2026-12-29',
    uncountedUnknownBilling: '7.00',
  });
  expect(days.slice(23, 28)).toEqual([
    { day: '2026-12-24', spent: '10.00', cumulative: '140.00', forecast: null },
    { day: '2026-12-25', spent: '5.00', cumulative: '145.00', forecast: '147.50' },
    { day: '2026-12-26', spent: null, cumulative: null, forecast: '147.50' },
    { day: '2026-12-27', spent: null, cumulative: null, forecast: '147.50' },
    { day: '2026-12-28', spent: null, cumulative: null, forecast: '157.50' },
  ]);

  expect(await texts()).toEqual([]);
  await rule('BUDGET_FORECAST', { budgetId: id });
  await texts();
  await update('Budget', id, { limit: '170' });
  await org.send(logs([now(1, CASH)]));
  const [text, ...more] = await texts();
  expect(text).toContain(
    '$145.00 of $165.00 in token-billed cost, 2026-12-01 to 2026-12-31, forecast to reach $187.50 and run out on 2026-12-29',
  );
  expect(text).toContain('Not counted: $7.00 of unknown billing');
  expect(more).toEqual([]);
});

test.concurrent('too little history gives no forecast', async () => {
  const { org, budget, rule, texts } = await watched();
  const id = await budget({ limit: '41', thresholdPercents: [] });
  await rule('BUDGET_FORECAST', { budgetId: id });
  await org.send(logs(workingDays.slice(-4)));
  expect(await texts()).toEqual([]);
  expect(await statusOf(org, id, 'standings { spent forecast runsOutOn }')).toEqual({
    standings: [{ spent: '40.00', forecast: null, runsOutOn: null }],
  });
});

test.concurrent('each scope and narrowing counts its own spend', async () => {
  const { org, budget } = await watched();
  await org.send(
    logs([
      now(1, { ...dev(1), 'team.id': 'Core' }),
      now(2, { ...dev(2), 'team.id': 'Core', 'vcs.repository.name': 'api' }),
      now(4, { ...dev(3), 'team.id': 'Web' }),
      now(8, { ...dev(4), model: 'claude-opus-5-6' }),
    ]),
  );
  const today = { from: '2026-12-25', to: '2026-12-25' };
  const [third, fourth] = [
    await org.memberId('dev-03@example.com', today),
    await org.memberId('dev-04@example.com', today),
  ];
  const standings = async (input) =>
    (
      await statusOf(org, await budget({ ...input, destinationIds: [] }), 'standings { label spent limit }')
    ).standings.map(({ label, spent, limit }) => `${label} ${spent}/${limit}`);
  expect(await standings({ scope: 'TEAM', teamId: await idOfTeam(org, 'Core') })).toEqual([
    'Core 3.00/100.00',
  ]);
  expect(await standings({ scope: 'EACH_TEAM' })).toEqual(['Web 4.00/100.00', 'Core 3.00/100.00']);
  expect(await standings({ scope: 'MEMBER', memberId: third })).toEqual(['dev-03@example.com 4.00/100.00']);
  expect(await standings({ models: ['us.anthropic.claude-opus-5-6'] })).toEqual(['Example 8.00/100.00']);
  expect(await standings({ models: ['claude-opus-*'] })).toEqual(['Example 15.00/100.00']);
  expect(await standings({ repositories: ['api'] })).toEqual(['Example 2.00/100.00']);
  expect(
    await standings({
      scope: 'EACH_MEMBER',
      exceptions: [{ memberId: third, limit: '1000' }, { memberId: fourth }],
    }),
  ).toEqual([
    'dev-02@example.com 2.00/100.00',
    'dev-01@example.com 1.00/100.00',
    'dev-03@example.com 4.00/1000.00',
  ]);
});

test.concurrent("a raised limit can fire again, and an unchanged one can't", async () => {
  const { org, budget, update, texts } = await watched();
  const id = await budget({ thresholdPercents: [100] });
  await org.send(logs([now(110)]));
  await texts();
  await update('Budget', id, { name: 'Renamed', limit: '100', thresholdPercents: [50, 100] });
  expect(await texts()).toHaveLength(1);
  await update('Budget', id, { limit: '300' });
  await org.send(logs([now(50)]));
  expect((await texts()).slice(1)).toEqual([expect.stringContaining('$160.00 of $300.00')]);
});

test.concurrent(
  'a paused budget is silent until it is resumed, and a deleted one leaves its history',
  async () => {
    const { org, budget, rule, update, texts } = await watched();
    const id = await budget({ paused: true });
    await rule('BUDGET_FORECAST', { budgetId: id });
    await org.send(logs([now(90)]));
    expect(await texts()).toEqual([]);
    expect(await update('Budget', id, { paused: false }, 'paused limit')).toEqual({
      paused: false,
      limit: '100.00',
    });
    expect(await texts()).toHaveLength(1);
    await org.data(`mutation { deleteBudget(id: ${id}) }`);
    expect(await org.org('budgets { id } alertRules { id } alerts { title budgetId }')).toEqual({
      budgets: [],
      alertRules: [],
      alerts: [{ title: 'Budget “Agents” passed 80%', budgetId: id }],
    });
  },
);

test.concurrent('a budget on a name that matches nothing is taken, with a warning', async () => {
  const { org, budget } = await watched();
  await org.send(logs([now(1, { 'vcs.repository.name': 'api' })]));
  await org.settled();
  const warned = async (mutation) =>
    ((await org.ask(`mutation { ${mutation} { id } }`)).extensions?.warnings ?? []).map(
      ({ code, field, message }) => `${code} ${field} ${message}`,
    );
  expect(
    await warned(
      'createBudget(input: { name: "x", measure: TOTAL_COST, limit: "9", models: ["opus", "claude-opus-*"], repositories: ["api", "apis"] })',
    ),
  ).toEqual([
    expect.stringMatching(/^UNKNOWN_NAME models "opus" .*claude-opus/),
    expect.stringMatching(/^UNKNOWN_NAME repositories "apis" .*Did you mean api\?/),
  ]);
  const id = await budget();
  expect(await warned(`updateBudget(id: ${id}, input: { models: ["Opus 5.5"] })`)).toEqual([
    expect.stringContaining('claude-opus-5-5'),
  ]);
  expect(await warned(`updateBudget(id: ${id}, input: { paused: true })`)).toEqual([]);
});

test.concurrent('bad input is refused with its cause', async () => {
  const { org, budget, rule } = await watched();
  const other = await watched();
  await expect(budget({ limit: '0' })).rejects.toThrow('limit must be more than 0');
  await expect(budget({ scope: 'TEAM' })).rejects.toThrow('needs a teamId');
  await expect(budget({ scope: 'MEMBER', memberId: '999999' })).rejects.toThrow('no such member');
  await expect(budget({ exceptions: [{ memberId: '1' }] })).rejects.toThrow('EACH_MEMBER');
  await expect(rule('NARRATION_SHARE', {})).rejects.toThrow('needs percent');
  await expect(rule('QUOTA', { hour: 3 })).rejects.toThrow('has no hour');
  await expect(rule('WEEKLY_DIGEST', { weekday: 0 })).rejects.toThrow('weekday must be from 1 to 7');
  await expect(rule('BUDGET_THRESHOLD')).rejects.toThrow('thresholdPercents');
  const theirs = await other.budget();
  await expect(rule('BUDGET_FORECAST', { budgetId: theirs })).rejects.toThrow('no such budget');
  expect(await org.refusal(`mutation { deleteBudget(id: ${theirs}) }`)).toBe('NOT_FOUND');
  expect(await org.refusal(`{ org { budget(id: ${theirs}) { id } } }`)).toBe('NOT_FOUND');
});

test('a restart repeats no threshold and no forecast', async () => {
  const counts = 'SELECT count(*) FROM alert_messages';
  const unchecked = 'SELECT FROM alert_rules WHERE checked_change_id IS NULL AND NOT paused';
  await expect.poll(() => service.sql(unchecked)).toEqual([]);
  const before = await service.sql(counts);
  expect(Number(before[0].count)).toBeGreaterThan(0);
  await whileDown(() => service.sql('UPDATE alert_rules SET checked_change_id = NULL'));
  await expect.poll(() => service.sql(unchecked)).toEqual([]);
  expect(await service.sql(counts)).toEqual(before);
});
