import { dev, spending, StandInSlack } from '@tokentab/testing';
import { expect, onTestFinished, test } from 'vitest';
import { useDashboard } from './visiting';

const { adminAt } = useDashboard();

test('a budget with an exception and every kind of rule are made, and an edit keeps what it leaves alone', async () => {
  const slack = await new StandInSlack().start();
  onTestFinished(() => slack.stop());
  const channel = slack.channel();
  const { org, admin, page, button } = await adminAt('/settings/slack', spending(30));
  await admin.submit('New destination', { Name: '#spend', 'Webhook address': channel.url });
  await button('#spend', 'Send a test').click();
  await page.getByText('working', { exact: true }).waitFor();

  await admin.open('/budgets');
  await page.getByRole('button', { name: 'New budget' }).click();
  const dialog = page.getByRole('dialog');
  await admin.fill(dialog, {
    Name: 'Each',
    'Limit, in dollars': '100',
    'Applies to': 'Each member',
    '#spend': true,
  });
  await dialog.getByRole('button', { name: 'Add an exception' }).click();
  await admin.fill(dialog, { Member: 'dev-01@example.com', 'Own limit': '250' });
  await dialog.getByRole('button', { name: 'Save' }).click();
  expect(await admin.figure('Remaining')).toBe('$220.00');
  await page.getByRole('button', { name: 'Edit', exact: true }).click();
  await admin.fill(dialog, { 'Alert at': '50%, 90%' });
  const [{ id }] = (await org.org('budgets { id }')).budgets;
  await org.data(`mutation { byAnother: updateBudget(id: ${id}, input: { limit: "900" }) { id } }`);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('button', { name: 'Pause' }).click();
  await expect
    .poll(() => org.org('budgets { limit paused thresholdPercents destinationIds exceptions { limit } }'))
    .toEqual({
      budgets: [
        {
          limit: '900.00',
          paused: true,
          thresholdPercents: [50, 90],
          destinationIds: [expect.any(String)],
          exceptions: [{ limit: '250.00' }],
        },
      ],
    });

  await admin.open('/budgets/rules');
  await page.getByRole('button', { name: 'New rule' }).click();
  const kinds = await page.getByLabel('Watch for').locator('option').allInnerTexts();
  await page.keyboard.press('Escape');
  for (const kind of kinds) await admin.submit('New rule', { 'Watch for': kind });
  await admin.submit(button('Weekly digest', 'Edit'), { Day: 'Friday', 'Hour, from 0 to 23': '9.5' });
  expect(await admin.faultAt('Hour, from 0 to 23')).toBe('Enter a whole number.');
  await admin.fill(dialog, { 'Hour, from 0 to 23': '0' });
  await dialog.getByRole('button', { name: 'Save' }).click();
  await page.getByText('Friday at 0:00').waitFor();
  expect(new Set((await org.org('alertRules { kind }')).alertRules.map(({ kind }) => kind)).size).toBe(11);
});

test('a budget is narrowed by any dimension that has names, and an edit shows what it is narrowed by', async () => {
  const { org, admin, page } = await adminAt(
    '/budgets',
    spending(30),
    spending(4, { 'skill.name': 'review' }),
  );
  await page.getByRole('button', { name: 'New budget' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'Narrow further' }).click();
  await admin.fill(dialog, {
    Name: 'Reviews',
    Counts: 'All cost',
    'Limit, in dollars': '100',
    'Only these skills': 'review',
  });
  await dialog.getByRole('button', { name: 'Save' }).click();
  expect(await admin.figure('Remaining')).toBe('$96.00');

  await admin.submit('Edit', { 'Only these models': 'claude-*' });
  await expect
    .poll(async () => (await org.org('budgets { filter { dimension names } }')).budgets[0].filter)
    .toEqual([
      { dimension: 'MODEL', names: ['claude-*'] },
      { dimension: 'SKILL', names: ['review'] },
    ]);
});

test("an alert's link opens its budget and its member, and no other once that is deleted", async () => {
  const { org, admin, page } = await adminAt('/', spending(30), spending(60, dev(2)));
  const exceptions = [{ memberId: await org.memberId('dev-01@example.com'), limit: '20' }];
  await org.mutate('createBudget', { name: 'First', measure: 'TOTAL_COST', limit: '1000' });
  await org.mutate('createBudget', {
    name: 'Each',
    measure: 'TOTAL_COST',
    scope: 'EACH_MEMBER',
    limit: '1000',
    exceptions,
  });
  await expect.poll(async () => (await org.org('alerts { id }')).alerts).toHaveLength(1);
  const [{ path }] = (await org.org('alerts { path }')).alerts;

  await admin.open(path);
  await admin.card('Each').waitFor();
  expect(await admin.figure('Over by')).toBe('$10.00');
  await admin.submit('Delete');
  await admin.open(path);
  await page.getByText('No such budget').waitFor();
  expect(await page.getByRole('button', { name: 'Delete' }).count()).toBe(0);
});

test('a budget shows its dead destination, and its alert is sent again', async () => {
  const slack = await new StandInSlack().start();
  onTestFinished(() => slack.stop());
  const [gone, channel] = [slack.channel({ status: 410, body: 'channel_is_archived' }), slack.channel()];
  const { org, admin, page, button } = await adminAt('/', spending(30));
  const { id } = await org.mutate('createSlackDestination', { name: '#spend', webhookUrl: gone.url });
  await org.mutate('createBudget', { name: 'All', measure: 'TOTAL_COST', limit: '10', destinationIds: [id] });
  await expect.poll(() => org.org('destinations { state }')).toEqual({ destinations: [{ state: 'DEAD' }] });

  await admin.open('/budgets');
  expect(await admin.card('All').innerText()).toMatch(
    /No alert arrives in #spend.*no Slack destination that works/s,
  );
  await admin.open('/settings/slack');
  await admin.submit(button('#spend', 'Edit'), { 'Webhook address': channel.url });
  await admin.open('/budgets/alerts');
  await page.getByRole('button', { name: 'Send again' }).click();
  await page.getByText('delivered', { exact: true }).waitFor();
  expect(channel.messages).toHaveLength(1);
});
