// Photographs the demo for the README: npm run screenshots
// With a folder, it photographs every page into it instead: wide and narrow, light and dark.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { addDays, dayFromDate, packagePath } from '@tokentab/platform';
import { serveProcess, temporaryFolder } from '@tokentab/testing';
import { launchChromium, NARROW, PAGES, Visitor, WIDE } from '@tokentab/testing/browser';

const [folder] = process.argv.slice(2);

async function forReadme(visitor: Visitor): Promise<void> {
  const shoot = (name: string): Promise<unknown> =>
    visitor.page.screenshot({ path: packagePath(`docs/screenshots/${name}.png`) });
  // Tall enough for the overview's three answers.
  await visitor.page.setViewportSize({ ...WIDE, height: 1208 });
  await visitor.open('/');
  await shoot('overview');
  await visitor.page.setViewportSize({ ...WIDE, height: 900 });
  await visitor.open('/savings');
  await shoot('savings');
  await visitor.open('/narration');
  await shoot('narration');
  await visitor.open('/statements/invoice');
  await shoot('bills');
  await visitor.page.emulateMedia({ colorScheme: 'dark' });
  await visitor.open('/sessions?order=narration_cost');
  await visitor.openFirstRow();
  await shoot('session');
}

async function everyPage(visitor: Visitor, into: string): Promise<void> {
  const { page } = visitor;
  const shoot = async (name: string): Promise<void> => {
    for (const [size, viewport] of Object.entries({ wide: WIDE, narrow: NARROW })) {
      await page.setViewportSize(viewport);
      for (const colorScheme of ['light', 'dark'] as const) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: join(into, `${name}.${size}.${colorScheme}.png`), fullPage: true });
      }
    }
  };
  for (const path of [...PAGES, '/sign-in']) {
    const name = path.slice(1).replace('/', '-') || 'overview';
    await visitor.open(path);
    await shoot(name);
    if (name === 'savings') {
      await visitor.open(`${path}?changed=${addDays(dayFromDate(new Date()), -10)}`);
      await shoot('before-and-after');
    }
    if (name === 'budgets') {
      await page.getByRole('button', { name: 'New budget' }).click();
      await visitor.settled();
      await shoot('dialog');
    }
    if (name === 'settings-members') {
      await page.getByRole('button', { name: /^Select all/ }).click();
      await shoot('selection');
      await page.getByRole('button', { name: 'Merge into one' }).click();
      await visitor.settled();
      await shoot('merge');
    }
    if (name !== 'members' && name !== 'sessions') continue;
    await visitor.openFirstRow();
    await shoot(name.slice(0, -1));
  }
}

const dataDir = temporaryFolder();
const server = serveProcess({ DATA_DIR: dataDir }, '--demo');
const browser = await launchChromium();
try {
  const visitor = await Visitor.arrive(browser, await server.listening());
  await visitor.signIn(await server.printed(/The demo is ready[^]*?(http\S+)/));
  await (folder ? everyPage(visitor, folder) : forReadme(visitor));
} finally {
  await browser.close();
  await server.stop();
  rmSync(dataDir, { recursive: true });
}
