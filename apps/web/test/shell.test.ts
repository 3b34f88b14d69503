import { dev, logs, spending } from '@tokentab/testing';
import { NARROW } from '@tokentab/testing/browser';
import { expect, onTestFinished, test } from 'vitest';
import { useDashboard } from './visiting';

const { adminAt, service } = useDashboard();

test('a name that is markup stays text on every page that shows it', async () => {
  const name = '<img src=x onerror=alert(1)>';
  const attributes = { 'user.email': undefined, 'enduser.id': name, 'team.id': name, query_source: name };
  const { org, admin, page } = await adminAt(
    '/',
    spending(5, attributes, service.now.getTime()),
    spending(1, { model: name }),
  );
  await org.mutate('createBudget', { name, measure: 'TOTAL_COST', scope: 'EACH_MEMBER', limit: '1' });
  const paths = [
    '/',
    '/breakdown',
    '/savings/overhead',
    '/adoption',
    '/members',
    '/sessions',
    '/budgets',
    '/budgets/alerts',
    '/statements?by=member',
    '/data-health',
    '/settings/members',
  ];
  for (const path of [...paths, `/members/${await org.memberId(name, { to: '2026-12-25' })}`]) {
    await admin.open(path);
    await page.locator('main').getByText(name).first().waitFor();
    expect(await page.locator('main img').count(), path).toBe(0);
  }
});

test('an upload shows what was new, and a file of another kind is named', async () => {
  const { org, admin, page, button } = await adminAt('/data-health');
  await admin.drop(
    'export.json',
    JSON.stringify(
      logs([spending(2), spending(3, { query_source: 'new_thing' }), spending(1, { model: undefined })]),
    ),
  );
  await expect.poll(async () => (await admin.rows('Uploads'))[0]?.slice(2)).toEqual(['2', '2', '1']);
  await admin.drop('people.csv', 'email,team\ndev-01@example.com,Data\n');
  expect(await page.getByRole('alert').innerText()).toMatch(/people.csv: .*CSV/);

  await admin.open('/data-health');
  await admin.submit(button('new_thing', 'Categorise'), { Category: 'Housekeeping' });
  await expect.poll(() => org.total('overhead { cost }')).toEqual({ overhead: { cost: '3.00' } });
});

test('a page says so when the service stops answering, and tries again', async () => {
  const { admin, page } = await adminAt('/settings', spending(3));
  await page.route('/graphql', (route) => route.abort());
  await admin.goTo('Overview');
  expect(await page.getByRole('alert').first().innerText()).toContain("Tokentab isn't answering");
  await page.unroute('/graphql');
  await page.getByRole('button', { name: 'Try again' }).first().click();
  expect(await admin.figure('Token-billed cost')).toBe('$3.00');
});

const comeBack = (page) => page.evaluate(() => dispatchEvent(new Event('focus')));

test('an open page follows new telemetry and midnight as one', async () => {
  const { org, admin, page } = await adminAt('/?range=today', spending(3, {}, service.now.getTime()));
  await org.send(logs([spending(4, {}, service.now.getTime())]));
  await org.settled();
  await comeBack(page);
  await expect.poll(() => admin.figure('Token-billed cost')).toBe('$7.00');
  expect((await admin.rows('Where it went'))[0][1]).toBe('$7.00');

  const { now } = service;
  onTestFinished(() => void (service.now = now));
  service.now = new Date(now.getTime() + 86_400_000);
  await comeBack(page);
  await page.getByText('Nothing was counted').waitFor();
  expect(await page.locator('[data-figure="Token-billed cost"]').innerText()).toContain('100% from $7.00');
});

test('a page says while figures are being recalculated, and refreshes when that is done', async () => {
  const { org, admin, page } = await adminAt('/', spending(3));
  await service.restart({ ROLES: 'ingest,api' });
  await org.mutate('updateOrg', { defaultBillingMode: 'SUBSCRIPTION' });
  await comeBack(page);
  await page.getByText('Figures are being recalculated').waitFor();
  await service.restart();
  await page.getByText('Figures are being recalculated').waitFor({ state: 'detached' });
  await expect.poll(() => admin.figure('Subscription value')).toBe('$3.00');
  expect(await admin.figure('Token-billed cost')).toBe('$0.00');
});

test('an upload while offline leaves the page, which says that it may be out of date', async () => {
  const { admin, page } = await adminAt('/data-health', spending(3));
  await page.context().setOffline(true);
  await admin.drop('export.json', JSON.stringify(logs([spending(2)])));
  await page.getByText("export.json: Tokentab isn't answering").waitFor();
  await page.getByText('This page may be out of date').waitFor();
  expect(await admin.figure('Counted')).toBe('$3.00');
  await page.context().setOffline(false);
  await page.getByText('This page may be out of date').waitFor({ state: 'detached' });
});

test('a tab changes nothing once the browser is in another organisation', async () => {
  const { admin, page } = await adminAt('/settings');
  const other = await service.org({ name: 'Other' });
  await page.request.post('/auth/sign-in', {
    headers: { 'x-tokentab-page': '1' },
    data: { secret: other.key },
  });
  await admin.fill(page.locator('main'), { Name: 'Renamed' });
  await page.getByRole('button', { name: 'Save' }).click();
  expect(await page.getByRole('alert').innerText()).toContain('another organisation');
  expect(await other.org('name')).toEqual({ name: 'Other' });
});

test("a form's refusals are plain and beside their field, and time zones have today's names", async () => {
  const { org, admin, page } = await adminAt('/settings');
  for (const timeZone of ['Asia/Kolkata', 'Europe/Kyiv']) {
    await admin.fill(page.locator('main'), { 'Time zone': timeZone });
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByText('Saved', { exact: true }).waitFor();
    expect(await org.org('timeZone')).toEqual({ timeZone });
  }
  await admin.open('/settings/privacy');
  for (const [typed, fault] of [
    ['9.5', 'Enter a whole number.'],
    ['5000', 'The smallest group must be from 2 to 1,000 people.'],
    ['99999999999', 'That number is too large.'],
  ]) {
    await admin.fill(page.locator('main'), { 'Smallest group': typed });
    await page.getByRole('button', { name: 'Save' }).click();
    expect(await admin.faultAt('Smallest group')).toBe(fault);
  }
});

test('a phone shows long names whole', async () => {
  const long = (n) => ({ ...dev(n), 'user.email': `platform-infrastructure-dev-0${n}@example.com` });
  const { admin, page } = await adminAt('/', spending(1, long(1)), spending(2, long(2)));
  await page.setViewportSize(NARROW);
  for (const path of ['/', '/members', '/settings/members']) {
    await admin.open(path);
    const names = page.locator('main .clip', { hasText: 'infrastructure' });
    const areCut = await names.evaluateAll((all) => all.map((name) => name.scrollWidth > name.clientWidth));
    expect(new Set(areCut), path).toEqual(new Set([false]));
  }
});
