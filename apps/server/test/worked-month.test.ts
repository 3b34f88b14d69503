import { readFileSync } from 'node:fs';
import { packagePath } from '@tokentab/platform';
import { logs } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';
import {
  addAccount,
  bookAsBilled,
  closeMonth,
  codexRequests,
  focusRows,
  loadBill,
  loadRoster,
  spent,
  statement,
  statementText,
  typeTotal,
} from './month-end';

const service = useService();
const page = readFileSync(packagePath('docs/worked-month.md'), 'utf8');
const [roster, spendReport, costFile, november, byTeam, byVendor] = [
  ...page.matchAll(/```csv\n([^`]*)```/g),
].map(([, csv]) => csv);
const use = [...page.matchAll(/^\| (?:dev-0(\d)|ci) +\| (2026-\S+) +\| +\$([\d.]+) +\|(.*)\|$/gm)].map(
  ([, number, day, dollars, note]) => ({
    when: note.includes('after closing') ? 'late' : number ? 'live' : 'ci',
    records: note.includes('Codex')
      ? codexRequests(number, day, dollars / 0.32, { auth_mode: note.includes('API') ? 'ApiKey' : 'Chatgpt' })
      : [
          spent(
            number ?? 9,
            day,
            Number(dollars),
            note.includes('Bedrock') ? { 'anthropic.provider': 'bedrock' } : {},
          ),
        ],
  }),
);
const sent = (when) => logs(use.filter((row) => row.when === when).flatMap(({ records }) => records));
const adjustments = [...page.matchAll(/^\| (\S+) +\| (\w+) +\| +(-?[\d.]+) \| `(\w+)` +\|$/gm)].map((row) =>
  row.slice(1),
);

function centsBy(rows, column) {
  const sums = {};
  for (const row of rows) sums[row[column]] = (sums[row[column]] ?? 0) + Math.round(row.BilledCost * 100);
  return sums;
}

test('the worked month in the docs adds up to its bills, to the cent', async () => {
  const org = await service.org();
  const ci = await org.newKey('INGEST', { workload: 'ci', defaultBillingMode: 'TOKEN' });
  await ci.export(sent('ci'));
  await org.send(sent('live'));
  await loadRoster(org, roster);
  await org.mutate(
    'editRoster',
    {
      rows: [
        {
          memberId: await org.memberId('ci', { from: '2026-11-01' }),
          team: 'Platform',
          costCenter: 'CC-100',
        },
      ],
    },
    'people',
  );
  await org.mutate('setDiscount', { percent: 10, vendor: 'AWS' });

  await typeTotal(org, await addAccount(org, 'Team', { products: [] }), '220', { seatsOnly: true });
  await loadBill(org, spendReport, { account: 'Team', name: 'spend-report-1-2026-11-01-to-2026-11-30.csv' });
  await addAccount(org, 'Console', { workspaces: ['Coding'] });
  await loadBill(org, costFile, { account: 'Console', from: '2026-11-01', to: '2026-11-30' });
  const bedrock = await addAccount(org, 'Bedrock', { vendor: 'AWS' });
  await typeTotal(org, bedrock, '185');
  await typeTotal(org, await addAccount(org, 'ChatGPT', { vendor: 'OpenAI' }), '63', { includesSeats: true });
  const { teams, costCenters } = await org.org('teams { id } costCenters { id }');
  const payments = { teamId: teams[0].id, costCenterId: costCenters[1].id };
  await org.mutate('addCharge', {
    name: 'Cursor seats',
    vendor: 'Cursor',
    amount: '80',
    month: '2026-11',
    monthly: true,
    ...payments,
  });
  for (const vendor of ['Anthropic', 'AWS', 'OpenAI'])
    for (const part of ['TOKENS', 'SEATS']) await bookAsBilled(org, vendor, part);

  expect(await statementText(org, '2026-11')).toBe(november);
  expect(await statementText(org, '2026-11', '?by=team')).toBe(byTeam);
  expect(await statementText(org, '2026-11', '?by=vendor')).toBe(byVendor);
  expect(
    await statement(
      org,
      '2026-11',
      'total { cash } caveats { kind } rows(by: COST_CENTER) { total { cash } }',
    ),
  ).toEqual({
    total: { cash: '918.10' },
    caveats: [],
    rows: [{ total: { cash: '513.69' } }, { total: { cash: '404.41' } }],
  });
  expect(await org.spend('cash { cash isSpread }', { from: '2026-11-01', to: '2026-11-30' })).toEqual({
    cash: { cash: '918.10', isSpread: false },
  });
  const focus = await focusRows(org, '2026-11');
  expect(centsBy(focus, 'x_Team')).toEqual({ Payments: 40441, Platform: 51369 });
  expect(centsBy(focus, 'ProviderName')).toEqual({
    Anthropic: 59010,
    AWS: 18500,
    Cursor: 8000,
    OpenAI: 6300,
  });

  await closeMonth(org, '2026-11');
  await org.upload(JSON.stringify(sent('late')));
  await typeTotal(org, bedrock, '190');
  expect(await statementText(org, '2026-11')).toBe(november);
  expect(await focusRows(org, '2026-11')).toEqual(focus);
  const december = await statement(
    org,
    '2026-12',
    'adjustments { member { label } team { name } total { cash } adjustmentCauses }',
  );
  expect(
    december.adjustments.map((row) => [
      row.member.label.split('@')[0],
      row.team.name,
      row.total.cash,
      row.adjustmentCauses.join(),
    ]),
  ).toEqual(adjustments);
  expect(centsBy(await focusRows(org, '2026-12'), 'ChargeClass').Correction).toBe(500);
});
