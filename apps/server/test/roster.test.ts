import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { emailOf, logs, Program, temporaryFolder, TOKENTAB } from '@tokentab/testing';
import { tokentab } from '@tokentab/testing/command';
import { useService } from '@tokentab/testing/service';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { closeMonth, loadRoster, spent, statement, statementCsv } from './month-end';

const service = useService();
const NOVEMBER = { from: '2026-11-01', to: '2026-11-30' };
const periods = async (org) =>
  (await org.org('roster { member { label } periods { from to team plan } }')).roster.flatMap(
    ({ member, periods }) =>
      periods.map(({ from, to, team, plan }) => `${member.label.slice(0, 6)} ${from} ${to} ${team} ${plan}`),
  );

test('a dry run shows the changes and makes none; a second load changes nothing; others are left alone', async () => {
  const org = await service.org();
  await loadRoster(org, `email,team\n${emailOf(2)},Payments`);
  const csv = `email,team,plan,start\n${emailOf(1)},Platform,Pro,2026-11-05`;
  const changes = [
    { member: emailOf(1), fact: 'TEAM', from: '2026-11-05', to: null, before: null, after: 'Platform' },
    { member: emailOf(1), fact: 'PLAN', from: '2026-11-05', to: null, before: null, after: 'Pro' },
  ];
  expect(await loadRoster(org, csv, '?dryRun=true')).toMatchObject({ dryRun: true, newMembers: 1, changes });
  expect(await periods(org)).toEqual(['dev-02 null null Payments null']);

  expect(await loadRoster(org, csv)).toMatchObject({ dryRun: false, newMembers: 1, changes });
  const { restatements } = await org.org('restatements { id }');
  expect(await loadRoster(org, csv.toUpperCase())).toMatchObject({ newMembers: 0, changes: [] });
  expect(await org.org('restatements { id }')).toEqual({ restatements });
  expect(await periods(org)).toEqual([
    'dev-01 2026-11-05 null Platform PRO',
    'dev-02 null null Payments null',
  ]);

  const logged = await service.sql(
    `SELECT details FROM audit_entries WHERE org_id = ${org.id} AND action = 'loadRoster' ORDER BY id`,
  );
  expect(logged.map(({ details }) => JSON.parse(details).changes)).toEqual([1, 2, 0]);
});

test('a late roster corrects the team and the billing mode of the days that it covers', async () => {
  const org = await service.org({ timeZone: 'Pacific/Auckland' });
  // Noon in UTC is already the next day there.
  await org.send(
    logs([spent(1, '2026-11-08', 1), spent(1, '2026-11-09', 2), spent(1, '2026-11-20', 4)], {
      'team.id': 'Old',
    }),
  );
  await org.settled();
  await loadRoster(org, `email,team,plan,start,end\n${emailOf(1)},New,Max 5x,2026-11-10,2026-11-20`);
  expect(await org.costs('TEAM', NOVEMBER)).toEqual({ Old: '5.00', New: '2.00' });
  expect(await org.costs('BILLING_MODE', NOVEMBER)).toEqual({ UNKNOWN: '5.00', SUBSCRIPTION: '2.00' });
});

test('an override wins over evidence, which wins over the plan', async () => {
  const org = await service.org();
  await org.send(
    logs([
      spent(1, '2026-11-01', 1, { 'anthropic.plan': 'max' }),
      spent(1, '2026-11-02', 2, { 'anthropic.plan': 'max' }),
      spent(1, '2026-11-03', 4),
    ]),
  );
  const edit = (row) => org.mutate('editRoster', { rows: [{ email: emailOf(1), ...row }] }, 'people');
  await edit({ plan: 'API' });
  await edit({ billingOverride: 'TOKEN', from: '2026-11-02', to: '2026-11-02' });
  expect(await org.costs('BILLING_MODE', NOVEMBER)).toEqual({ TOKEN: '6.00', SUBSCRIPTION: '1.00' });
  await edit({ clear: ['BILLING_OVERRIDE'] });
  expect(await org.costs('BILLING_MODE', NOVEMBER)).toEqual({ TOKEN: '4.00', SUBSCRIPTION: '3.00' });
});

test('a move and a leaver change only later days, and replace rewrites the history', async () => {
  const org = await service.org();
  await loadRoster(org, `email,team,plan,start\n${emailOf(1)},A,Pro,2026-01-01`);
  await loadRoster(org, `email,team,start\n${emailOf(1)},B,2026-06-01`);
  await loadRoster(org, `email,end\n${emailOf(1)},2026-09-30`);
  expect(await periods(org)).toEqual([
    'dev-01 2026-01-01 2026-05-31 A PRO',
    'dev-01 2026-06-01 2026-09-30 B PRO',
  ]);
  await loadRoster(org, `email,team,start\n${emailOf(1)},C,2026-03-01`, '?replace=true');
  expect(await periods(org)).toEqual(['dev-01 2026-03-01 null C null']);
});

test('a temporary upgrade costs what its preview said, and the negotiated fee outlives it and a move', async () => {
  const org = await service.org();
  const load = (row, query?) =>
    loadRoster(org, `email,team,plan,monthly_fee,start,end\n${emailOf(1)},${row}`, query);
  const seatFee = async (month) => (await statement(org, month, 'total { seatFee }')).total.seatFee;
  await load('A,Max 5x,90,2026-01-01,');
  await closeMonth(org, '2026-10');

  // $110 more a month, for 10 of October's 31 days, all of November, and 15 of December's 31.
  const upgrade = ',Max 20x,,2026-10-22,2026-12-15';
  expect(await load(upgrade, '?dryRun=true')).toMatchObject({
    warnings: [],
    seatFees: {
      changes: [{ before: { monthlyFee: '90.00' }, after: { monthlyFee: '200.00' }, difference: '198.71' }],
      closedMonths: '35.48',
      months: [
        { month: '2026-11', difference: '110.00' },
        { month: '2026-12', difference: '53.23' },
        { month: '2027-01', difference: '0.00' },
      ],
    },
  });
  await load(upgrade);
  await load('B,Max 5x,,2027-01-01,');
  expect([await seatFee('2026-11'), await seatFee('2026-12'), await seatFee('2027-01')]).toEqual([
    '235.48',
    '143.23',
    '90.00',
  ]);
});

test.each([
  [
    "a leaver's team and end",
    { team: 'A', to: '2026-11-30' },
    'their seat is charged from 2026-12-01 on, at $100.00 a month, under No team.',
  ],
  [
    "a leaver's plan and end",
    { plan: 'MAX_5X', to: '2026-11-30' },
    'charged at $100.00 a month in every month up to 2026-05-31, however far back, in place of nothing.',
  ],
  [
    'an upgrade with no start',
    { plan: 'MAX_20X' },
    'has no start, so their seat is charged at $200.00 a month',
  ],
  ['a plan with no price', { plan: 'ENTERPRISE', from: '2026-12-01' }, 'their seat is missing from the cash'],
  ['only an email', { email: emailOf(2) }, 'dev-02@example.com is not on the roster'],
  [
    "a mistyped leaver's end",
    { email: emailOf(2), to: '2026-11-30' },
    'dev-02@example.com is not on the roster',
  ],
  ["a leaver's end alone", { to: '2026-11-30' }, undefined],
  ['a loan', { team: 'B', from: '2026-12-01', to: '2026-12-10' }, undefined],
])('the preview warns where it should of %s', async (_name, row, warning) => {
  const org = await service.org();
  await loadRoster(org, `email,team,plan,start\n${emailOf(1)},A,Max 5x,2026-06-01`);
  const warnings = await org.warnings(
    'mutation ($row: RosterRowInput!) { editRoster(input: { dryRun: true, rows: [$row] }) { people } }',
    { row: { email: emailOf(1), ...row } },
  );
  expect(warnings).toEqual(warning ? [expect.stringContaining(warning)] : []);
});

test.each([
  ['a late upgrade of a leaver', ',,2026-12-10', 'Max 20x,2026-11-01,', 'had ended on 2026-12-10'],
  ['a leaver who is hired again', ',,2026-10-10', 'Max 20x,2026-11-01,', undefined],
  [
    'a later leaving day',
    ',,2026-11-15',
    ',,2026-12-15',
    'already ends for dev-01@example.com on 2026-11-15',
  ],
  ['the same leaving day', ',,2026-11-15', ',,2026-11-15', undefined],
  [
    "an upgrade's forgotten end",
    'Max 20x,2026-12-01,',
    'Max 20x,2026-12-01,2026-12-15',
    'seat ends on 2026-12-15',
  ],
])('a second load warns where it should of %s', async (_name, first, second, warning) => {
  const org = await service.org();
  const load = (row) => loadRoster(org, `email,plan,start,end\n${emailOf(1)},${row}`);
  await load('Max 5x,2026-06-01,');
  await load(first);
  const { warnings } = await load(second);
  expect(warnings.map(({ message }) => message)).toEqual(warning ? [expect.stringContaining(warning)] : []);
});

test('a merge of two seat holders says that both seats are still charged', async () => {
  const org = await service.org();
  await loadRoster(org, `email,team,plan\n${emailOf(1)},A,Max 5x\n${emailOf(2)},B,Pro`);
  const [id, intoId] = (await org.org('roster { member { id } }')).roster.map(({ member }) => member.id);
  expect(await org.warnings(`mutation { mergeMember(id: ${id}, intoId: ${intoId}) { id } }`)).toEqual([
    expect.stringContaining('dev-02@example.com now has 2 seats, and each is still charged, to the team B.'),
  ]);
});

test('what is ambiguous is refused with its row, and nothing is applied', async () => {
  const org = await service.org();
  const csv = `email,team,start\n${emailOf(1)},A,2026-01-01\n${emailOf(2)},A,03/04/2026`;
  expect(await org.postFile('/v1/roster', csv)).toMatchObject({
    status: 400,
    message: expect.stringMatching(/^Row 3: start "03\/04\/2026" is ambiguous/),
  });
  const clash = `email,plan,start,end\n${emailOf(1)},Pro,2026-01-01,2026-03-01\n${emailOf(1)},Max 5x,2026-03-01,`;
  expect((await org.postFile('/v1/roster', clash)).message).toMatch(
    /^Row 3: its plan clashes with that of row 2/,
  );
  expect((await org.postFile('/v1/roster?dry_run=true', `email\n${emailOf(1)}`)).status).toBe(400);
  expect((await org.postFile('/v1/roster', `email\n${'x'.repeat(5 * 2 ** 20)}`)).status).toBe(413);
  expect(await service.sql(`SELECT FROM members WHERE org_id = ${org.id}`)).toEqual([]);

  await loadRoster(org, csv, '?dateOrder=dmy');
  expect(await periods(org)).toContain('dev-02 2026-04-03 null A null');
});

test.each(['utf8', 'utf16le', 'win1252'])('a file in %s keeps its accents', async (encoding) => {
  const file = iconv.encode(`email;team\r\n${emailOf(1)};Données\r\n`, encoding, { addBOM: true });
  expect((await (await service.org()).postFile('/v1/roster', file)).changes[0].after).toBe('Données');
});

test('a name that looks like a formula stays text in the statement', async () => {
  const org = await service.org();
  await loadRoster(org, 'email,team,cost_center,plan\n+dev@example.com,=1+1,@here,Pro');
  expect(await statementCsv(org, '2026-11')).toMatchObject([
    { member: "'+dev@example.com", team: "'=1+1", cost_center: "'@here", seat_fee: '20.00' },
  ]);
});

test("only an admin loads it, and it is the organisation's own", async () => {
  const [org, other] = [await service.org(), await service.org()];
  const csv = `email,team\n${emailOf(1)},A\n${emailOf(2)},B`;
  await loadRoster(org, csv);
  expect((await (await org.newKey('VIEWER')).postFile('/v1/roster', csv)).status).toBe(403);
  expect(await periods(await org.newKey('MEMBER', { memberEmail: emailOf(2) }))).toEqual([
    'dev-02 null null B null',
  ]);
  expect(await periods(other)).toEqual([]);
  const [{ member }] = (await org.org('roster { member { id } }')).roster;
  expect(
    await other.refusal(
      `mutation { editRoster(input: { rows: [{ memberId: ${member.id}, team: "X" }] }) { people } }`,
    ),
  ).toBe('NOT_FOUND');
});

test('the command prints what would change', async () => {
  const org = await service.org();
  const program = new Program([TOKENTAB, 'roster', '-', '--dry-run', '--encoding', 'windows-1252'], {
    TOKENTAB_URL: service.url,
    TOKENTAB_KEY: org.key,
  });
  program.child.stdin.end(
    iconv.encode(`email,team,start,Notes\n${emailOf(1)},España,2026-11-05,x`, 'win1252'),
  );
  expect(await program.exited).toBe(0);
  expect(program.stdout).toMatch(
    /team +\(none\) -> España, from 2026-11-05\nColumns that were not read: Notes\.\n.*dry run/,
  );
  expect(await periods(org)).toEqual([]);
});

test('the command gives the dollars, and the warnings', async () => {
  const org = await service.org();
  await loadRoster(org, `email,team,plan,start\n${emailOf(1)},A,Max 5x,2026-06-01`);
  const file = join(temporaryFolder(), 'leavers.csv');
  writeFileSync(file, `email,plan,end\n${emailOf(1)},Max 5x,2026-11-30`);
  const { code, stdout, stderr } = await tokentab(['roster', file, '--dry-run'], {
    TOKENTAB_URL: service.url,
    TOKENTAB_KEY: org.key,
  });
  expect(code).toBe(0);
  expect(stdout).toContain(`Seats:
${emailOf(1)}  no seat -> $100.00 a month (No team), from the beginning through 2026-05-31
${emailOf(1)}  $100.00 a month (A) -> no seat, from 2026-12-01
Seat fees change by $0.00 in 2026-11, -$100.00 in 2026-12, -$100.00 in 2027-01.`);
  expect(stderr).toContain('has no start');
});
