import { useService } from '@tokentab/testing/service';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually } from './alerting';
import { addAccount, bookAsBilled, closeMonth, costRow, statement } from './month-end';
import { StandInAnthropic } from './stand-in-anthropic';

const service = useService();
const anthropic = new StandInAnthropic();
let org, id, usualUrl;

beforeAll(async () => {
  await anthropic.start();
  usualUrl = service.server.config.ANTHROPIC_API_URL;
  service.server.config.ANTHROPIC_API_URL = anthropic.url;
  org = await service.org();
});
afterAll(async () => {
  await org.data(`mutation { deleteVendorAccount(id: ${id}) { id } }`);
  service.server.config.ANTHROPIC_API_URL = usualUrl;
  anthropic.stop();
});

const pull = async () =>
  (await org.org('vendorAccounts { pull { lastSuccessAt error nextAt } }')).vendorAccounts[0].pull;
const succeeds = () =>
  eventually(async () =>
    expect(await pull()).toMatchObject({ lastSuccessAt: service.now.toISOString(), error: null }),
  );
const fails = (text) => eventually(async () => expect((await pull()).error).toContain(text));
const billed = async (month) =>
  (await org.org(`invoiceComparisons(month: "${month}") { total { billed } missingDays }`))
    .invoiceComparisons[0];
const pullNow = () => org.data(`mutation { pullVendorAccount(id: ${id}) { id } }`);
function later(minutes) {
  service.now = new Date(service.now.getTime() + minutes * 60_000);
  return service.sweep('bills');
}
const onDay = (day, dollars) => dollars.map((amount, index) => costRow(index + 1, day, amount));

test('a wrong key shows as an error, and a right one pulls whole months and is never shown', async () => {
  anthropic.rows = [
    ...onDay('2026-11-03', [1, 2, 3, 4, 5]),
    costRow(7, '2026-11-03', 900, { product: 'chat' }),
    ...onDay('2026-12-24', [8]),
  ];
  id = await addAccount(org, 'Enterprise', { apiKey: 'sk-ant-wrong' });
  await fails('Anthropic answered 401: "No, …". Give an Admin key');
  await org.data(
    `mutation { updateVendorAccount(id: ${id}, input: { apiKey: " ${anthropic.key} " }) { id } }`,
  );
  await succeeds();
  expect(await billed('2026-11')).toEqual({ total: { billed: '15.00' }, missingDays: [] });
  expect(await billed('2026-12')).toMatchObject({
    total: { billed: '8.00' },
    missingDays: { 0: '2026-12-25' },
  });
  const seen = await org.org('members { label } auditLog { details summary }');
  const stored = await service.sql('SELECT * FROM vendor_accounts WHERE id = $1', [id]);
  expect(JSON.stringify([seen, stored, service.logged])).not.toMatch(/sk-ant|dev-07/);
});

test('a pull that breaks off stores nothing, and the schedule follows a revision after an expired cursor', async () => {
  anthropic.rows.push(...onDay('2026-12-03', [10, 20, 30]));
  anthropic.fault = (query) => (query.has('page') ? { status: 500 } : undefined);
  await pullNow();
  await fails('answered 500');
  expect((await billed('2026-12')).total.billed).toBe('8.00');

  anthropic.fault = () => ({ status: 200, body: '<html>Sign in</html>' });
  await pullNow();
  await fails('The answer is not JSON');

  let expiries = 1;
  anthropic.fault = (query) => (query.has('page') && expiries-- > 0 ? { status: 410 } : undefined);
  await later(31);
  await succeeds();
  expect((await billed('2026-12')).total.billed).toBe('68.00');
});

test('a rate limit is waited out, and figures that are not ready replace nothing', async () => {
  anthropic.fault = () => ({ status: 429, headers: { 'retry-after': '120' } });
  await pullNow();
  await fails('answered 429');
  const waiting = await pull();
  expect(Date.parse(waiting.nextAt) - service.now.getTime()).toBe(120_000);
  await pullNow();
  expect(await pull()).toEqual(waiting);

  anthropic.fault = () => undefined;
  anthropic.refreshedAt = null;
  await later(2);
  await fails('no figures ready');
  expect((await billed('2026-12')).total.billed).toBe('68.00');
});

test('a revision of a closed month is an adjustment', async () => {
  await bookAsBilled(org, 'Anthropic');
  await closeMonth(org, '2026-11');
  anthropic.refreshedAt = '2026-12-25T06:00:00Z';
  anthropic.rows[0].cost.amount = '350';
  // As if the last pull had been early in December, when November could still be revised.
  await service.sql("UPDATE vendor_accounts SET pulled_at = '2026-12-06' WHERE id = $1", [id]);
  await later(31);
  await succeeds();
  expect(await statement(org, '2026-12', 'adjustment { cash } adjustmentCauses')).toEqual({
    adjustment: { cash: '2.50' },
    adjustmentCauses: ['BILL'],
  });
});
