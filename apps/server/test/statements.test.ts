import { emailOf, logs, request } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { closeMonth, loadRoster, spent, statement, statementCsv } from './month-end';

const service = useService();
const cash = async (org, month) => (await statement(org, month, 'total { cash }')).total.cash;
const byTeam = async (org, month, query = '?by=team') =>
  Object.fromEntries((await statementCsv(org, month, query)).map((row) => [row.team, row.cash_total]));

test('statements add up at every level, and with their adjustments to all that is known', async () => {
  const FIGURES = ['cash', 'seatFee', 'tokenBilled', 'subscriptionValue', 'unknownBilling'];
  const total = `total { ${FIGURES.join(' ')} }`;
  const levels = ['MEMBER', 'TEAM', 'COST_CENTER', 'TEAM, COST_CENTER', 'MEMBER, TEAM, COST_CENTER'];
  const cents = (usd) => Math.round(Number(usd) * 100);
  const sum = (rows, figure) => rows.reduce((all, row) => all + cents(row.total[figure]), 0);
  const member = fc.integer({ min: 1, max: 6 });
  const day = fc.integer({ min: 10, max: 30 }).map((number) => `2026-10-${number}`);
  const uses = fc.array(fc.tuple(member, day, fc.integer({ min: 1, max: 900_000 })), {
    minLength: 15,
    maxLength: 30,
  });
  const rows = fc.uniqueArray(
    fc.record({
      email: member.map(emailOf),
      from: day,
      team: fc.constantFrom('A', 'B', 'C', undefined),
      costCenter: fc.constantFrom('1', '2', undefined),
      plan: fc.constantFrom('PRO', 'TEAM_PREMIUM', 'API'),
      monthlyFee: fc.constantFrom(undefined, '33.33', '99.995'),
    }),
    { minLength: 4, maxLength: 9, selector: ({ email, from }) => email + from },
  );

  await fc.assert(
    fc.asyncProperty(fc.tuple(uses, rows), fc.tuple(uses, rows), async (early, late) => {
      const [org, neverClosed] = [await service.org(), await service.org()];
      const tell = async ([used, roster]) => {
        const message = logs(
          used.map(([number, on, tokens]) =>
            request({ 'user.email': emailOf(number), input_tokens: tokens }, on),
          ),
        );
        await Promise.all(
          [org, neverClosed].flatMap((each) => [
            each.send(message),
            each.mutate('editRoster', { rows: roster }, 'people'),
          ]),
        );
      };
      const checked = async (client, month) => {
        const found = await statement(
          client,
          month,
          `${total} ${levels.map((by, index) => `level${index}: rows(by: [${by}]) { ${total} }`).join(' ')}`,
        );
        for (const figure of FIGURES) {
          expect(levels.map((_, index) => sum(found[`level${index}`], figure))).toEqual(
            levels.map(() => cents(found.total[figure])),
          );
        }
        expect(cents(found.total.cash)).toBe(cents(found.total.seatFee) + cents(found.total.tokenBilled));
        const csv = await statementCsv(client, month);
        expect(csv.reduce((all, row) => all + cents(row.cash_total), 0)).toBe(cents(found.total.cash));
        return found;
      };

      await tell(early);
      const closed = await checked(org, '2026-10');
      await closeMonth(org, '2026-10');
      await tell(late);
      expect(await checked(org, '2026-10')).toEqual(closed);
      const november = await checked(org, '2026-11');
      const unclosed = [
        await statement(neverClosed, '2026-10', total),
        await statement(neverClosed, '2026-11', total),
      ];
      for (const figure of FIGURES) expect(sum([closed, november], figure)).toBe(sum(unclosed, figure));
      // Opus 5.5 takes a cent for 2,500 input tokens, and each of the three figures is rounded once.
      const exact = [...early[0], ...late[0]].reduce((all, [, , tokens]) => all + tokens, 0) / 2500;
      expect(
        Math.abs(FIGURES.slice(2).reduce((all, figure) => all + sum(unclosed, figure), 0) - exact),
      ).toBeLessThanOrEqual(1.5);
    }),
    { seed: 6, numRuns: 4, endOnFailure: true },
  );
});

describe('closing', () => {
  test('needs an admin, and a month that is over', async () => {
    const org = await service.org();
    const close = (month) => `mutation { closeMonth(month: "${month}") { month } }`;
    expect(await org.refusal(close('2026-12'))).toBe('CONFLICT');
    expect(await org.refusal(close('2026-13'))).toBe('BAD_USER_INPUT');
    expect(await (await org.newKey('VIEWER')).refusal(close('2026-11'))).toBe('FORBIDDEN');
  });

  test('an adjustment is booked once, in the next open month', async () => {
    const org = await service.org({ defaultBillingMode: 'TOKEN' });
    await loadRoster(org, `email,team\n${emailOf(1)},A`);
    await org.send(logs([spent(1, '2026-09-10', 100)]));
    await closeMonth(org, '2026-09');
    await org.mutate('setDiscount', { percent: 20 });
    expect(await byTeam(org, '2026-10')).toEqual({ A: '-20.00' });
    await closeMonth(org, '2026-10');
    await closeMonth(org, '2026-10');
    expect(await byTeam(org, '2026-11')).toEqual({});

    await loadRoster(org, `email,team,start\n${emailOf(1)},B,2026-09-01`);
    expect(await byTeam(org, '2026-11')).toEqual({ A: '-80.00', B: '80.00' });
    expect([await cash(org, '2026-09'), await cash(org, '2026-10'), await cash(org, '2026-12')]).toEqual([
      '100.00',
      '-20.00',
      '0.00',
    ]);
  });

  test('a merge moves no money, also on sealed days, and an erased name leaves the closed statement', async () => {
    const org = await service.org({ defaultBillingMode: 'TOKEN' });
    await org.send(logs([spent(1, '2026-06-10', 1), spent(2, '2026-06-10', 2)]));
    await closeMonth(org, '2026-06');
    const [one, two] = (await statement(org, '2026-06', 'rows { member { id } }')).rows.map(
      ({ member }) => member.id,
    );
    await service.sql(`UPDATE orgs SET sealed_before = '2026-07-01' WHERE id = ${org.id}`);
    await org.data(`mutation { mergeMember(id: ${one}, intoId: ${two}) { id } }`);
    expect(await statementCsv(org, '2026-07')).toEqual([]);

    await org.data(`mutation { eraseMember(id: ${two}) { id } }`);
    expect(JSON.stringify(await statementCsv(org, '2026-06'))).not.toContain('example.com');
    expect(await cash(org, '2026-06')).toBe('3.00');
  });
});

test('a statement says what its cash lacks', async () => {
  const org = await service.org();
  await loadRoster(org, `email,plan\n${emailOf(1)},Enterprise`);
  await org.send(
    logs([
      spent(1, '2026-11-02', 1, { model: 'claude-opus-9' }),
      spent(2, '2026-11-02', 2),
      spent(3, '2026-11-02', 4, { 'anthropic.plan': 'max' }),
    ]),
  );
  const { total, caveats } = await statement(
    org,
    '2026-11',
    'total { cash unknownBilling subscriptionValue } caveats { kind }',
  );
  expect(total).toEqual({ cash: '1.00', unknownBilling: '2.00', subscriptionValue: '4.00' });
  expect(caveats.map(({ kind }) => kind)).toEqual([
    'SEAT_WITHOUT_FEE',
    'SEAT_NOT_IN_ROSTER',
    'UNKNOWN_BILLING',
    'UNPRICED_REQUESTS',
  ]);
});

describe('who sees it', () => {
  async function threeTeams() {
    const org = await service.org();
    const teams = ['Big', 'Big', 'Cheap', 'Cheap', 'Cheap', 'Solo'];
    await loadRoster(
      org,
      `email,team,plan\n${teams.map((team, index) => `${emailOf(index + 1)},${team},API`).join('\n')}`,
    );
    await org.send(
      logs([100, 200, 1, 2, 4, 8].map((dollars, index) => spent(index + 1, '2026-11-02', dollars))),
    );
    const { rows } = await statement(org, '2026-11', 'rows(by: [TEAM]) { team { id name } }');
    const leadOf = (name) =>
      org.newKey('TEAM_LEAD', { teamId: rows.find(({ team }) => team.name === name).team.id });
    return { org, leadOf };
  }
  const ask = (selection) => `{ org { statement(month: "2026-11") { ${selection} } } }`;

  test("a team lead gets the team's part, and a member none", async () => {
    const { org, leadOf } = await threeTeams();
    expect(
      (await (await leadOf('Big')).data(ask('total { cash } rows { member { label } }'))).org.statement,
    ).toEqual({
      total: { cash: '300.00' },
      rows: [{ member: { label: emailOf(1) } }, { member: { label: emailOf(2) } }],
    });
    const member = await org.newKey('MEMBER', { memberEmail: emailOf(1) });
    expect(await member.refusal(ask('month'))).toBe('FORBIDDEN');
    expect((await member.fetch('/v1/statements/2026-11.csv')).status).toBe(403);
    expect(await cash(await service.org(), '2026-11')).toBe('0.00');
  });

  test("aggregate-only books one person's adjustment, and doesn't show it apart", async () => {
    const org = await service.org({ defaultBillingMode: 'TOKEN' });
    await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 2 });
    await org.send(logs([1, 2].flatMap((n) => [spent(n, '2026-10-02', 1), spent(n, '2026-11-02', 2)])));
    await closeMonth(org, '2026-10');
    const amounts = 'total { cash } adjustment { cash } rows { adjustment { cash } }';
    await org.send(logs([spent(1, '2026-10-03', 37)]));
    expect(await statement(org, '2026-11', amounts)).toEqual({
      total: { cash: '41.00' },
      adjustment: null,
      rows: [{ adjustment: null }],
    });
    expect(await org.refusal(ask('adjustments { other }'))).toBe('GROUP_TOO_SMALL');
    expect(await statementCsv(org, '2026-11')).toMatchObject([
      { cash_total: '41.00', of_which_adjustment: '' },
    ]);
    await org.send(logs([spent(2, '2026-10-03', 3)]));
    expect(await statement(org, '2026-11', amounts)).toMatchObject({ adjustment: { cash: '40.00' } });
  });

  test('aggregate-only has a row for each team, open or closed, and hides a small one behind another', async () => {
    const { org, leadOf } = await threeTeams();
    await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 2 });
    const expected = { Big: '300.00', '(other)': '15.00' };
    expect(await byTeam(org, '2026-11', '')).toEqual(expected);
    expect(await org.costs('TEAM', { from: '2026-11-01', to: '2026-11-30' })).toEqual({ Big: '300.00' });
    await closeMonth(org, '2026-11');
    expect(await byTeam(org, '2026-11', '')).toEqual(expected);
    expect((await statementCsv(org, '2026-11')).map(({ member }) => member)).toEqual(['', '']);
    expect(await org.refusal(ask('rows(by: [MEMBER]) { other }'))).toBe('FORBIDDEN');
    expect(await org.refusal(ask('adjustments(by: [COST_CENTER]) { other }'))).toBe('FORBIDDEN');
    expect((await org.fetch('/v1/statements/2026-11.csv?by=member')).status).toBe(403);
    expect(await (await leadOf('Solo')).refusal(ask('total { cash }'))).toBe('GROUP_TOO_SMALL');

    await org.send(logs([spent(1, '2026-10-02', 1)]));
    await closeMonth(org, '2026-10');
    expect(await (await org.fetch('/v1/statements/2026-10.csv')).json()).toMatchObject({
      code: 'GROUP_TOO_SMALL',
    });
  });
});
