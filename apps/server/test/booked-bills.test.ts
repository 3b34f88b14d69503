import { dev, emailOf, logs, spending } from '@tokentab/testing';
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

test.concurrent("a bill covers UTC days, also across a month's edge", async () => {
  // Los Angeles is still in the day before at 02:00 UTC.
  const early = (number, day, dollars) => spending(dollars, dev(number), `${day}T02:00:00Z`);
  const org = await bookingTokens(
    [
      early(1, '2026-11-01', 20),
      early(2, '2026-11-10', 100),
      spent(2, '2026-11-10', 50),
      early(3, '2026-12-01', 7),
    ],
    { timeZone: 'America/Los_Angeles' },
  );
  await closeMonth(org, '2026-10');
  const costs = 'usage_date_utc,cost_usd\n2026-11-10,150';
  await loadBill(org, costs);
  expect(await cash(org)).toEqual({ 'dev-02': '150.00', 'dev-03': '7.00' });

  // dev-01's 20 was booked in October, and comes back as an adjustment. dev-03's 7 is left to December's bill.
  await loadBill(org, `${costs}\n2026-11-01,37`, NOVEMBER);
  expect(await cash(org)).toEqual({ 'dev-01': '2.00', 'dev-02': '165.00', 'dev-03': '0.00' });
  expect(await statement(org, '2026-11', 'adjustment { cash } adjustmentCauses')).toEqual({
    adjustment: { cash: '-20.00' },
    adjustmentCauses: ['BILL'],
  });
  expect(await cash(org, '2026-12')).toEqual({ 'dev-03': '7.00' });
  await loadBill(org, page([costRow(3, '2026-12-01', 8)]));
  expect(await cash(org, '2026-12')).toEqual({ 'dev-03': '8.00' });
});

test.concurrent("east of UTC, a month's first hours are in the bill of the month before", async () => {
  const org = await bookingTokens(
    [spending(100, dev(1), '2026-10-31T20:00:00Z'), spent(2, '2026-10-20', 50), spent(2, '2026-11-03', 9)],
    { timeZone: 'Asia/Tokyo' },
  );
  await typeTotal(org, undefined, '165', { month: '2026-10' });
  expect([await cash(org, '2026-10'), await cash(org)]).toEqual([
    { 'dev-01': '110.00', 'dev-02': '55.00' },
    { 'dev-01': '0.00', 'dev-02': '9.00' },
  ]);

  const early = 'mutation { setInvoiceTotal(input: { month: "2026-12", amount: "1" }) { amount } }';
  expect(await org.warnings(early)).toEqual([expect.stringContaining('2026-12 is not over')]);
  expect(await statement(org, '2026-12', 'caveats { kind }')).toEqual({
    caveats: [{ kind: 'TOTAL_NOT_FINAL' }],
  });
});

test.concurrent("a day keeps its measured cost until every account's bill has it", async () => {
  const org = await bookingTokens([
    spent(1, '2026-11-03', 200),
    spent(1, '2026-11-25', 100),
    spent(2, '2026-11-25', 100),
  ]);
  await addAccount(org, 'Enterprise');
  const id = await addAccount(org, 'Console', { workspaces: ['Coding'] });
  const rows = [costRow(1, '2026-11-03', 220), costRow(1, '2026-11-25', 110)];
  await loadBill(org, page(rows), { account: 'Enterprise', ...NOVEMBER });
  const kept = { 'dev-01': '330.00', 'dev-02': '100.00' };
  expect([await cash(org), await caveats(org)]).toEqual([
    kept,
    [expect.stringContaining('"Console" has no bill for 2026-11-01 to 2026-11-30')],
  ]);

  // The report has the workspace's id, and the account its name.
  const byId = page([costRow(null, '2026-11-25', 90, { workspace_id: 'wrkspc_1' })]);
  expect((await loadBill(org, byId, { account: 'Console', ...NOVEMBER })).warnings).toContainEqual(
    expect.objectContaining({ code: 'UNKNOWN_NAME', message: expect.stringContaining('"wrkspc_1"') }),
  );
  expect([await cash(org), (await caveats(org))[1]]).toEqual([
    kept,
    expect.stringContaining('is not booked'),
  ]);
  await org.data(`mutation { updateVendorAccount(id: ${id}, input: { workspaces: ["wrkspc_1"] }) { id } }`);
  expect([await cash(org), await caveats(org)]).toEqual([{ 'dev-01': '330.00', 'dev-02': '90.00' }, []]);

  // An account that begins after the closing changes nothing, and a move is the roster's doing whatever else came.
  await loadRoster(org, `email,team\n${emailOf(4)},Web`);
  const withOverage = (dollars) => page([...rows, costRow(4, '2026-11-03', dollars)]);
  await loadBill(org, withOverage(5), { account: 'Enterprise', ...NOVEMBER });
  await closeMonth(org, '2026-11');
  await addAccount(org, 'New');
  await loadRoster(org, `email,team\n${emailOf(4)},Data`);
  await loadBill(org, withOverage(6), { account: 'Enterprise', ...NOVEMBER });
  expect(await entries(org, '2026-12')).toEqual(['Tokens: billed, less measured 1.00 BILL,ROSTER']);
  expect(await org.warnings(`mutation { deleteVendorAccount(id: ${id}) { id } }`)).toEqual([
    expect.stringContaining('2026-11'),
  ]);
});

test.concurrent(
  "a total below its seats' fees lowers those, and a few people's adjustment hides no seats",
  async () => {
    const org = await bookingTokens([spent(6, '2026-11-03', 10)]);
    const seats = [1, 2, 3, 4, 5].map((number) => `${emailOf(number)},Pro,20`);
    await loadRoster(org, `email,plan,monthly_fee\n${seats.join('\n')}`);
    expect(
      await org.warnings(
        'mutation { setInvoiceTotal(input: { month: "2026-11", amount: "80", includesSeats: true }) { amount } }',
      ),
    ).toEqual([expect.stringContaining("below the roster's fees")]);
    expect(await entries(org, '2026-11')).toEqual([
      "Seats, at the roster's fees 100.00",
      'Tokens, as measured 10.00',
      "Seats: billed, less the roster's fees -20.00",
      'Tokens: billed, less measured -10.00',
    ]);

    await closeMonth(org, '2026-11');
    await org.send(logs([spent(6, '2026-11-04', 3, { 'anthropic.provider': 'vertex' })]));
    await org.mutate('setDiscount', { percent: 10, vendor: 'AWS' });
    expect(await entries(org, '2026-12')).toContain('Tokens, as measured 3.00 LATE_TELEMETRY');
    await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 5 });
    expect(await statementCsv(org, '2026-12')).toMatchObject([
      { cash_total: '103.00', seat_fee: '', token_billed: '', of_which_adjustment: '' },
    ]);
  },
);
