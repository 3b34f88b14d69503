import { emailOf, logs } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';
import {
  addAccount,
  bookAsBilled,
  closeMonth,
  costRow,
  focusRows,
  loadBill,
  loadRoster,
  page,
  spent,
  statement,
  statementCsv,
  typeTotal,
  usageRow,
} from './month-end';

const service = useService();
const NOVEMBER = { from: '2026-11-01', to: '2026-11-30' };
const cash = async (org, month = '2026-11') =>
  Object.fromEntries(
    (await statementCsv(org, month)).map((row) => [row.member.split('@')[0], row.cash_total]),
  );
const caveats = async (org) =>
  (await statement(org, '2026-11', 'caveats { summary }')).caveats.map(({ summary }) => summary);
const entries = async (org, month) =>
  (await statement(org, month, 'entries { description amount causes }')).entries.map((entry) =>
    Object.values(entry).join(' ').trim(),
  );

async function bookingTokens(records, settings = {}) {
  const org = await service.org({ defaultBillingMode: 'TOKEN', ...settings });
  await org.send(logs(records));
  await bookAsBilled(org, 'Anthropic');
  return org;
}

test.concurrent(
  'a day has one source, never an estimate, and one with no bill keeps what was measured',
  async () => {
    const org = await bookingTokens([
      spent(1, '2026-11-03', 10),
      spent(1, '2026-11-04', 20),
      spent(1, '2026-11-20', 40),
    ]);
    await loadBill(org, page([usageRow(1, '2026-11-03', 99_900)]));
    expect(await cash(org)).toEqual({ 'dev-01': '70.00' });
    await loadBill(org, 'usage_date_utc,cost_usd\n2026-11-03,11\n2026-11-04,22');
    await loadBill(org, page([costRow(1, '2026-11-04', 23)]));
    expect(await cash(org)).toEqual({ 'dev-01': '74.00' });
    expect(await caveats(org)).toEqual([
      'No bill from Anthropic covers 2026-11-01 to 2026-11-02, 2026-11-05 to 2026-11-30, so the measured cost is booked for those days.',
    ]);
    await typeTotal(org, undefined, '75');
    expect([await cash(org), await caveats(org)]).toEqual([{ 'dev-01': '75.00' }, []]);
    await org.mutate('setBooking', { vendor: 'Anthropic', part: 'TOKENS', billed: false }, 'billed');
    expect(await cash(org)).toEqual({ 'dev-01': '70.00' });
  },
);

test.concurrent(
  "people get what the bills name them for, and keep their measured cost where their account's bill ends",
  async () => {
    const org = await bookingTokens([
      spent(1, '2026-11-03', 10),
      spent(1, '2026-11-25', 40),
      spent(2, '2026-11-25', 30),
      spent(3, '2026-11-25', 60),
    ]);
    await addAccount(org, 'Enterprise');
    await loadBill(org, page([costRow(1, '2026-11-03', 9), costRow(4, '2026-11-03', 0.005)]), {
      account: 'Enterprise',
      from: '2026-11-01',
      to: '2026-11-20',
    });
    await typeTotal(org, await addAccount(org, 'Console'), '100');
    // 9 + 40; then 100 by the use that is unexplained, which is 1, 30 and 60.
    expect(await cash(org)).toEqual({
      'dev-01': '50.10',
      'dev-02': '32.97',
      'dev-03': '65.93',
      'dev-04': '0.01',
    });
    expect(await caveats(org)).toEqual([
      expect.stringContaining('The account "Enterprise" has no bill for 2026-11-21 to 2026-11-30'),
    ]);
  },
);

test.concurrent(
  'after closing, a price nets to zero where the bill was booked, and each adjustment has its cause',
  async () => {
    const org = await bookingTokens([
      spent(1, '2026-11-03', 100),
      spent(1, '2026-11-03', 50, { 'anthropic.provider': 'vertex' }),
    ]);
    await typeTotal(org, undefined, '95');
    const { id } = await org.mutate('addCharge', {
      name: 'Credit',
      vendor: 'Google',
      amount: '-5',
      month: '2026-11',
    });
    await closeMonth(org, '2026-11');
    const frozen = await entries(org, '2026-11');
    expect(frozen).toEqual([
      'Tokens, as measured 100.00',
      'Tokens: billed, less measured -5.00',
      'Tokens, as measured 50.00',
      'Credit -5.00',
    ]);

    await org.mutate('setDiscount', { percent: 10 });
    await org.data(`mutation { removeCharge(id: ${id}) { id } }`);
    const adjustments = [
      'Tokens, as measured -10.00 PRICE',
      'Tokens: billed, less measured 10.00 PRICE',
      'Tokens, as measured -5.00 PRICE',
      'Credit 5.00 CHARGE',
    ];
    expect(await entries(org, '2026-12')).toEqual(adjustments);
    expect(await entries(org, '2026-11')).toEqual(frozen);
    expect(
      await org.warnings('mutation { setBooking(input: { vendor: "Google", part: TOKENS }) { billed } }'),
    ).toEqual([expect.stringContaining('This holds from 2026-12')]);
  },
);

test.concurrent(
  'cash is the same on the overview and in the statement, and what is in no cost centre is a caveat',
  async () => {
    const org = await service.org({ defaultBillingMode: 'TOKEN', timeZone: 'Asia/Tokyo' });
    await loadRoster(org, `email,team,cost_center,plan,monthly_fee\n${emailOf(1)},Web,CC-1,Max 5x,30`);
    await org.send(logs([spent(1, '2026-11-03', 500), spent(2, '2026-11-03', 40)]));
    const memberId = await org.memberId(emailOf(1), NOVEMBER);
    const charge = {
      name: '=Copilot',
      vendor: 'Microsoft',
      amount: '30',
      month: '2026-10',
      monthly: true,
      lastMonth: '2026-11',
      memberId,
    };
    await org.mutate('addCharge', charge);
    const shown = async (filter, reader = org) =>
      (await reader.spend('cash { cash seatFee otherCharges isSpread }', { ...NOVEMBER, ...filter })).cash;
    expect(await shown({})).toEqual({
      cash: '100.00',
      seatFee: '30.00',
      otherCharges: '30.00',
      isSpread: false,
    });
    expect(await shown({ to: '2026-11-10' })).toEqual({
      cash: '60.00',
      seatFee: '10.00',
      otherCharges: '10.00',
      isSpread: true,
    });
    expect(await shown({}, await org.newKey('MEMBER', { memberEmail: emailOf(2) }))).toMatchObject({
      cash: '40.00',
    });
    expect([
      (await shown({ memberIds: [memberId] })).cash,
      await shown({ models: ['claude-opus-5-5'] }),
    ]).toEqual(['60.00', null]);

    await closeMonth(org, '2026-11');
    expect([await cash(org), await caveats(org)]).toEqual([
      { 'dev-01': '60.00', 'dev-02': '40.00' },
      ['40% of the cash is in no cost centre.'],
    ]);
    expect((await focusRows(org, '2026-11')).at(-1)).toMatchObject({
      BilledCost: '30.00',
      BillingCurrency: 'USD',
      ChargeCategory: 'Purchase',
      ChargeClass: '',
      ChargeDescription: "'=Copilot",
      ChargeFrequency: 'Recurring',
      ChargePeriodStart: '2026-10-31T15:00:00Z',
      ChargePeriodEnd: '2026-11-30T15:00:00Z',
      ProviderName: 'Microsoft',
      x_Team: 'Web',
    });
    for (const wrong of [
      { amount: '0.001' },
      { lastMonth: '2026-09' },
      { month: '11/2026' },
      { monthly: false },
    ])
      await expect(org.mutate('addCharge', { ...charge, ...wrong })).rejects.toThrow(
        /cents|before the first|not a month|Only a monthly/,
      );
  },
);

test.concurrent("in aggregate-only mode the books still add up, and no figure is one person's", async () => {
  const people = [1, 2, 3, 4, 5, 6];
  const org = await bookingTokens([
    ...people.map((number) => spent(number, '2026-11-03', 10)),
    spent(1, '2026-11-03', 7, { 'anthropic.provider': 'bedrock' }),
  ]);
  await loadRoster(
    org,
    `email,team\n${people.map((number) => `${emailOf(number)},${number <= 3 ? 'Web' : 'Data'}`).join('\n')}`,
  );
  await loadBill(
    org,
    page(people.map((number) => costRow(number, '2026-11-03', number === 1 ? 13 : 10))),
    NOVEMBER,
  );
  await typeTotal(org, await addAccount(org, 'Bedrock', { vendor: 'AWS' }), '7');
  await org.mutate('addCharge', { name: 'Support', vendor: 'Anthropic', amount: '20', month: '2026-11' });
  await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 3 });

  const rows = async (by) =>
    (await statementCsv(org, '2026-11', `?by=${by}`)).map((row) => [
      row[by],
      row.cash_total,
      row.token_bill_difference,
    ]);
  expect(await rows('team')).toEqual([
    ['', '20.00', '0.00'],
    ['Data', '30.00', '0.00'],
    ['Web', '40.00', ''],
  ]);
  expect(await rows('vendor')).toEqual([['(other)', '90.00', '']]);
  expect((await focusRows(org, '2026-11')).map((row) => [row.x_Team, row.x_Member, row.BilledCost])).toEqual([
    ['', '', '20.00'],
    ['Data', '', '30.00'],
    ['Web', '', '40.00'],
  ]);
  expect(
    await org.refusal('{ org { statement(month: "2026-11") { rows(by: [TEAM, VENDOR]) { other } } } }'),
  ).toBe('FORBIDDEN');
  const { invoiceComparisons } = await org.org(
    'invoiceComparisons(month: "2026-11") { account { vendor } total { billed measuredOrNull } unexplained }',
  );
  expect(invoiceComparisons.find(({ account }) => account.vendor === 'AWS')).toMatchObject({
    total: { billed: '7.00', measuredOrNull: null },
    unexplained: null,
  });
});
