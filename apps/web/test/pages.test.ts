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
        seen[role] = sections.join(' ');
        for (const section of sections) {
          await visitor.goTo(section);
          expect(await faultsOn(visitor), `${role} at ${section}`).toEqual([]);
        }
      }
      return seen;
    };
    expect(await walk()).toEqual({
      Admin: 'Overview Narration Members Sessions Budgets Statements Data health Settings You',
      Viewer: 'Overview Narration Members Sessions Budgets Statements Data health',
      'Team lead': 'Overview Narration Members Sessions Budgets Statements',
      Member: 'Overview Narration Sessions Budgets You',
    });

    await admin.open('/settings/privacy');
    await admin.fill(admin.page.locator('main'), { Mode: 'Aggregate-only: each member alone' });
    await admin.page.getByRole('button', { name: 'Save' }).click();
    await admin.page.getByText('Saved', { exact: true }).waitFor();
    expect(await walk()).toMatchObject({
      Viewer: 'Overview Narration Budgets Statements Data health',
      Member: 'Overview Narration Sessions Budgets You',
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
