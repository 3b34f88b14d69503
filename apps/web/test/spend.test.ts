import { dev, logs, spending } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { useDashboard } from './visiting';

const { adminAt, service, visit } = useDashboard();

test('a click on a list filters the page, and the address keeps it', async () => {
  const { admin, page } = await adminAt(
    '/',
    spending(3),
    spending(4, { 'user.email': 'dev-02@example.com' }),
  );
  expect(await admin.figure('Token-billed cost')).toBe('$7.00');
  await admin.card('Where it went').getByRole('button', { name: 'dev-02@example.com' }).press('Enter');
  await expect.poll(() => admin.figure('Token-billed cost')).toBe('$4.00');
  await page.reload();
  expect(await admin.figure('Token-billed cost')).toBe('$4.00');
  await page.goBack();
  await expect.poll(() => admin.figure('Token-billed cost')).toBe('$7.00');
});

const on = (day) => `2026-${day}T12:00:00Z`;
const inTeam = (n, team) => ({ ...dev(n), 'team.id': team });
const download = async (page) =>
  (await page.request.get(await page.getByRole('link', { name: 'CSV' }).getAttribute('href'))).text();

test('last month is held against the month before, by team and in the download too', async () => {
  const { admin, page } = await adminAt(
    '/?range=last-month&change=team',
    spending(500, inTeam(1, 'Données'), on('10-01')),
    spending(350, inTeam(2, 'Web'), on('10-15')),
    spending(700, inTeam(2, 'Web'), on('11-15')),
  );
  expect(await page.locator('[data-figure="Token-billed cost"] .figure-note').innerText()).toBe(
    '↓ 18% from $850.00',
  );
  await page.getByText('Compared with October 2026').waitFor();
  expect(await admin.rows('What changed')).toEqual([
    ['Données', '−$500.00', '$500.00'],
    ['Web', '+$350.00', '$350.00'],
  ]);
  expect(await download(page)).toMatch(/^TEAM,\d+,Données,-500.00,/m);

  await admin.card('What changed').getByRole('button', { name: 'Données' }).click();
  await page.getByText('Nothing was counted').waitFor();
  await page.locator('[data-figure="Token-billed cost"]').getByText('from $500.00').waitFor();
  await page.getByRole('group', { name: 'Filters' }).getByText('Données').waitFor();
});

test('an address that names what is hidden, or nothing, says so in plain words', async () => {
  const { org, admin, page } = await adminAt(
    '/?category=foo',
    spending(3, inTeam(1, 'Data')),
    spending(4, inTeam(2, 'Web')),
  );
  await page.getByText('No such category').waitFor();
  await admin.open('/?team=999999');
  await page.getByText('No such team').waitFor();
  await admin.open('/?model=opus');
  await page.getByText('Did you mean claude-opus-5-5').waitFor();

  const [data, web] = (await org.org('teams { id }')).teams;
  const lead = await (
    await visit(service.url)
  ).signIn((await org.newKey('TEAM_LEAD', { teamId: data.id })).key);
  for (const search of [`team=${web.id}`, `member=${await org.memberId('dev-02@example.com')}`]) {
    await lead.open(`/?${search}`);
    await lead.page.getByText('Not open to you').waitFor();
    expect(await lead.page.locator('main').innerText()).not.toMatch(/Nothing was counted|no\. \d|Web|dev-02/);
  }
});

test('every team can be found, "(none)" can be filtered on, and a search narrows the CSV', async () => {
  const many = Array.from({ length: 60 }, (_, n) => spending(100 - n, inTeam(n + 1, `Team ${n + 1}`)));
  const { admin, page } = await adminAt('/breakdown', ...many, spending(500, dev(61)));
  const teams = admin.card('Teams and keys');
  await teams.getByRole('button', { name: 'Show more' }).click();
  await teams.getByRole('searchbox').fill('team 60');
  await expect
    .poll(async () => (await admin.rows('Teams and keys')).map(([name, cost]) => [name, cost]))
    .toEqual([['Team 60', '$41.00']]);
  await teams.getByRole('searchbox').fill('');
  await teams.getByRole('button', { name: '(none)' }).click();
  await admin.goTo('Overview');
  expect(await admin.figure('Token-billed cost')).toBe('$500.00');

  await admin.open('/members?find=DEV-07');
  expect((await download(page)).trim().split('\n')).toEqual([
    expect.any(String),
    expect.stringContaining('dev-07@'),
  ]);
});

test('a filter on narration gives no share of 100%', async () => {
  const { admin, page } = await adminAt('/', spending(9), spending(1, { query_source: 'agent_summary' }));
  for (const path of ['/', '/breakdown', '/members', '/sessions', '/savings/overhead']) {
    await admin.open(`${path}?category=NARRATION`);
    expect(await page.locator('main').innerText(), path).not.toContain('100.0%');
  }
  await admin.open('/narration?category=NARRATION');
  expect(await admin.figure('Share of cost')).toBe('10.0%');
});

test('a member who has upgraded is told that it is done', async () => {
  const fork = {
    query_source: 'agent_summary',
    input_tokens: 0,
    cache_read_tokens: 200_000,
    output_tokens: 20,
  };
  const { org, admin } = await adminAt('/');
  await org.send(
    logs([spending(60, fork, on('12-10'))], { 'service.version': '2.1.200' }),
    logs([spending(5, {}, on('12-20'))], { 'service.version': '2.1.330' }),
  );
  await org.settled();
  await admin.open('/narration');
  expect(await admin.card('Advice').innerText()).toContain('Already done by dev-01@example.com');
});

test('a resumed session is marked as a part, and the way back leads to the same page of the list', async () => {
  const others = Array.from({ length: 45 }, (_, n) => spending(100 + n, { 'session.id': `other-${n}` }));
  const resumed = { 'session.id': 'resumed' };
  const { admin, page } = await adminAt(
    '/sessions',
    ...others,
    spending(2, resumed, on('10-01')),
    spending(3, resumed),
  );
  for (const number of [2, 3]) {
    await page.getByRole('button', { name: 'Next' }).click();
    await page.getByText(`Page ${number}`).waitFor();
    await admin.settled();
  }
  await page
    .getByRole('row')
    .filter({ has: page.getByRole('button', { name: 'part' }) })
    .getByRole('link')
    .click();
  expect(await admin.figure('Cost')).toBe('$5.00');
  expect((await admin.rows('Requests'))[0][0]).toMatch(/^1 Oct, /);
  await page.locator('.back').click();
  await page.getByText('Page 3').waitFor();
  await page.reload();
  await page.getByText('Page 3').waitFor();
});
