import { emailOf, logs } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';
import { addAccount, costRow, loadBill, spent, typeTotal } from './month-end';

const service = useService();
const REFRESHED = '2026-12-20T06:00:00Z';
const analytics = (data, rest = {}) =>
  JSON.stringify({ data, has_more: false, data_refreshed_at: REFRESHED, ...rest });
const costReport = (results, rest = {}) =>
  JSON.stringify({ data: [{ starting_at: '2026-11-03T00:00:00Z', results }], ...rest });
const CONSOLE = 'usage_date_utc,model,workspace,api_key,token_type,cost_usd,cost_type\n';
const SPEND = 'Email,Account UUID,Product,Model,Total Gross Spend USD,Total Net Spend USD\n';
const NAME = 'spend-report-1-2026-11-01-to-2026-11-30 (1).csv';
async function compared(org, selection) {
  await org.settled();
  return (await org.org(`invoiceComparisons(month: "2026-11") { ${selection} }`)).invoiceComparisons;
}
const refusal = async (org, file, query = {}) => loadBill(org, file, query).catch(({ message }) => message);

test.concurrent(
  'each bill stands under its own account, and a replacement says what it replaced',
  async () => {
    const org = await service.org();
    await addAccount(org, 'Enterprise');
    const aws = await addAccount(org, 'Bedrock', { vendor: 'amazon' });
    await loadBill(org, costReport([{ amount: '1000' }]));
    await loadBill(org, costReport([{ amount: '2000' }]), { account: 'enterprise' });
    await typeTotal(org, aws, '30');
    await typeTotal(org, undefined, '40');
    expect(
      (await compared(org, 'account { name } source total { billed }'))
        .map((each) => `${each.account.name} ${each.source} ${each.total.billed}`)
        .sort(),
    ).toEqual([
      'Bedrock TOTAL 30.00',
      'Default COST_REPORT 10.00',
      'Default TOTAL 40.00',
      'Enterprise COST_REPORT 20.00',
    ]);

    const again = await loadBill(org, costReport([{ amount: '2000' }]));
    expect(again.warnings.map(({ message }) => message)).toEqual([
      expect.stringContaining('replaced $10.00 from the cost report of "Default"'),
      expect.stringContaining('"Enterprise" has the same amount'),
      expect.stringContaining('No account was named'),
    ]);
    expect(
      await org.warnings(
        'mutation { setInvoiceTotal(input: { month: "2026-11", amount: "41" }) { amount } }',
      ),
    ).toEqual([expect.stringContaining('replaced $40.00')]);
    expect(await refusal(org, costReport([]), { account: 'Enterprize' })).toContain('The accounts are');
    expect(await refusal(org, costReport([]), { account: 'Bedrock' })).toContain('is an account with AWS');
    expect(
      await org.refusal('mutation { createVendorAccount(input: { name: "BEDROCK", vendor: "AWS" }) { id } }'),
    ).toBe('CONFLICT');
  },
);

test.concurrent(
  'chat and production are named with their amounts, or left out, and the rest of a gap is unexplained',
  async () => {
    const org = await service.org({ defaultBillingMode: 'TOKEN' });
    await org.send(logs([spent(1, '2026-11-03', 100)]));
    const gap = async () => {
      const [{ total, causes, unexplained }] = await compared(
        org,
        'total { gap } causes { kind amount explains } unexplained',
      );
      return [total.gap, ...causes.map((cause) => Object.values(cause).join(' ')), unexplained];
    };
    const { account } = await loadBill(
      org,
      analytics([
        costRow(1, '2026-11-03', 103),
        costRow(2, '2026-11-03', 20),
        costRow(2, '2026-11-03', 900, { product: 'chat' }),
      ]),
    );
    expect(await gap()).toEqual([
      '923.00',
      'OTHER_PRODUCTS 900.00 900.00',
      'NO_TELEMETRY 20.00 20.00',
      '3.00',
    ]);
    const update = (input) =>
      org.data(`mutation { updateVendorAccount(id: ${account.id}, input: ${input}) { id } }`);
    await update('{ products: ["Claude Code"] }');
    expect(await gap()).toEqual(['23.00', 'LEFT_OUT 900.00 0.00', 'NO_TELEMETRY 20.00 20.00', '3.00']);

    await org.data('mutation { removeInvoice(month: "2026-11", source: ANALYTICS_COST) }');
    await loadBill(
      org,
      costReport([
        { amount: '10100', workspace_id: 'wrkspc_code' },
        { amount: '500000', workspace_id: null },
      ]),
    );
    expect(await gap()).toEqual(['5001.00', 'OTHER_WORKSPACES 5000.00 5000.00', '1.00']);
    await update('{ workspaces: ["wrkspc_code"] }');
    await typeTotal(org, await addAccount(org, 'Other'), '7');
    // The total is for more days than this report, so it can't be set against it.
    expect(await gap()).toEqual(['1.00', 'LEFT_OUT 5000.00 0.00', 'OTHER_ACCOUNTS 7.00 0.00', '1.00']);
  },
);

test.concurrent('what is not ready or not whole never becomes a figure', async () => {
  const org = await service.org();
  const rows = [costRow(1, '2026-11-03', 5), costRow(1, '2026-11-05', 7)];
  expect(await loadBill(org, analytics(rows))).toMatchObject({
    source: 'ANALYTICS_COST',
    days: 3,
    billed: '12.00',
  });
  expect(await refusal(org, analytics([], { data_refreshed_at: null }))).toContain('not ready');
  expect(await refusal(org, costReport([], { data_refreshed_at: null }))).toContain('not ready');
  expect(await refusal(org, analytics(rows, { has_more: true }))).toContain('The last page is missing');
  expect(await refusal(org, analytics(rows) + analytics([costRow(1, '2026-11-03', 6)]))).toContain(
    'given twice',
  );
  expect(await refusal(org, analytics([costRow(1, '2026-11-03', 6, { rbac_group_id: 'g' })]))).toContain(
    'overlap',
  );
  expect(
    await loadBill(
      org,
      analytics([rows[0], costRow(1, '2026-11-05', 1)], { data_refreshed_at: '2026-11-05T09:00:00Z' }),
    ),
  ).toMatchObject({
    to: '2026-11-04',
    warnings: expect.arrayContaining([
      expect.objectContaining({ message: expect.stringContaining('not ready for 1 day') }),
    ]),
  });
  await loadBill(org, analytics([costRow(1, '2026-11-03', 50)]), { dryRun: 'true' });
  expect(await compared(org, 'total { billed }')).toEqual([{ total: { billed: '12.00' } }]);
});

test.concurrent(
  "Anthropic's CSV downloads are read as they come, and as a spreadsheet saves them",
  async () => {
    const org = await service.org();
    const billed = async (file, query = {}) => (await loadBill(org, file, query)).billed;
    const rows =
      '2026-11-03,Claude Opus 5.5,Default,key,output,1.250,token\n2026-11-14,,Default,key,,-0.25,web_search\n';
    expect(await billed(CONSOLE + rows)).toBe('1.00');
    expect(await compared(org, 'rows(by: MODEL) { model }')).toEqual([
      { rows: [{ model: 'claude-opus-5-5' }, { model: null }] },
    ]);
    expect(
      await billed(
        'Costs\n\nUSAGE_DATE_UTC;Cost USD\n03.11.2026;1.200,50\n14.11.2026;(0,25)\n15.11.2026;1E-2\nTotal;1.200,26\n',
      ),
    ).toBe('1200.26');
    expect(
      await billed(
        `${SPEND}${emailOf(1)},u1,Claude Code,claude-opus-5-5,200,128.0000\n(org service usage),,Chat,,2,2\n`,
        { name: NAME },
      ),
    ).toBe('130.00');
    expect(
      await billed(`user_email,total_net_spend_usd\n${emailOf(1)},3`, {
        from: '2026-11-10',
        to: '2026-11-20',
      }),
    ).toBe('3.00');
    expect((await compared(org, 'source total { billed } missingDays'))[0]).toMatchObject({
      source: 'SPEND_CSV',
      total: { billed: '3.00' },
      missingDays: expect.objectContaining({ length: 19 }),
    });

    const oneRow = (day, query) => loadBill(org, `${CONSOLE}${day},,,,,1,`, { ...query, dryRun: 'true' });
    expect(await oneRow('03/11/2026', { from: '2026-11-01', to: '2026-11-04' })).toMatchObject({ days: 4 });
    expect(await oneRow('2026-12-01', { to: '2026-12-31' })).toMatchObject({ to: '2026-12-24' });
    expect((await oneRow('2006-11-03')).warnings[0].message).toContain('Check its year');

    expect(
      await org.warnings(
        'mutation { createVendorAccount(input: { name: "Team", vendor: "Anthropic", products: ["cloud code"] }) { id } }',
      ),
    ).toEqual([expect.stringContaining('the product "cloud_code"')]);
    for (const [file, cause, query] of [
      [' ', 'The file is empty'],
      [SPEND, 'has no rows', { name: NAME }],
      [`Email,Net Spend\n${emailOf(1)},3`, 'may include chat', { name: NAME, account: 'Team' }],
      [`${SPEND}${emailOf(1)},,Chat,,1,1`, 'not over in UTC', { from: '2026-12-01', to: '2026-12-31' }],
      [`${CONSOLE}2062-11-03,,,,,1,`, 'in the future'],
      [`${CONSOLE}2026-11-03,,,,,1.234E+01,`, 'has an exponent'],
      [`${CONSOLE}2026-11-03,,,,,-2000000,`, 'from -1,000,000 to 1,000,000'],
      [SPEND, "only in its file's name"],
      [SPEND, "can't be split by month", { name: NAME.replace('11-30', '12-01') }],
      [CONSOLE + rows + CONSOLE + rows, 'Row 5 repeats a row'],
      [`${CONSOLE}${rows},,,,,9.99,`, 'is not the sum of the other rows'],
      [`${CONSOLE}03/11/2026,,,,,1,`, 'Row 2: usage_date_utc "03/11/2026" is ambiguous'],
      [`${CONSOLE}2026-11-03,m,,,,€1,`, 'is not an amount of US dollars'],
      ['usage_date_utc,usage_input_tokens_no_cache\n2026-11-03,5', 'Send the one from its Cost page'],
      [
        JSON.stringify({ data: [{ actor: { email: emailOf(1) }, amount: '5' }] }),
        'Send analytics/cost instead',
      ],
      [costReport([{ uncached_input_tokens: 5 }]), 'no money in it'],
      [JSON.stringify({ type: 'error', error: { message: 'invalid x-api-key' } }), 'invalid x-api-key'],
    ])
      expect(await refusal(org, file, query)).toContain(cause);
  },
);

test.concurrent(
  "a bill that is loaded again brings back neither someone who was erased nor a few people's amount",
  async () => {
    const org = await service.org();
    const file = analytics([costRow(1, '2026-11-03', 5), costRow(2, '2026-11-03', 7)]);
    await loadBill(org, file);
    const members = async () => (await org.org('members { id label }')).members;
    await org.data(
      `mutation { eraseMember(id: ${(await members()).find(({ label }) => label === emailOf(1)).id}) { id } }`,
    );
    const before = await members();
    expect(await loadBill(org, file)).toMatchObject({ billed: '12.00', warnings: [] });
    expect(await members()).toEqual(before);

    await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 5 });
    const { warnings } = await loadBill(org, analytics([costRow(2, '2026-11-03', 1)]), { dryRun: 'true' });
    expect(warnings).toEqual([{ code: 'REPLACED', message: expect.not.stringContaining('$') }]);
  },
);
