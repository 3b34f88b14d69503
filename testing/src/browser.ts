import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { type Browser, chromium, type Locator, type Page } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const PATIENCE_MS = 30_000;
/** A page may go on to another before it has finished loading. */
const MAY_REDIRECT = { waitUntil: 'commit' } as const;

export const WIDE = { width: 1280, height: 800 };
export const NARROW = { width: 375, height: 740 };

/** Every page that has a fixed address. */
// prettier-ignore
export const PAGES = [
  '/', '/outcomes', '/savings', '/savings/overhead', '/narration', '/breakdown', '/members', '/sessions', '/adoption',
  '/budgets', '/budgets/alerts', '/budgets/rules',
  '/statements', '/statements/invoice', '/statements/seats', '/data-health', '/connect',
  '/settings', '/settings/members', '/settings/roster', '/settings/prices', '/settings/keys', '/settings/access',
  '/settings/slack', '/settings/privacy', '/settings/audit',
];

export function launchChromium(): Promise<Browser> {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const executablePath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(
    existsSync,
  );
  if (!executablePath) throw new Error(`This needs one of ${NAMES.join(', ')} on PATH.`);
  return chromium.launch({ executablePath });
}

/** One person at the dashboard, with cookies of their own. */
export class Visitor {
  /** Script errors, breaches of the content policy, alert boxes, and requests to any other site, which are not sent. */
  readonly mishaps: string[] = [];

  private constructor(readonly page: Page) {}

  static async arrive(browser: Browser, url: string): Promise<Visitor> {
    const context = await browser.newContext({
      viewport: WIDE,
      reducedMotion: 'reduce',
      baseURL: url,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const visitor = new Visitor(await context.newPage());
    const { page, mishaps } = visitor;
    await context.route(
      ({ protocol, hostname }) => protocol.startsWith('http') && hostname !== new URL(url).hostname,
      (route) => {
        mishaps.push(`Outside request: ${route.request().url()}`);
        return route.abort();
      },
    );
    page.on('pageerror', (error) => mishaps.push(`Script error: ${error.message}`));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) mishaps.push(message.text());
    });
    page.on('dialog', (dialog) => {
      mishaps.push(`Alert box: ${dialog.message()}`);
      void dialog.dismiss();
    });
    return visitor;
  }

  /** By a one-time link, or by pasting a key. */
  async signIn(linkOrKey: string): Promise<this> {
    const { page } = this;
    if (URL.canParse(linkOrKey)) await page.goto(linkOrKey, MAY_REDIRECT);
    else {
      await page.goto('/sign-in');
      await page.getByLabel('Key or sign-in link').fill(linkOrKey);
      await page.getByRole('button', { name: 'Sign in' }).click();
    }
    await page.getByRole('navigation', { name: 'Sections' }).waitFor();
    await this.settled();
    return this;
  }

  async open(path: string): Promise<void> {
    const go = (): Promise<unknown> => this.page.goto(path, MAY_REDIRECT);
    await go().catch((error: Error) => {
      // A page whose sign-in has ended leaves by itself at its next refresh, which may be just now.
      if (!/ERR_ABORTED|interrupted by another navigation/.test(error.message)) throw error;
      return go();
    });
    await this.settled();
  }

  /** Follows a link of the navigation. */
  async goTo(section: string): Promise<void> {
    const sections = this.page.getByRole('navigation', { name: 'Sections' });
    const link = sections.getByRole('link', { name: section, exact: true });
    await link.click();
    await link.and(this.page.locator('[aria-current]')).waitFor();
    await this.settled();
  }

  /** Waits until the page has a title and nothing on it is loading. */
  async settled(): Promise<void> {
    await this.page.locator('body:has(h1:visible):not(:has([aria-busy="true"]))').waitFor();
  }

  /** Presses a button, fills the dialog that it opens by the fields' labels, and sends it. */
  async submit(button: string | Locator, fields: Record<string, string | true> = {}): Promise<Locator> {
    await (
      typeof button === 'string' ? this.page.getByRole('button', { name: button, exact: true }) : button
    ).click();
    const dialog = this.page.getByRole('dialog');
    await this.fill(dialog, fields);
    await this.settled();
    await dialog.locator('[type=submit]').click();
    await this.page.locator('body:not(:has(dialog [type=submit][aria-disabled=true]))').waitFor();
    return dialog;
  }

  /** Types, chooses by name, or ticks. */
  async fill(within: Locator, fields: Record<string, string | true>): Promise<void> {
    for (const [label, value] of Object.entries(fields)) {
      const field = within.getByLabel(label, { exact: true });
      if (value === true) await field.check();
      else if (await field.evaluate((element) => element.matches('select')))
        await field.selectOption({ label: value });
      else await field.fill(value);
    }
  }

  /** The refusal that stands beside a field. */
  faultAt(label: string): Promise<string> {
    const field = this.page.locator('.field', { has: this.page.getByLabel(label, { exact: true }) });
    return field.getByRole('alert').innerText();
  }

  /** Gives the page's drop zone a file. */
  async drop(name: string, text: string): Promise<void> {
    await this.page
      .locator('input[type=file]')
      .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  }

  /** Follows the first link in a table, to a member's or a session's page. */
  async openFirstRow(): Promise<void> {
    const title = await this.page.locator('h1').innerText();
    await this.page.locator('tbody a').first().click();
    await this.page
      .locator('h1')
      .filter({ hasNotText: new RegExp(`^${title}$`) })
      .waitFor();
    await this.settled();
  }

  card(title: string): Locator {
    return this.page.getByRole('region', { name: title, exact: true });
  }

  figure(name: string): Promise<string> {
    return this.page.locator(`[data-figure="${name}"] .figure-value`).innerText();
  }

  /** The text of each cell in the tables of a card, without the headings. */
  async rows(title: string): Promise<string[][]> {
    await this.card(title).waitFor();
    return this.card(title)
      .locator('tbody tr')
      .evaluateAll((rows) =>
        rows.map((row) => [...row.children].map((cell) => (cell as HTMLElement).innerText.trim())),
      );
  }

  /** What axe holds to be serious or critical on the page as it stands. */
  async accessibilityFaults(): Promise<string[]> {
    const { violations } = await new AxeBuilder({ page: this.page })
      // The pages have no frames, and this spares a second tab for each check.
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
  }

  /** Whether the page is wider than the window, so that it scrolls sideways. */
  overflows(): Promise<boolean> {
    return this.page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  }

  leave(): Promise<void> {
    return this.page.context().close();
  }
}
