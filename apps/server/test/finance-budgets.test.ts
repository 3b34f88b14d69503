import { dev, emailOf, logs, spending } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { now, useAlerting } from './alerting';
import { loadRoster, spent } from './month-end';

const { watched } = useAlerting();
const ROSTER = `email,team,cost_center,plan,monthly_fee,start\n${emailOf(1)},Web,CC-1,API,,2026-01-01\n${emailOf(2)},Data,CC-2,Max 5x,310,2026-11-01`;
const status = async (org, id, selection, day = '2026-12-25') =>
  (await org.org(`budget(id: ${id}) { status(day: "${day}") { ${selection} } }`)).budget.status;
const standings = async (org, id, day?) =>
  (await status(org, id, 'standings { label spent limit }', day)).standings.map((each) =>
    Object.values(each).join(' '),
  );

test.concurrent('quarters and years start from the fiscal year', async () => {
  const { org, budget } = await watched();
  await org.send(logs([spent(1, '2026-10-31', 1), spent(1, '2026-11-01', 2), spent(1, '2026-01-31', 4)]));
  await org.settled();
  const [quarter, year] = [await budget({ period: 'QUARTER' }), await budget({ period: 'YEAR' })];
  const period = async (id) =>
    status(org, id, 'from to standings { spent }').then(({ from, to, standings }) => [
      from,
      to,
      standings[0].spent,
    ]);
  expect([await period(quarter), await period(year)]).toEqual([
    ['2026-10-01', '2026-12-31', '3.00'],
    ['2026-01-01', '2026-12-31', '7.00'],
  ]);
  await org.mutate('updateOrg', { fiscalYearStart: 2 });
  expect([await period(quarter), await period(year)]).toEqual([
    ['2026-11-01', '2027-01-31', '2.00'],
    ['2026-02-01', '2027-01-31', '3.00'],
  ]);
  await expect(org.mutate('updateOrg', { fiscalYearStart: 13 })).rejects.toThrow('from 1 to 12');
});

test.concurrent(
  'cash has seats by the day, alerts on an idle one, and is forecast without a budget',
  async () => {
    const { org, budget, texts } = await watched();
    await loadRoster(org, ROSTER);
    // $4 a day, up to today, of which a quarter is left.
    await org.send(
      logs(
        Array.from({ length: 25 }, (_, index) =>
          spent(1, `2026-12-${String(index + 1).padStart(2, '0')}`, 4),
        ),
      ),
    );
    await org.settled();
    const id = await budget({ measure: 'CASH', scope: 'EACH_COST_CENTER', limit: '300' });
    expect(await standings(org, id)).toEqual(['CC-2 250.00 300.00', 'CC-1 100.00 300.00']);
    expect(await texts()).toEqual([expect.stringContaining('CC-2: $250.00 of $300.00 in cash')]);
    expect(
      await org.org(
        'month: cashOutlook { spent forecast } quarter: cashOutlook(period: QUARTER) { spent forecast }',
      ),
    ).toEqual({
      month: { spent: '350.00', forecast: '435.00' },
      quarter: { spent: '660.00', forecast: '745.00' },
    });
    await expect(budget({ measure: 'CASH', models: ['claude-opus-5-5'] })).rejects.toThrow(
      'A seat has no model',
    );
  },
);

test.concurrent(
  'a team has a limit of its own, and a changed limit leaves past periods as they were',
  async () => {
    const { org, budget, update } = await watched();
    await loadRoster(org, ROSTER);
    await org.send(logs(['2026-11-10', '2026-12-10'].flatMap((day) => [spent(1, day, 1), spent(2, day, 2)])));
    await org.settled();
    const [data] = (await org.org('teams { id }')).teams;
    const id = await budget({ scope: 'EACH_TEAM', limit: '10', groupLimits: [{ id: data.id, limit: '50' }] });
    await update('Budget', id, { limit: '20' });
    await update('Budget', id, { limit: '30', groupLimits: [] });
    await org.mutate('grantExtra', { budgetId: id, teamId: data.id, amount: '70' });
    expect(await standings(org, id, '2026-11-10')).toEqual(['Web 1.00 10.00', 'Data 2.00 50.00']);
    expect(await standings(org, id)).toEqual(['Web 1.00 30.00', 'Data 2.00 100.00']);
    await expect(org.mutate('grantExtra', { budgetId: id, amount: '1' })).rejects.toThrow('needs a teamId');
  },
);

test.concurrent('a budget takes a filter by key, category or team', async () => {
  const { org, budget } = await watched();
  const key = await org.newKey('INGEST');
  await key.export(logs([now(1), now(2, { query_source: 'agent_summary' })]));
  await org.send(logs([spending(4, { ...dev(2), query_source: 'agent_summary' })]));
  await org.settled();
  const filter = [
    { dimension: 'KEY', names: [key.id] },
    { dimension: 'CATEGORY', names: ['narration'] },
  ];
  expect(await status(org, await budget({ filter }), 'standings { spent }')).toEqual({
    standings: [{ spent: '2.00' }],
  });
  await expect(budget({ filter: [{ dimension: 'TEAM', names: ['Web'] }] })).rejects.toThrow(
    'is not the id of a team',
  );
});
