import { costMetric, emailOf, logs, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';
import { loadRoster, page, spent, usageRow } from './month-end';

const service = useService();
const load = (org, ...pages) => org.postFile('/v1/invoices', pages.join('\n'));
const bucket = (day, ...results) => ({ starting_at: `2026-11-${day}T00:00:00Z`, results });
const charge = (amount, model = 'claude-opus-5-5-20260901') => ({
  amount,
  currency: 'USD',
  model,
  cost_type: model ? 'tokens' : 'web_search',
});
async function compared(org, selection) {
  await org.settled();
  return (await org.org(`invoiceComparisons(month: "2026-11") { ${selection} }`)).invoiceComparisons;
}
const causes = async (org) =>
  Object.fromEntries(
    (await compared(org, 'causes { kind amount }'))[0].causes.map(({ kind, amount }) => [kind, amount]),
  );

test('a cost report stands beside the measured cost by UTC day and model, with the causes of the gap', async () => {
  const org = await service.org({ timeZone: 'America/Los_Angeles', defaultBillingMode: 'TOKEN' });
  await loadRoster(org, `email,plan\n${emailOf(9)},API`);
  await org.send(
    logs([
      // Still October in Los Angeles.
      spending(400, {}, '2026-11-01T03:00:00Z'),
      spent(2, '2026-11-02', 7),
      spent(3, '2026-11-02', 2, { model: 'claude-opus-9' }),
      spent(4, '2026-11-02', 50, { 'anthropic.provider': 'bedrock' }),
      spent(5, '2026-11-02', 60, { 'anthropic.plan': 'max' }),
      spent(6, '2026-11-20', 5),
    ]),
    costMetric([
      {
        dollars: 10,
        start: '2026-11-02T11:00:00Z',
        at: '2026-11-02T12:00:00Z',
        attributes: { 'session.id': 'session-2', 'user.email': emailOf(2) },
      },
    ]),
  );
  const first = page([bucket('01', charge('41280.000000'), charge('100', null))], true);
  const second = page([bucket('02', charge('1000'), charge('300', 'claude-opus-9'))]);
  expect(await load(org, first, second, first)).toMatchObject({
    source: 'COST_REPORT',
    days: 2,
    billed: '426.80',
  });

  const [report] = await compared(
    org,
    'total { billed measured gap } missingDays measuredOnMissingDays rows { utcDay model amounts { gap } }',
  );
  expect(report).toMatchObject({
    total: { billed: '426.80', measured: '409.00', gap: '17.80' },
    measuredOnMissingDays: '5.00',
  });
  expect(report.missingDays).toHaveLength(28);
  expect(report.rows.map(({ utcDay, model, amounts }) => `${utcDay} ${model} ${amounts.gap}`)).toEqual([
    '2026-11-01 claude-opus-5-5 12.80',
    '2026-11-01 null 1.00',
    '2026-11-02 claude-opus-5-5 3.00',
    '2026-11-02 claude-opus-9 1.00',
  ]);
  expect(await causes(org)).toEqual({
    MISSING_EVENTS: '3.00',
    UNPRICED_MODELS: '2.00',
    OTHER_CHARGES: '1.00',
    NO_TELEMETRY: null,
  });

  await load(org, page([bucket('01', charge('40000'))]));
  expect(await compared(org, 'total { gap }')).toEqual([{ total: { gap: '4.00' } }]);
  await service.sql(`UPDATE orgs SET sealed_before = '2026-12-01' WHERE id = ${org.id}`);
  await service.sql(`DELETE FROM requests WHERE org_id = ${org.id}`);
  expect(await compared(org, 'byLocalDay total { measured }')).toEqual([
    { byLocalDay: true, total: { measured: '9.00' } },
  ]);
});

test('a usage report is compared by person, unless the organisation is aggregate-only', async () => {
  const org = await service.org({ defaultBillingMode: 'TOKEN' });
  await org.send(logs([spent(1, '2026-11-02', 10), spent(2, '2026-11-02', 20), spent(4, '2026-11-02', 1)]));
  const rows = [
    usageRow(1, '2026-11-02', 600),
    usageRow(1, '2026-11-02', 500),
    usageRow(2, '2026-11-02', 2000),
    usageRow(3, '2026-11-02', 4000),
  ];
  await load(org, page(rows, true), page([usageRow(4, '2026-11-02', 900, 'subscription')], true), page([]));
  const [report] = await compared(org, 'rows(by: [MEMBER]) { member { label } amounts { gap } }');
  expect(Object.fromEntries(report.rows.map(({ member, amounts }) => [member.label, amounts.gap]))).toEqual({
    [emailOf(1)]: '1.00',
    [emailOf(2)]: '0.00',
    [emailOf(3)]: '40.00',
    [emailOf(4)]: '-1.00',
  });
  expect(await causes(org)).toEqual({ NO_TELEMETRY: '40.00' });
  expect(await compared(await service.org(), 'source')).toEqual([]);

  await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 2 });
  expect(await compared(org, 'groupings total { gap } causes { amount memberIds summary }')).toEqual([
    {
      groupings: ['DAY', 'MODEL'],
      total: { gap: '40.00' },
      causes: [
        { amount: null, memberIds: [], summary: 'No telemetry came from 1 member billed by the token.' },
      ],
    },
  ]);
  expect(
    await org.refusal('{ org { invoiceComparisons(month: "2026-11") { rows(by: [MEMBER]) { other } } } }'),
  ).toBe('FORBIDDEN');
  await load(org, page([usageRow(1, '2026-11-03', 100)]));
  expect((await compared(org, 'rows { utcDay other }'))[0].rows).toEqual([{ utcDay: null, other: true }]);
});

test('a merge holds for a sealed month too', async () => {
  const org = await service.org({ defaultBillingMode: 'TOKEN' });
  await org.send(logs([spent(1, '2026-11-02', 10), spent(2, '2026-11-30', 5)]));
  const november = { from: '2026-11-01', to: '2026-11-30' };
  const [into, merged] = [await org.memberId(emailOf(1), november), await org.memberId(emailOf(2), november)];
  await service.sql(`UPDATE orgs SET sealed_before = '2026-12-01' WHERE id = ${org.id}`);
  await org.data(`mutation { mergeMember(id: ${merged}, intoId: ${into}) { id } }`);
  await load(org, page([usageRow(1, '2026-11-02', 1000), usageRow(1, '2026-11-30', 500)]));
  expect(await compared(org, 'rows(by: [MEMBER]) { member { id } amounts { gap } }')).toEqual([
    { rows: [{ member: { id: into }, amounts: { gap: '0.00' } }] },
  ]);
  const { seatAdvice } = await org.org(
    'seatAdvice(from: "2026-11-02", to: "2026-12-01") { members { member { id } monthlyTokenCost } }',
  );
  // $15 in 30 days, for a month of 365/12.
  expect(seatAdvice.members).toEqual([{ member: { id: into }, monthlyTokenCost: '15.21' }]);
});

test('a typed total can include the seats, and can be removed', async () => {
  const org = await service.org();
  await loadRoster(org, `email,plan\n${emailOf(1)},API\n${emailOf(2)},Team Premium`);
  await org.send(logs([spent(1, '2026-11-02', 10)]));
  await org.mutate('setInvoiceTotal', { month: '2026-11', amount: '140', includesSeats: true }, 'amount');
  expect(await compared(org, 'source total { measured gap }')).toEqual([
    { source: 'TOTAL', total: { measured: '135.00', gap: '5.00' } },
  ]);
  await org.data('mutation { removeInvoice(month: "2026-11", source: TOTAL) }');
  expect(await compared(org, 'source')).toEqual([]);
});

test('a report that is cut, foreign or in two minds is refused with the cause', async () => {
  const org = await service.org();
  for (const [body, cause] of [
    ['day,cost', 'not JSON'],
    ['{"error": {"type": "authentication_error"}}', 'No page has a "data" list'],
    [page([bucket('01', { ...charge('1'), currency: 'EUR' })]), 'data[0].results[0].currency: only USD'],
    [page([bucket('01', charge('1'))]) + page([bucket('01', charge('2'))]), '2026-11-01 is given twice'],
    [page([usageRow(1, '2026-11-02', 1)], true), 'The last page of 2026-11-02 is missing'],
    [
      page([usageRow(1, '2026-11-02', 500)]) + page([usageRow(1, '2026-11-02', 600)]),
      '2026-11-02 is given twice',
    ],
    [page([bucket('01', ...Array(10).fill(charge('99999999999')))]), 'a billion dollars'],
  ]) {
    expect(await load(org, body)).toMatchObject({ status: 400, message: expect.stringContaining(cause) });
  }
  expect(await org.postFile('/v1/invoices?dry=true', page([bucket('01', charge('1'))]))).toMatchObject({
    status: 400,
  });
  expect(await compared(org, 'source')).toEqual([]);
});
