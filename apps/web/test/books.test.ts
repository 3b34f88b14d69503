import { logs, spending } from '@tokentab/testing';
import { NARROW } from '@tokentab/testing/browser';
import { expect, test } from 'vitest';
import { useDashboard } from './visiting';

const { adminAt } = useDashboard();

test('contract prices restate history, and a refusal is shown in the form', async () => {
  const { org, admin, page, button } = await adminAt(
    '/settings/prices',
    spending(100),
    spending(8, { model: 'house-model', cost_usd: 1 }),
  );
  await admin.submit('Add a discount', { 'Percent off list prices': '10' });
  await expect.poll(() => org.total('cost')).toEqual({ cost: '91.00' });
  await admin.submit('Add an alias', {
    'The name that clients send': 'house-model',
    'The model that it stands for': 'claude-opus-5-5',
  });
  await expect.poll(() => org.total('cost')).toEqual({ cost: '97.20' });
  await admin.submit(button('10% off', 'Remove'));
  const rates = {
    Input: '2',
    Output: '1',
    'Cache read': '1',
    'Cache write, 5 min': '1',
    'Cache write, 1 hour': '1',
  };
  await admin.submit('Add own rates', { Model: 'claude-opus-5-5', ...rates });
  await expect.poll(() => org.total('cost')).toEqual({ cost: '54.00' });

  await admin.submit('Add a discount', {
    'Percent off list prices': '5',
    'First day': '2026-12-02',
    'Last day': '2026-12-01',
  });
  expect(await page.getByRole('dialog').getByRole('alert').innerText()).toContain('2026-12-01');
  expect(await admin.faultAt('Last day')).toContain('before it starts');
});

test('a roster is changed by hand, and an ambiguous file waits for an answer', async () => {
  const { org, admin, page, button } = await adminAt('/settings/roster');
  const dialog = await admin.submit('Add a person', { Email: 'dev-01@example.com' });
  expect(await admin.faultAt('Team')).toContain('Give a team, a cost centre or a plan');
  await admin.fill(dialog, { Team: 'Data', Plan: 'Pro' });
  for (const name of ['Preview', 'Save']) await dialog.getByRole('button', { name }).click();
  await admin.submit(button('dev-01', 'Change'), { 'First day': '2026-12-01', Team: 'none', Plan: 'Max 5x' });
  // From $20 a month to $100.
  expect(await dialog.innerText()).toContain('$0.00 in November 2026; +$80.00 in December 2026');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await dialog.waitFor({ state: 'detached' });
  await admin.drop('late.csv', 'email,plan,start\ndev-02@example.com,Pro,03/04/2026');
  expect(await page.getByRole('alert').innerText()).toContain('03/04/2026');
  await admin.fill(page.locator('main'), { 'How to read 03/04/2026': 'Day first: 3 April' });
  await page.getByRole('button', { name: 'Apply' }).click();
  await page.getByText('Applied 1 change').waitFor();
  expect(
    (await org.org('roster { periods { from team plan } }')).roster.map(({ periods }) => periods),
  ).toEqual([
    [
      { from: null, team: 'Data', plan: 'PRO' },
      { from: '2026-12-01', team: null, plan: 'MAX_5X' },
    ],
    [{ from: '2026-04-03', team: null, plan: 'PRO' }],
  ]);
});

test('the form keeps two discounts from one day, offers the models, and warns of one that matches nothing', async () => {
  const { org, admin, page } = await adminAt(
    '/settings/prices',
    spending(100, {}, '2026-12-10T12:00:00Z'),
    spending(1000, {}, '2026-12-20T12:00:00Z'),
  );
  await admin.submit('Add a discount', { 'Percent off list prices': '10', 'First day': '2026-12-01' });
  await admin.submit('Add a discount', {
    'Percent off list prices': '50',
    'First day': '2026-12-01',
    'Last day': '2026-12-15',
  });
  expect(await org.total('cost', { from: '2026-12-01', to: '2026-12-31' })).toEqual({ cost: '950.00' });

  await page.getByRole('button', { name: 'Add a discount' }).click();
  await admin.fill(page.getByRole('dialog'), { 'Percent off list prices': '5', Models: 'Opus 5.5' });
  await expect
    .poll(() => page.locator('datalist option').first().getAttribute('value'))
    .toBe('claude-opus-5-5');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByText('Did you mean claude-opus-5-5').waitFor();
});

test("a leaver's row that leaves the seat on says so in dollars, and a phone shows team and fee", async () => {
  const { org, admin, page } = await adminAt('/settings/roster');
  await org.postFile('/v1/roster', 'email,team,plan,start\ndev-01@example.com,Data,Max 5x,2026-06-01');
  await admin.drop('leavers.csv', 'email,team,end\ndev-01@example.com,Data,2026-11-30');
  await page.getByText('at $100.00 a month, under No team').waitFor();

  await page.setViewportSize(NARROW);
  await admin.open('/settings/roster');
  expect((await admin.rows('Roster'))[0].join()).toMatch(/Data.*Max 5x\s+\$100.00 a month/s);
});

test('seat advice gives the fee of the seat that it advises', async () => {
  const { org, admin } = await adminAt('/');
  await org.postFile('/v1/roster', 'email,plan\ndev-01@example.com,API');
  const days = ['11-02', '11-16', '11-30', '12-14', '12-23'];
  await org.send(logs(days.map((day) => spending(500, {}, `2026-${day}T12:00:00Z`))));
  await org.settled();
  await admin.open('/statements/seats');
  const [[, verdict, seat]] = await admin.rows('By member');
  expect([verdict, seat]).toEqual([
    expect.stringContaining('Give a seat'),
    expect.stringMatching(/^None\s+The new one: \$[1-9]/),
  ]);
});

test('a discount and a surcharge each belong to their vendor', async () => {
  const { org, admin } = await adminAt(
    '/settings/prices',
    spending(100),
    spending(50, { 'anthropic.provider': 'vertex' }),
  );
  await admin.submit('Add a discount', { 'Percent off list prices': '20', Vendor: 'Google' });
  await admin.submit('Add a surcharge', { 'Percent on top': '10', Vendor: 'Anthropic' });
  await expect.poll(() => org.costs('VENDOR')).toEqual({ Anthropic: '110.00', Google: '40.00' });
  await expect
    .poll(async () => (await admin.rows('Contract prices')).map((row) => row.slice(1, 3)))
    .toEqual([
      ['Google', '20% off'],
      ['Anthropic', '10% on top'],
    ]);
});

test('a seat with another vendor is added and ended, and a list of members asks for its plan', async () => {
  const { admin, page, button } = await adminAt('/settings/roster');
  const seats = async () => (await admin.rows('Roster')).map(([, , seat]) => seat.replace(/\s+/g, ' '));
  await admin.drop(
    'members.csv',
    'Name,Email,Role,Status,Seat Tier\nDev 01,dev-01@example.com,User,Active,Premium',
  );
  await admin.fill(page.locator('main'), { 'Seat plan': 'Enterprise', 'Premium fee a month': '90' });
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect.poll(seats).toEqual(['Enterprise $90.00 a month']);

  const change = async (fields) => {
    const dialog = await admin.submit(button('Enterprise', 'Change'), {
      "Seat's vendor": 'OpenAI',
      ...fields,
    });
    await dialog.getByText('Seat with OpenAI').waitFor();
    await dialog.getByRole('button', { name: 'Save' }).click();
    await dialog.waitFor({ state: 'detached' });
  };
  await change({ 'First day': '', 'Fee a month': '30' });
  await expect.poll(seats).toEqual(['Enterprise $90.00 a month OpenAI: $30.00 a month']);
  await change({ 'First day': '2026-12-01', Plan: 'None' });
  await expect
    .poll(seats)
    .toEqual(['Enterprise $90.00 a month OpenAI: $30.00 a month', 'Enterprise $90.00 a month']);
});
