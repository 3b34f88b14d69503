import { addDays } from '@tokentab/platform';
import { emailOf, logs } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';
import { loadRoster, page, spent, usageRow } from './month-end';

const service = useService();
/** A fifth of a year, so a month's cost is 5/12 of the period's. */
const PERIOD = 'from: "2026-10-13", to: "2026-12-24"';
const over = (number, dollars, attributes) =>
  ['2026-10-13', '2026-12-24'].map((day) => spent(number, day, dollars / 2, attributes));

async function fleet() {
  const org = await service.org();
  const plans = [
    'Team Premium',
    'Team Premium',
    'Team Premium',
    'Team Premium',
    'API',
    'API',
    'Team Premium',
    'Team Premium',
  ];
  await loadRoster(
    org,
    `email,team,plan\n${plans.map((plan, index) => `${emailOf(index + 1)},${index < 4 ? 'A' : 'B'},${plan}`).join('\n')}`,
  );
  await org.send(
    logs([
      ...over(1, 240),
      ...over(1, 120, { query_source: 'agent_summary' }),
      ...over(2, 60),
      ...over(2, 500, { speed: 'fast' }),
      ...over(3, 1.2),
      ...over(5, 720),
      ...over(6, 120),
      spent(7, '2026-12-15', 1),
      ...over(8, 12, { model: 'claude-opus-9' }),
    ]),
  );
  await org.settled();
  return org;
}
const advice = async (client, selection, more = '') =>
  (await client.org(`seatAdvice(${PERIOD} ${more}) { ${selection} }`)).seatAdvice;
const byMember = async (org, selection) =>
  Object.fromEntries(
    (await advice(org, `members { member { label } ${selection} }`)).members.map(({ member, ...rest }) => [
      member.label,
      Object.values(rest),
    ]),
  );

test('each member gets a verdict, and the savings add up', async () => {
  const org = await fleet();
  expect(await byMember(org, 'verdict monthlyTokenCost yearlySaving changesWithoutNarration')).toEqual({
    [emailOf(1)]: ['KEEP_SEAT', '150.00', '0.00', true],
    [emailOf(2)]: ['MOVE_TO_TOKENS', '25.00', '1200.00', false],
    [emailOf(3)]: ['IDLE_SEAT', '0.50', '1494.00', false],
    [emailOf(4)]: ['NO_TELEMETRY', null, '0.00', false],
    [emailOf(5)]: ['MOVE_TO_SEAT', '300.00', '2100.00', false],
    [emailOf(6)]: ['KEEP_TOKENS', '50.00', '0.00', false],
    [emailOf(7)]: ['TOO_EARLY', null, '0.00', false],
    [emailOf(8)]: ['INCOMPLETE_TELEMETRY', '5.00', '0.00', false],
  });
  expect(
    await advice(org, 'seatPlan yearlySaving yearlySavingIfSeatsHold yearlySavingWithoutNarration'),
  ).toEqual({
    seatPlan: 'TEAM_PREMIUM',
    yearlySaving: '4794.00',
    yearlySavingIfSeatsHold: '2100.00',
    yearlySavingWithoutNarration: '5094.00',
  });
  expect(await advice(org, 'yearlySavingIfSeatsHold', 'seatPlan: MAX_20X')).toEqual({
    yearlySavingIfSeatsHold: '1200.00',
  });
  expect(await org.refusal('{ org { seatAdvice(from: "2026-12-01") { from } } }')).toBe('BAD_USER_INPUT');
});

test("a silent seat is idle only once Anthropic's report says so, and quota shows where it was reported", async () => {
  const org = await fleet();
  const days = Array.from({ length: 28 }, (_, index) => addDays('2026-11-27', index));
  await org.postFile('/v1/invoices', page(days.map((day) => usageRow(1, day, 500, 'subscription'))));
  const member = await org.newKey('MEMBER', { memberEmail: emailOf(1) });
  const today = service.now;
  service.now = new Date('2026-12-20T10:00:00Z');
  await member.data(
    'mutation { reportQuota(input: { fiveHour: { usedPercent: 100, resetsAt: "2026-12-20T12:00:00Z" } }) { kind } }',
  );
  service.now = today;

  const found = await byMember(org, 'verdict allowance { held summary }');
  expect(found[emailOf(1)][1]).toEqual({
    held: false,
    summary: 'Reported quota peaked at 100% of a five-hour window, and ran out 1 time.',
  });
  expect(found[emailOf(4)]).toEqual([
    'IDLE_SEAT',
    { held: null, summary: expect.stringContaining("we can't tell") },
  ]);
});

test('a report with API keys alone says nothing of an Enterprise seat', async () => {
  const org = await service.org();
  await loadRoster(org, `email,plan,monthly_fee\n${emailOf(1)},Enterprise,20`);
  const keysAlone = Array.from({ length: 24 }, (_, index) => ({
    ...usageRow(2, `2026-12-${String(index + 1).padStart(2, '0')}`, 100),
    actor: { type: 'api_actor', api_key_name: 'build' },
  }));
  await org.postFile('/v1/invoices', page(keysAlone));
  expect(await byMember(org, 'verdict yearlySaving')).toEqual({ [emailOf(1)]: ['NO_TELEMETRY', '0.00'] });
});

test('aggregate-only gives teams, and names nobody', async () => {
  const org = await fleet();
  await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 4 });
  expect(
    await advice(org, 'members { verdict } teams { team { name } people idleSeats yearlySavingOrNull }'),
  ).toEqual({
    members: [],
    teams: [
      { team: { name: 'A' }, people: 4, idleSeats: 1, yearlySavingOrNull: null },
      { team: { name: 'B' }, people: 4, idleSeats: 0, yearlySavingOrNull: null },
    ],
  });
  await org.mutate('updatePrivacy', { minGroupSize: 2 });
  expect(await advice(org, 'yearlySaving')).toEqual({ yearlySaving: '4794.00' });
  await org.mutate('updatePrivacy', { minGroupSize: 5 });
  expect(await advice(org, 'teams { team { name } other people }')).toEqual({
    teams: [{ team: null, other: true, people: 8 }],
  });
  await org.mutate('updatePrivacy', { minGroupSize: 9 });
  expect(await org.refusal(`{ org { seatAdvice(${PERIOD}) { yearlySaving } } }`)).toBe('GROUP_TOO_SMALL');
});
