import { once } from 'node:events';
import { createServer } from 'node:http';
import { useOwnService } from '@tokentab/testing/service';
import { expect, onTestFinished, test } from 'vitest';
import { useBrowser } from './visiting';

const service = useOwnService();
const visit = useBrowser();

const KEY = 'stand-in-key';
const ROW = {
  starting_at: '2026-12-10T00:00:00Z',
  ending_at: '2026-12-11T00:00:00Z',
  group: { product: 'claude_code', model: 'claude-opus-5-5' },
  cost: { currency: 'USD', amount: '41280.000000' },
};

test(
  'an account shows why its pull failed, and with the right key its bill arrives',
  { timeout: 120_000 },
  async () => {
    const anthropic = createServer(({ url, headers }, response) => {
      const asked = new URL(url, 'http://127.0.0.1').searchParams;
      const data =
        asked.get('starting_at') <= ROW.starting_at && ROW.starting_at < asked.get('ending_at') ? [ROW] : [];
      response.writeHead(headers['x-api-key'] === KEY ? 200 : 401, { 'content-type': 'application/json' });
      response.end(
        JSON.stringify({
          data,
          has_more: false,
          next_page: null,
          data_refreshed_at: service.now.toISOString(),
        }),
      );
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void anthropic.close());
    await once(anthropic, 'listening');
    await service.restart({ ANTHROPIC_API_URL: `http://127.0.0.1:${anthropic.address().port}` });

    const admin = await (await visit(service.url)).signIn((await service.org()).key);
    const { page } = admin;
    await admin.open('/statements/invoice?month=2026-12');
    await admin.submit('Add an account', { Name: 'Console', Vendor: 'Anthropic', 'API key': 'mistyped' });
    await page.getByText('The last pull failed').waitFor();
    const change = admin.card('Accounts').getByRole('button', { name: 'Change', exact: true });
    await admin.submit(change, { 'New API key': KEY });
    await page.getByText('Last pulled').waitFor();
    await expect.poll(() => admin.figure('Billed')).toBe('$412.80');
    await admin.submit(change, { 'Forget the key, and pull no more': true });
    await page.getByRole('button', { name: 'Pull now' }).waitFor({ state: 'detached' });
  },
);
