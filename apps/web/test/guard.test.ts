import { dev, emailOf, spending } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { useDashboard } from './visiting';

const { adminAt, service } = useDashboard();
const SOON = { timeout: 20_000 };
const ROSTER = `email,team,cost_center,plan,monthly_fee,start
${emailOf(1)},Web,CC-1,API,,2026-01-01
${emailOf(2)},Data,CC-2,API,,2026-01-01`;
const STOP = {
  name: 'Tokens',
  measure: 'TOKEN_BILLED_COST',
  scope: 'EACH_MEMBER',
  limit: '20',
  onLimit: 'STOP',
};

test("a budget stops a member, and its alert's link leads to the extra that lets them go on", async () => {
  // Only those who spent in the last week are expected to ask.
  const yesterday = service.now.getTime() - 86_400_000;
  const { org, admin, page } = await adminAt(
    '/budgets',
    spending(30, {}, yesterday),
    spending(5, dev(2), yesterday),
  );
  const dialog = await admin.submit('New budget', {
    Name: 'Tokens',
    Counts: 'Cash',
    'Limit, in dollars': '20',
    'Applies to': 'Each member',
    'As it runs out': 'Alert, warn, and stop work at the limit',
  });
  expect(await admin.faultAt('As it runs out')).toContain("can't stop work");
  await admin.fill(dialog, { Counts: 'Token-billed cost' });
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect.poll(() => admin.figure('Stopped'), SOON).toBe('1');
  expect(await admin.rows('Whom it can stop')).toEqual([
    [emailOf(1), 'stopped not asking'],
    [emailOf(2), 'not asking'],
  ]);

  const [{ path }] = (await org.org('alerts { path }')).alerts;
  await admin.open(path);
  await admin.submit('Grant an extra', { 'Extra, in dollars': '200' });
  await page.getByText('of $220.00, with an extra of $200.00').waitFor();
  expect(await admin.figure('Remaining')).toBe('$190.00');
  await expect.poll(() => admin.figure('Stopped'), SOON).toBe('0');
});

test('in aggregate-only mode the stopped are only counted, and an admin picks who gets an extra', async () => {
  const { org, admin, page } = await adminAt('/settings/privacy', spending(30), spending(5, dev(2)));
  const { id } = await org.mutate('createBudget', STOP);
  await admin.fill(page.locator('main'), { Mode: 'Aggregate-only: each member alone' });
  await page.getByRole('button', { name: 'Save' }).first().click();
  await page.getByText('Saved', { exact: true }).waitFor();

  await admin.open(`/budgets?budget=${id}`);
  await expect.poll(() => admin.figure('Stopped'), SOON).toBe('1');
  expect(await page.locator('main').innerText()).not.toContain('@example.com');
  await admin.submit('Grant an extra', { Member: emailOf(1), 'Extra, in dollars': '50' });
  await expect.poll(() => admin.figure('Stopped'), SOON).toBe('0');
});

test('a quarterly cash budget gives a cost centre its own limit and an extra, in the fiscal year', async () => {
  const { org, admin, page } = await adminAt('/settings', spending(30), spending(5, dev(2)));
  await org.postFile('/v1/roster', ROSTER);
  await org.settled();
  await admin.fill(admin.card('Organisation'), { 'The fiscal year starts in': 'February' });
  await admin.card('Organisation').getByRole('button', { name: 'Save' }).click();
  await page.getByText('Saved', { exact: true }).waitFor();

  await admin.open('/budgets');
  await page.getByRole('button', { name: 'New budget' }).click();
  const dialog = page.getByRole('dialog');
  await admin.fill(dialog, {
    Name: 'Quarter',
    Counts: 'Cash',
    'Limit, in dollars': '100',
    'For each': 'Quarter',
    'Applies to': 'Each cost centre',
  });
  await dialog.getByRole('button', { name: 'Add an exception' }).click();
  await admin.fill(dialog, { 'Cost centre': 'CC-2', 'Own limit': '50' });
  await dialog.getByRole('button', { name: 'Save' }).click();
  await admin
    .card('Quarter')
    .getByText(/1 Nov 2026\s–\s31 Jan 2027/)
    .waitFor();
  await page.getByRole('button', { name: 'CC-2' }).click();
  await expect.poll(() => admin.figure('Remaining'), SOON).toBe('$45.00');
  await admin.submit('Grant an extra', { 'Extra, in dollars': '10' });
  await expect.poll(() => admin.figure('Remaining'), SOON).toBe('$55.00');

  await page.getByRole('link', { name: 'Overview' }).click();
  await expect
    .poll(() => page.locator('[data-cash-outlook]').innerText(), SOON)
    .toContain('this quarter ($35.00 so far)');
});

test('conditions on ids and enum values are shown by name, and an edit keeps them', async () => {
  const { org, admin, page } = await adminAt('/', spending(30), spending(5, dev(2)));
  await org.postFile('/v1/roster', ROSTER);
  await org.settled();
  await admin.open('/budgets');
  await page.getByRole('button', { name: 'New budget' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'Narrow further' }).click();
  await admin.fill(dialog, {
    Name: 'Some',
    'Limit, in dollars': '100',
    Data: true,
    'CC-2': true,
    'By the token': true,
  });
  await dialog.getByRole('group', { name: 'Only these ingest keys' }).getByRole('checkbox').first().check();
  await dialog.getByRole('button', { name: 'Save' }).click();
  expect(await admin.figure('Remaining')).toBe('$95.00');
  await admin
    .card('Some')
    .getByText(/Team: Data · Billing mode: By the token · Cost centre: CC-2 · Ingest key: \D/)
    .waitFor();

  const filter = async () => (await org.org('budgets { filter { dimension names } }')).budgets[0].filter;
  const before = await filter();
  await admin.submit('Edit', { 'Only these models': 'claude-*' });
  expect(await filter()).toEqual(before.toSpliced(1, 0, { dimension: 'MODEL', names: ['claude-*'] }));
});

test('an admin stops a member and a session, and is told when a budget still stops what they release', async () => {
  const { org, admin, page, button } = await adminAt('/sessions', spending(30), spending(5, dev(2)));
  await org.mutate('createBudget', STOP);
  await admin.openFirstRow();
  await admin.submit('Stop this session');
  await page.getByRole('button', { name: 'Release' }).waitFor();
  await admin.open(`/members/${await org.memberId(emailOf(2))}`);
  await admin.submit('Stop their work');
  await page.getByRole('button', { name: 'Release' }).click();
  await page.getByRole('button', { name: 'Stop their work' }).waitFor();

  await admin.open('/budgets');
  await admin.submit('Stop a member or workload', { 'Member or workload': emailOf(2) });
  await button(`All work of ${emailOf(2)}`, 'Release').waitFor();
  await button(`A session of ${emailOf(1)}`, 'Release').click();
  await page.getByText('The budget "Tokens" still stops this work.').waitFor();
  expect((await org.org('stops { member { label } sessionId }')).stops).toEqual([
    { member: { label: emailOf(2) }, sessionId: null },
  ]);
});

test('a runaway rule is set to stop, and the settings to paste gain the hooks', async () => {
  const { org, admin, page, button } = await adminAt('/budgets/rules', spending(1));
  await admin.submit('New rule', { 'Watch for': 'Runaway session', 'Stop the session too': true });
  await page.getByText('stops the session').waitFor();
  await admin.submit(button('Runaway session', 'Edit'), { 'Or dollars an hour': '50' });
  expect((await org.org('alertRules { settings { stops hourlyLimit } }')).alertRules).toEqual([
    { settings: { stops: true, hourlyLimit: '50.00' } },
  ]);

  await admin.open('/connect');
  expect(await page.locator('main').innerText()).not.toContain('/v1/verdict');
  await page.getByLabel('Add the hooks that let a budget warn or stop').check();
  await expect.poll(() => page.locator('main').innerText(), SOON).toMatch(/\/v1\/verdict.*--guard/s);
});
