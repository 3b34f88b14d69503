import { dev, logs, spending } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { useDashboard } from './visiting';

const { adminAt, service, visit } = useDashboard();

const costs = async (visitor, card) => (await visitor.rows(card)).map(([name, cost]) => [name, cost]);
const chips = (visitor) => visitor.page.getByRole('group', { name: 'Filters' });

test('a tag goes by its attribute in lists, filters and budgets, and is gone once removed', async () => {
  const { org, admin, page, button } = await adminAt('/settings');
  await admin.submit('Add a tag', { Attribute: 'project' });
  await button('project', 'Remove').waitFor();
  await org.send(
    logs([spending(3)], { project: 'apollo' }),
    logs([spending(4, dev(2))], { project: 'borealis' }),
  );
  await org.settled();

  await admin.open('/?change=tag_1');
  expect(await admin.rows('What changed')).toEqual([
    ['borealis', '+$4.00', '$0.00'],
    ['apollo', '+$3.00', '$0.00'],
  ]);
  await page.getByRole('link', { name: 'All lists' }).click();
  await admin.card('Tags').getByRole('button', { name: 'apollo' }).click();
  await admin.goTo('Overview');
  expect(await admin.figure('Token-billed cost')).toBe('$3.00');
  expect(await chips(admin).innerText()).toMatch(/project\s+apollo/);
  const filtered = page.url();

  await admin.open('/budgets');
  await page.getByRole('button', { name: 'New budget' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'Narrow further' }).click();
  await admin.fill(dialog, {
    Name: 'Apollo',
    'Limit, in dollars': '10',
    'Only these values of project': 'apollo',
  });
  expect(await dialog.innerText()).not.toMatch(/tag \d|Narrow further/);
  await dialog.getByRole('button', { name: 'Save' }).click();
  expect(await admin.figure('Remaining')).toBe('$7.00');
  expect(await admin.card('Apollo').innerText()).toContain('project: apollo');
  await admin.submit('Delete');

  await admin.open('/settings/members');
  await button('dev-01', 'Erase').click();
  await expect.poll(() => dialog.innerText()).toMatch(/Tag values that are erased\s+1\n/);

  await admin.open('/settings');
  await admin.submit(button('project', 'Remove'));
  await admin.open(filtered);
  expect(await admin.figure('Token-billed cost')).toBe('$7.00');
  expect(await page.locator('main').innerText()).not.toMatch(/project|tag/i);
});

test("spend is listed by provider, effort and key, and a key's filter has its name for every role", async () => {
  const { org, admin } = await adminAt('/', spending(3, { effort: 'low' }));
  const gateway = await org.newKey('INGEST', { name: 'Gateway' });
  await gateway.export(logs([spending(4, { effort: 'high', 'anthropic.provider': 'bedrock' })]));
  await org.settled();
  await admin.open('/?tools=effort&groups=key');
  expect(await costs(admin, 'Models and clients')).toEqual([
    ['high', '$4.00'],
    ['low', '$3.00'],
  ]);
  await admin.card('Teams and keys').getByRole('button', { name: 'Gateway' }).click();
  await chips(admin).getByText('Gateway').waitFor();

  const viewer = await (await visit(service.url)).signIn((await org.newKey('VIEWER')).key);
  await viewer.open(`/?tools=provider&ingest-key=${gateway.id}`);
  await chips(viewer).getByText('Gateway').waitFor();
  expect(await costs(viewer, 'Models and clients')).toEqual([['bedrock', '$4.00']]);
});

test('the settings for Windows have no naming helper', async () => {
  const { admin, page } = await adminAt('/connect');
  const text = (name) => page.getByRole('group', { name, exact: true }).innerText();
  expect(await text('Settings')).toContain('otelHeadersHelper');
  await page.getByRole('button', { name: 'Windows' }).click();
  await admin.settled();
  await expect.poll(() => text('Settings')).not.toContain('otelHeadersHelper');
  expect(await text('Import')).toContain(`tokentab import --url ${service.url} --key YOUR_INGEST_KEY`);
});
