import { request, spending } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { useDashboard } from './visiting';

const { adminAt } = useDashboard();
const ABSURD = { input_tokens: 999_999_999, output_tokens: 999_999_999, cost_usd: 0.01 };

test('a held request is dropped and admitted, and is then voided and put back', async () => {
  const { org, admin, page, button } = await adminAt('/data-health', spending(1), request(ABSURD));
  const costs = (cost) => expect.poll(() => org.total('cost')).toEqual({ cost });
  const dialog = page.getByRole('dialog');

  await button('under a tenth', 'Drop').click();
  await page.getByText('None is waiting.').waitFor();
  await page.getByRole('button', { name: 'Dropped' }).click();
  await button('under a tenth', 'Admit').click();
  await dialog.getByRole('button', { name: 'Admit' }).click();
  await costs('24000.999976');

  await page.getByRole('button', { name: 'Void requests' }).click();
  await admin.fill(dialog, { Reason: 'A load test' });
  await dialog.getByRole('button', { name: 'Preview' }).click();
  await dialog.getByText('This voids 2 requests of $24,001').waitFor();
  await dialog.getByRole('button', { name: 'Void', exact: true }).click();
  await costs('0.00');
  await button('A load test', 'Undo').click();
  await costs('24000.999976');
});
