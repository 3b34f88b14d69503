import { dev, logs, spending } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { useDashboard } from './visiting';

const { adminAt } = useDashboard();

const LACKING = 'Unattributed spend';
const nameless = (installation) => ({
  'user.id': installation,
  'user.email': undefined,
  'session.id': installation,
});

test("2,500 jobs are found from Data health, merged into a key's workload, and given a team", async () => {
  const jobs = Array.from({ length: 2500 }, (_, n) => spending(0.04, nameless(`job-${n}`)));
  const { org, admin, page, button } = await adminAt('/settings/keys', spending(300), ...jobs);
  const dialog = await admin.submit('New key', { Name: 'Pipeline', "Or a workload's name": 'CI' });
  await dialog.getByRole('button', { name: 'Done' }).click();
  await page.getByRole('row', { name: /Pipeline.*workload CI/ }).waitFor();

  await admin.open('/data-health');
  expect(await admin.card(LACKING).innerText()).toMatch(/No person\s+\$100.00 25.0% of cost/);
  await page.getByRole('link', { name: 'See the anonymous members' }).click();
  const selectAll = page.getByRole('button', { name: 'Select all 2,500 that match' });
  await selectAll.click();
  await admin.submit('Assign a team', { Team: 'Unsorted' });
  await dialog.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('cell', { name: 'Unsorted', exact: true }).nth(49).waitFor();
  await org.settled();
  expect(await org.costs('TEAM')).toEqual({ '(none)': '300.00', Unsorted: '100.00' });

  await selectAll.click();
  await page.getByRole('button', { name: 'Merge into one' }).click();
  await dialog.getByRole('searchbox').fill('CI');
  await admin.fill(dialog, { 'Count them as': 'CI' });
  await dialog.getByRole('button', { name: 'Merge', exact: true }).click();
  await page.getByText('There is nobody to show.').waitFor();
  await org.settled();
  expect(await org.costs('MEMBER')).toEqual({ 'dev-01@example.com': '300.00', CI: '100.00' });

  await page.getByRole('button', { name: 'Workloads' }).click();
  await page.getByLabel('Select CI').check();
  expect(await button('CI', 'Erase').count()).toBe(0);
  await admin.submit('Assign a team', { Team: 'Platform', 'Cost centre': 'Tools' });
  await dialog.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('cell', { name: 'Platform · Tools' }).waitFor();
  await org.settled();
  expect(await org.costs('TEAM')).toEqual({ '(none)': '300.00', Platform: '100.00' });
}, 120_000);

test('a selection outlasts a search, and can be merged into one of its own', async () => {
  const { org, admin, page } = await adminAt(
    '/settings/members',
    spending(1),
    spending(2, dev(2)),
    spending(4, dev(3)),
  );
  await page.getByLabel('Select dev-01@example.com').check();
  await page.getByRole('searchbox').fill('dev-02');
  await page.getByRole('button', { name: 'Select the 1 that matches' }).click();
  await page.getByText('2 selected, 1 of them not in this list').waitFor();
  await admin.submit('Merge into one', { 'Count them as': 'dev-02@example.com' });
  await org.settled();
  expect(await org.costs('MEMBER')).toEqual({ 'dev-02@example.com': '3.00', 'dev-03@example.com': '4.00' });
});

test('offered links are accepted, one and then all, and one is undone', async () => {
  const { org, admin } = await adminAt('/', ...[1, 2, 3].map((n) => spending(n, nameless(`pc-${n}`))));
  await org.send(logs([1, 2, 3].map((n) => spending(10, { ...dev(n), 'user.id': `pc-${n}` }))));
  await org.settled();
  await admin.open('/settings/members');
  const link = (card, person) => admin.card(card).getByRole('row').filter({ hasText: person });
  expect(await link('Offered links', 'dev-02').innerText()).toContain('$2.00');
  await link('Offered links', 'dev-01').getByRole('button', { name: 'Accept' }).click();
  await link('Linked installations', 'dev-01').waitFor();
  await admin.submit('Accept all');
  await admin.card('Offered links').waitFor({ state: 'detached' });
  await admin.submit(link('Linked installations', 'dev-03').getByRole('button'));
  await org.settled();
  expect(await org.costs('MEMBER')).toEqual({
    'dev-01@example.com': '11.00',
    'dev-02@example.com': '12.00',
    'dev-03@example.com': '10.00',
    'installation pc-3': '3.00',
  });
});

test('an outside address is merged into its likely person, or its domain is made our own', async () => {
  const { org, admin, page } = await adminAt('/', spending(1), spending(8, { ...dev(2), 'user.id': 'b' }));
  await org.send(
    logs([
      spending(2, { 'user.email': undefined, 'enduser.id': 'dev-01@noreply.example.net' }),
      spending(4, { ...nameless('c'), 'enduser.id': 'dev-03@example.org' }),
    ]),
  );
  await org.settled();
  await admin.open('/settings/members');
  const outside = admin.card('Outside addresses');
  await admin.submit(outside.getByRole('row').filter({ hasText: 'noreply' }).getByRole('button'));
  await org.settled();
  expect(await org.costs('MEMBER')).toMatchObject({ 'dev-01@example.com': '3.00' });

  await admin.submit('Change the domains', { 'Email domains': 'example.com, not a domain' });
  expect(await admin.faultAt('Email domains')).toContain('is not a domain');
  await page.keyboard.press('Escape');
  await admin.submit('Change the domains', { 'Email domains': 'example.com, example.org' });
  await outside.waitFor({ state: 'detached' });
  await page.getByText('Your own email domains: example.com, example.org').waitFor();
});

test("aggregate-only mode leaves a dash for an offer's cost, and for what has no person", async () => {
  const { org, admin } = await adminAt('/', spending(3, nameless('installation-1')));
  await org.send(
    logs([1, 2, 3, 4, 5, 6].map((n) => spending(10, { ...dev(n), 'user.id': `installation-${n}` }))),
  );
  await org.data('mutation { updatePrivacy(input: { privacyMode: AGGREGATE_ONLY }) { privacyMode } }');
  await org.settled();
  await admin.open('/settings/members');
  expect((await admin.rows('Offered links')).map(([, cost]) => cost)).toEqual(['–']);
  await admin.open('/data-health');
  expect(await admin.card(LACKING).innerText()).toMatch(/No person\s+–[^]*No team\s+\$63.00 100.0% of cost/);
});
