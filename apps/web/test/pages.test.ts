import { fillDemo } from '@tokentab/server';
import { NARROW, PAGES, WIDE } from '@tokentab/testing/browser';
import { useOwnService } from '@tokentab/testing/service';
import { beforeAll, expect, test } from 'vitest';
import { useBrowser } from './visiting';

const service = useOwnService();
const visit = useBrowser();
const SLOW = { timeout: 600_000 };

let firstLink;
beforeAll(async () => void (firstLink = await fillDemo(service.server)), 180_000);

/** What a page shows that no visitor should see. */
async function faultsOn(visitor) {
  const errors = await visitor.page.getByRole('alert').allInnerTexts();
  const refusals = await visitor.page.locator('.notice', { hasText: 'Not open to you' }).allInnerTexts();
  const text = await visitor.page.locator('main').innerText();
  return [...errors, ...refusals, ...(text.match(/\bNaN\b|undefined|\[object|Invalid Date/g) ?? [])];
}

test('every page of the demo is accessible, light and dark, and fits a phone', SLOW, async () => {
  const admin = await (await visit(service.url)).signIn(firstLink);
  const { page } = admin;
  const faults = [];
  const check = async () => {
    const found = [...(await faultsOn(admin)), ...(await admin.accessibilityFaults())];
    await page.setViewportSize(NARROW);
    await page.emulateMedia({ colorScheme: 'dark' });
    found.push(
      ...(await admin.accessibilityFaults()),
      ...((await admin.overflows()) ? ['It scrolls sideways.'] : []),
    );
    await page.setViewportSize(WIDE);
    await page.emulateMedia({ colorScheme: 'light' });
    faults.push(...found.map((fault) => `${page.url()}: ${fault}`));
  };
  for (const path of new Set([...PAGES, '/settings/billing'])) {
    await admin.open(path);
    await check();
    if (path !== '/members' && path !== '/sessions') continue;
    await admin.openFirstRow();
    await check();
  }
  await admin.open('/budgets');
  await page.getByRole('button', { name: 'New budget' }).click();
  await admin.settled();
  await check();
  expect(faults).toEqual([]);
});

test('the demo has a workload, tags, an offered link, an outside address and an import', async () => {
  const admin = await (await visit(service.url)).signIn(await fillDemo(service.server));
  const names = async (card) => (await admin.rows(card)).map(([name]) => name.split('\n')[0]);
  await admin.goTo('Usage');
  expect(await names('Tags')).toContain('apollo');
  await admin.open('/settings/members?kind=workload');
  expect(await names('Members')).toEqual(['CI']);
  expect(await names('Offered links')).toEqual(['dev-04@example.com']);
  expect(await admin.rows('Outside addresses')).toEqual([
    ['dev-22@users.noreply.example.net\nLikely dev-22@example.com', 'Merge'],
  ]);
  await admin.open('/data-health');
  // The session's own total is $5.35, and its 20 requests cost $0.24 each.
  expect(await admin.figure('Hidden in imports')).toBe('$0.55');
  await admin.card('Unattributed spend').getByText('No person', { exact: true }).waitFor();
}, 180_000);

test("the demo books four accounts' bills, has charges, and doubts a seat", async () => {
  const admin = await (await visit(service.url)).signIn(await fillDemo(service.server));
  await admin.open('/statements/invoice');
  const booked = admin.page
    .getByRole('region')
    .filter({ has: admin.page.getByText('booked', { exact: true }) });
  expect((await booked.getByRole('heading').allInnerTexts()).sort()).toEqual([
    'Bedrock: total for tokens',
    'Claude Console: cost report',
    "Claude Team: claude.ai's spend report",
    'Claude Team: total for seats',
    'OpenAI Platform: total for tokens',
  ]);
  await admin.goTo('Statements');
  await admin.page.getByRole('button', { name: 'The month before' }).click();
  await admin.page.getByText('Credit for an outage').waitFor();
  // $160 for Cursor, less the credit of $75.
  await expect.poll(() => admin.figure('Other charges')).toBe('$85.00');
  await admin.open('/settings/billing');
  expect(await admin.rows('Seats in doubt')).toEqual([
    [expect.stringContaining('dev-06@example.com'), expect.any(String), expect.any(String)],
  ]);
}, 180_000);

test('the demo has outcomes with a gap, people who came and went, and one alert for a new call', async () => {
  const admin = await (await visit(service.url)).signIn(await fillDemo(service.server));
  expect(await admin.card('What we got').innerText()).toMatch(/It leaves out \$\d/);
  for (const [who, email] of Object.entries({ new: 'dev-12', lapsed: 'dev-20', never_used: 'dev-13' })) {
    await admin.open(`/adoption?who=${who}`);
    expect(await admin.card('Who').innerText(), who).toContain(`${email}@example.com`);
  }
  await admin.open('/savings');
  expect(await admin.page.locator('main').innerText()).toMatch(
    /(?=[^]*fast mode off)(?=[^]*for long prompts)/,
  );
  await admin.open('/savings/overhead');
  expect((await admin.rows('Unclassified sources')).map((row) => row.slice(0, 2))).toEqual([
    ['2.1.371', 'workspace_digest'],
  ]);
  await admin.open('/budgets/alerts');
  await expect.poll(() => admin.page.getByText('came with claude-code 2.1.371').count()).toBe(1);
}, 180_000);

test(
  'each role gets the sections that it may read, and none of them fails in either privacy mode',
  SLOW,
  async () => {
    const admin = await (await visit(service.url)).signIn(await fillDemo(service.server));
    await admin.open('/settings/keys');
    const visitors = { Admin: admin };
    for (const [Role, more] of Object.entries({
      Viewer: {},
      'Team lead': { Team: 'Platform' },
      Member: { "The member's email": 'dev-01@example.com' },
    })) {
      const dialog = await admin.submit('New key', { Name: Role, Role, ...more });
      const key = await dialog.locator('code').innerText();
      await dialog.getByRole('button', { name: 'Done' }).click();
      visitors[Role] = await (await visit(service.url)).signIn(key);
    }
    const walk = async () => {
      const seen = {};
      for (const [role, visitor] of Object.entries(visitors)) {
        await visitor.open('/');
        const sections = await visitor.page
          .getByRole('navigation', { name: 'Sections' })
          .getByRole('link')
          .allInnerTexts();
        const { page } = visitor;
        const follow = async (links) => {
          const names = [];
          for (const [name, href] of await links.evaluateAll((all) => all.map((a) => [a.text, a.href]))) {
            await visitor.open(href);
            expect(await faultsOn(visitor), `${role} at ${name}`).toEqual([]);
            names.push(name);
          }
          return names.length > 0 ? ` (${names.join(', ')})` : '';
        };
        const found = [];
        for (const section of sections) {
          await visitor.goTo(section);
          expect(await faultsOn(visitor), `${role} at ${section}`).toEqual([]);
          found.push(
            section +
              (await follow(page.getByRole('navigation', { name: /^(Savings|Usage)$/ }).getByRole('link'))),
          );
        }
        for (const menu of await page.getByRole('button', { name: 'Manage' }).all()) {
          await menu.click();
          found.push(`Manage${await follow(page.locator('.manage a'))}`);
        }
        seen[role] = found.join(' ').replace('Overview Outcomes Savings (Savings, Overhead, Narration)', '…');
      }
      return seen;
    };
    expect(await walk()).toEqual({
      Admin:
        '… Usage (Breakdown, Members, Sessions, Adoption, You) Budgets Statements Manage (Data health, Connect clients, Settings)',
      Viewer: '… Usage (Breakdown, Members, Sessions, Adoption) Budgets Statements Manage (Data health)',
      'Team lead': '… Usage (Breakdown, Members, Sessions, Adoption) Budgets Statements',
      Member: '… Usage (Breakdown, Sessions, You) Budgets',
    });

    await admin.open('/settings/privacy');
    await admin.fill(admin.page.locator('main'), { Mode: 'Aggregate-only: each member alone' });
    await admin.page.getByRole('button', { name: 'Save' }).click();
    await admin.page.getByText('Saved', { exact: true }).waitFor();
    expect(await walk()).toMatchObject({
      Viewer: '… Usage (Breakdown, Adoption) Budgets Statements Manage (Data health)',
      Member: '… Usage (Breakdown, Sessions, You) Budgets',
    });
    for (const path of PAGES.filter((path) => !path.startsWith('/settings'))) {
      await visitors.Viewer.open(path);
      expect(await visitors.Viewer.page.locator('main').innerText(), path).not.toContain('@example.com');
    }
  },
);

test('the explorer has docs and completion, and runs a query as whoever is signed in', async () => {
  const org = await service.org({ name: 'Explored' });
  const { page } = await (await visit(service.url)).signIn(org.key);
  await page.goto('/explorer');
  await page.getByRole('button', { name: 'Run operation' }).first().click();
  await page.getByText('"tokenBilledCost"').first().waitFor();

  await page.getByRole('button', { name: /Documentation Explorer/ }).click();
  await page.locator('.graphiql-doc-explorer').getByRole('button', { name: /Query/ }).first().click();
  await page.getByText('Whoever is asking.').first().waitFor();

  await page.locator('.monaco-editor').first().click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.type('{ org { timeZ');
  await page.keyboard.press('Control+Space');
  await page.locator('.suggest-widget').getByText('timeZone').first().waitFor();
});
