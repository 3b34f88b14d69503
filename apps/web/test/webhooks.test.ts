import { expect, test } from 'vitest';
import { useDashboard } from './visiting';

const { adminAt, service } = useDashboard();

test('a signed webhook shows each secret once, and is renamed', async () => {
  const { admin, page, button } = await adminAt('/settings/slack');
  const secretShown = async (): Promise<string | undefined> => {
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('button', { name: 'Done' }).waitFor();
    const secret = /whsec_\S{44}/.exec(await dialog.innerText())?.[0];
    await dialog.getByRole('button', { name: 'Done' }).click();
    return secret;
  };
  await admin.submit('New signed webhook', { Name: 'Pager', Address: `${service.url}/unused` });
  const first = await secretShown();
  await admin.submit(button('Pager', 'Rotate'));
  const second = await secretShown();
  expect([first, second]).toEqual([expect.any(String), expect.any(String)]);
  expect(second).not.toBe(first);

  await admin.submit(button('Pager', 'Edit'), { Name: 'On call' });
  await page.getByRole('row').filter({ hasText: 'On call' }).getByText('A signed webhook').waitFor();
  expect(await page.content()).not.toContain('whsec_');
});
