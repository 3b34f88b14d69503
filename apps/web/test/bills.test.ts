import { dev, emailOf, event, spending } from '@tokentab/testing';
import { NARROW } from '@tokentab/testing/browser';
import { expect, test } from 'vitest';
import { useDashboard } from './visiting';

const { adminAt } = useDashboard();

const BILLS = '/statements/invoice?month=2026-11';
const AT = '2026-11-10T12:00:00Z';
const PLATFORM = [1, 2, 3, 4, 5];
const PRODUCT = [6, 7, 8, 9, 10];

/** gpt-6.3-astra takes $40 for a million output tokens. */
const codex = (dollars, attributes) =>
  event(
    'codex.sse_event',
    {
      'event.kind': 'response.completed',
      'conversation.id': 'conversation-1',
      model: 'gpt-6.3-astra',
      input_token_count: 0,
      output_token_count: dollars * 25_000,
      ...attributes,
    },
    AT,
  );

const CONSOLE_CSV = `usage_date_utc,model,workspace,api_key,usage_type,context_window,token_type,cost_usd,cost_type
2026-11-10,Claude Opus 5.5,Coding,build-key,message,≤ 200k,input,520.00,token
2026-11-10,Claude Opus 5.5,Production,app-key,message,≤ 200k,input,900.00,token`;
const SPEND_CSV = `Email,Account UUID,Product,Model,Total Gross Spend USD,Total Net Spend USD
dev-06@example.com,uuid-06,Claude Code,claude-opus-5-5,30.0000,30.0000
dev-07@example.com,uuid-07,Chat,claude-opus-5-5,7.0000,7.0000`;
const MEMBER_LIST = [
  'Name,Email,Role,Status,Seat Tier',
  ...PRODUCT.map((n) => `,${emailOf(n)},User,Active,Standard`),
].join('\n');
const ROSTER = [
  'email,team,plan',
  ...PLATFORM.map((n) => `${emailOf(n)},Platform,API`),
  ...PRODUCT.map((n) => `${emailOf(n)},Product,`),
].join('\n');

/** What an admin does on the Bills page. */
function onBills(admin) {
  const dialog = admin.page.getByRole('dialog');
  const of = (account, name) =>
    admin
      .card('Accounts')
      .getByRole('listitem')
      .filter({ hasText: account })
      .getByRole('button', { name, exact: true });
  return {
    of,
    add: (Name, Vendor, more) => admin.submit('Add an account', { Name, Vendor, ...more }),
    total: (account, amount, part = 'Tokens') =>
      admin.submit(of(account, 'Type a total'), {
        'Total before tax, in dollars': amount,
        'It is for': part,
      }),
    book: (vendor, part) =>
      admin.submit(
        admin
          .card('What the statement books')
          .getByRole('row', { name: vendor })
          .getByRole('cell')
          .nth(part === 'Tokens' ? 1 : 2)
          .getByRole('button'),
      ),
    /** Returns what the dialog said at the end. */
    async load(account, name, text, fields = {}) {
      await of(account, 'Load a file').click();
      await admin.drop(name, text);
      await admin.fill(dialog, fields);
      await dialog.locator('[type=submit]').click();
      await dialog.locator('.notice.good').waitFor();
      const said = await dialog.innerText();
      await dialog.getByRole('button', { name: 'Close' }).click();
      return said;
    },
  };
}

/**
 * Platform: the Console's $520 for $500 measured, AWS's $51 for $50, and a credit of $20, which is $551.
 * Product: $130 for five seats at $25, $30 past a seat, OpenAI's $82 for $80, and Cursor's $200, which is $442.
 */
async function bookNovember(mode) {
  const visit = await adminAt(
    '/settings/privacy',
    ...PLATFORM.map((n) => spending(100, dev(n), AT)),
    ...PRODUCT.map((n) => spending(40, dev(n), AT)),
    spending(
      50,
      { ...dev(1), 'anthropic.provider': 'bedrock', model: 'global.anthropic.claude-opus-5-5' },
      AT,
    ),
    codex(80, { 'user.email': emailOf(6), auth_mode: 'ApiKey' }),
  );
  const { org, admin, page } = visit;
  if (mode) {
    await admin.fill(page.locator('main'), { Mode: mode });
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByText('Saved', { exact: true }).waitFor();
  }
  await admin.open('/settings/roster');
  await admin.drop('people.csv', ROSTER);
  await page.getByRole('button', { name: 'Apply' }).click();
  await page.getByText('Applied 15 changes').waitFor();

  await admin.open(BILLS);
  const bills = onBills(admin);
  await bills.add('Console', 'Anthropic');
  await bills.add('Claude seats', 'Anthropic');
  await bills.add('Cloud', 'Bedrock');
  await bills.add('Codex', 'OpenAI');
  expect(
    await bills.load('Console', 'cost.csv', CONSOLE_CSV, {
      'First day': '2026-11-01',
      'Last day': '2026-11-30',
    }),
  ).toContain('Loaded $1,420.00');
  await admin.submit(bills.of('Console', 'Change'), { Coding: true });
  await bills.load('Claude seats', 'members.csv', MEMBER_LIST, {
    'Seat plan': 'Team',
    'Seats from': '2026-11-01',
    'Standard fee a month': '25',
  });
  expect(
    await bills.load('Claude seats', 'spend-report-1-2026-11-01-to-2026-11-30.csv', SPEND_CSV),
  ).toContain('$7.00 is left out');
  await bills.total('Claude seats', '130', 'Seats');
  await bills.total('Cloud', '51');
  await bills.total('Codex', '82');
  const charge = (Name, Vendor, amount, Team, more) =>
    admin.submit('Add a charge', {
      Name,
      Vendor,
      'Amount, in dollars': amount,
      'It is for': 'A team',
      Team,
      ...more,
    });
  await charge('Cursor Teams', 'Cursor', '200', 'Product', { 'It comes again each month': true });
  await charge('Outage credit', 'Anthropic', '-20', 'Platform');
  for (const vendor of ['Anthropic', 'AWS', 'OpenAI']) await bills.book(vendor, 'Tokens');
  await bills.book('Anthropic', 'Seats');
  await expect.poll(() => page.getByText('booked', { exact: true }).count()).toBe(5);
  await org.settled();

  await admin.open('/statements?month=2026-11');
  await admin.submit('Close the month');
  await page.locator('.badge', { hasText: 'closed' }).waitFor();
  await admin.settled();
  expect(await admin.figure('Cash to book')).toBe('$993.00');
  expect(await page.getByText('What this statement lacks').count()).toBe(0);
  const focus = await page.request.get(await page.getByRole('link', { name: 'FOCUS' }).getAttribute('href'));
  const cents = (await focus.text())
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => Math.round(parseFloat(line) * 100));
  expect(cents.reduce((sum, each) => sum + each)).toBe(99_300);
  return { ...visit, bills };
}

/** The name and the cash of each row of the chargeback. */
async function cashBy(admin, grouping) {
  await admin
    .card('Chargeback')
    .getByRole('group', { name: 'Rows' })
    .getByRole('button', { name: grouping })
    .click();
  await admin.settled();
  const headings = await admin.card('Chargeback').locator('th').allInnerTexts();
  return Object.fromEntries(
    (await admin.rows('Chargeback')).map((row) => [row[0], row[headings.indexOf('Cash')]]),
  );
}

const SLOW = { timeout: 180_000 };

test(
  'an admin books and closes a month of four accounts and two charges, and a later bill adjusts it',
  SLOW,
  async () => {
    const { admin, page, bills } = await bookNovember();
    expect(await admin.rows('Chargeback')).toEqual([
      ['Platform', '$0.00', '$550.00', '$0.00', '$21.00', '−$20.00', '$551.00', '$0.00'],
      ['Product', '$125.00', '$80.00', '$5.00', '$32.00', '$200.00', '$442.00', '$200.00'],
    ]);
    expect(await cashBy(admin, 'Vendor')).toEqual({
      Anthropic: '$660.00',
      AWS: '$51.00',
      Cursor: '$200.00',
      OpenAI: '$82.00',
    });
    expect(await admin.rows('What the cash is for')).toContainEqual(['Cursor', 'Cursor Teams', '$200.00']);

    await admin.open('/?from=2026-11-01&to=2026-11-30');
    expect(await admin.figure('Cash')).toBe('$993.00');
    expect(await page.locator('[data-cash-parts]').innerText()).toBe(
      'Cash is seat fees $125.00 + token-billed cost $630.00 + seat bill difference $5.00 + token bill difference $53.00 + other charges $180.00.',
    );
    await admin.goTo('Usage');
    await page.getByRole('button', { name: 'Vendors' }).click();
    await page.getByRole('button', { name: 'AWS' }).click();
    await admin.goTo('Overview');
    await expect.poll(() => admin.figure('Cash')).toBe('$51.00');
    await admin.open('/?from=2026-11-01&to=2026-11-15&vendor=Cursor');
    expect(await page.locator('[data-cash-parts]').innerText()).toMatch(
      /^Cash is about .* other charges \$100\.00/,
    );
    await admin.open('/?from=2026-11-01&to=2026-11-30&model=claude-opus-5-5');
    expect(await admin.figure('Cash')).toBe('–');
    await page.getByText('under no filter but member').waitFor();

    await admin.open(BILLS);
    expect(await admin.accessibilityFaults()).toEqual([]);
    await bills.total('Cloud', '55');
    await page.getByText('This replaced $51.00').waitFor();
    await page.setViewportSize(NARROW);
    expect(await admin.overflows()).toBe(false);
    await admin.open('/statements?month=2026-12');
    expect(await admin.rows('What the cash is for')).toContainEqual([
      'AWS',
      expect.stringContaining('Adjusts November 2026, from a bill'),
      '$4.00',
    ]);
    await page.getByRole('link', { name: 'Open Bills' }).first().click();
    await page.getByText('No bill is loaded for December 2026').waitFor();
  },
);

test('the same month closes in aggregate-only mode, and names nobody', SLOW, async () => {
  const { admin, page } = await bookNovember('Aggregate-only: each member alone');
  expect(await cashBy(admin, 'Team')).toEqual({ Platform: '$551.00', Product: '$442.00' });
  // AWS and OpenAI are each one person's, and Anthropic's figure would give them away.
  expect(await cashBy(admin, 'Vendor')).toEqual({ 'Vendors too small to show': '$993.00' });
  const csv = await page.request.get(await page.getByRole('link', { name: 'CSV' }).getAttribute('href'));
  expect(await csv.text()).toContain('993.00');
  for (const path of ['/statements?month=2026-11', BILLS, '/?from=2026-11-01&to=2026-11-30']) {
    await admin.open(path);
    expect(await page.locator('main').innerText()).not.toContain('@example.com');
    expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);
  }
  expect(await admin.figure('Cash')).toBe('$993.00');
});

test("a report's pages load together, stand against what was measured, and are removed from their account alone", async () => {
  const { admin, page } = await adminAt(BILLS, spending(400, {}, AT));
  const bills = onBills(admin);
  await bills.add('Console', 'Anthropic');
  await bills.add('Research', 'Anthropic');
  const pageOf = (day, result, has_more) => ({
    name: `${day}.json`,
    mimeType: 'application/json',
    buffer: Buffer.from(
      JSON.stringify({
        data: [{ starting_at: `${day}T00:00:00Z`, results: [{ currency: 'USD', ...result }] }],
        has_more,
      }),
    ),
  });
  await bills.of('Console', 'Load a file').click();
  await page
    .locator('input[type=file]')
    .setInputFiles([
      pageOf('2026-11-10', { amount: '41280', model: 'claude-opus-5-5' }, true),
      pageOf('2026-11-11', { amount: '300', cost_type: 'web_search' }, false),
      { name: 'notes.csv', mimeType: 'text/csv', buffer: Buffer.from('a,b\n1,2') },
    ]);
  await page.getByRole('alert').getByText('not a CSV file with a "cost_usd" column').waitFor();
  await page.getByRole('button', { name: 'Load', exact: true }).click();
  await page.getByText('Loaded $415.80').waitFor();
  await page.keyboard.press('Escape');

  const report = admin.card('Console: cost report');
  await expect
    .poll(() => admin.rows('Console: cost report'))
    .toContainEqual(['claude-opus-5-5', '$412.80', '$400.00', '+$12.80']);
  expect(await admin.rows('Console: cost report')).toContainEqual([
    expect.stringMatching(/search/i),
    '$3.00',
    '+$3.00',
  ]);
  expect(await report.locator('tfoot').innerText()).toMatch(/Unexplained\s+\+\$12\.80/);
  await report.getByRole('button', { name: 'UTC day' }).click();
  await expect
    .poll(() => admin.rows('Console: cost report'))
    .toContainEqual(['10 Nov', '$412.80', '$400.00', '+$12.80']);

  await bills.total('Research', '390');
  await admin.submit(report.getByRole('button', { name: 'Remove' }));
  await report.waitFor({ state: 'detached' });
  await expect.poll(() => admin.figure('Gap')).toBe('−$10.00');
  await admin.submit(bills.of('Research', 'Delete'));
  await page.getByText('No bill is loaded').waitFor();
});

test('a monthly charge is ended and removed', async () => {
  const { admin, page, button } = await adminAt(BILLS);
  await admin.submit('Add a charge', {
    Name: '<b>Copilot</b>',
    Vendor: 'Microsoft',
    'Amount, in dollars': '39',
    Month: '2026-10',
    'It comes again each month': true,
  });
  await admin.submit(button('Copilot', 'Change'), { 'Last month': '2026-11' });
  await expect
    .poll(async () => (await admin.rows('Other charges'))[0]?.slice(0, 3))
    .toEqual([
      '<b>Copilot</b>\nMicrosoft, monthly from October 2026 to November 2026',
      'The organisation',
      '$39.00',
    ]);
  await admin.submit(button('Copilot', 'Remove'));
  await page.getByText('There is none in November 2026').waitFor();
});

test("a doubted seat is settled from the statement's caveat, and a vendor gets a default", async () => {
  const { org, admin, page, button } = await adminAt(
    '/settings',
    spending(60, { 'user.email': undefined, 'enduser.id': emailOf(1) }, AT),
    codex(8, { 'user.email': emailOf(2) }),
  );
  const tokenBilled = async () =>
    (await org.total('tokenBilledCost', { from: '2026-11-01', to: '2026-11-30' })).tokenBilledCost;
  await org.postFile('/v1/roster', `email,plan\n${emailOf(1)},Max 5x`);
  await expect.poll(tokenBilled).toBe('8.00');
  await admin.open('/statements?month=2026-11');
  await page.getByRole('link', { name: 'Open Billing' }).click();
  await admin.card('Seats in doubt').getByText(emailOf(1)).waitFor();
  await admin.submit(button('$60.00', 'By the token'));
  await page.getByText('Nothing is in doubt').waitFor();
  await expect.poll(tokenBilled).toBe('68.00');

  await admin.submit("Set a vendor's default", { Vendor: 'OpenAI', 'Its use is paid': 'Subscription' });
  await expect.poll(tokenBilled).toBe('60.00');
  await admin.submit(button('nobody signed in', 'Remove'));
  await expect.poll(tokenBilled).toBe('0.00');
});
