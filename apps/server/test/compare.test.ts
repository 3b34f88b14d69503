import { dev, logs, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { missedFork, ran, times } from './narrating';

const service = useService();
const on = (day) => `2026-12-${day}T12:00:00Z`;
const range = (from, to) => ({ from: `2026-12-${from}`, to: `2026-12-${to}` });

describe('before and after', () => {
  /** An agent that ran for some hours, and whose narration cost $0.50 a refresh. */
  const worked = (day, hours, refreshes) => [
    ...times(refreshes, () => missedFork({ agent_id: day }, on(day))),
    ran(hours * 60, { agent_id: day }, on(day)),
  ];

  test('a quiet week is no saving, and a lower rate is one', async () => {
    const org = await service.org();
    await org.send(
      logs([...worked('02', 4, 8), ...worked('08', 9, 1), ...worked('10', 1, 2), ...worked('17', 8, 4)]),
    );
    const compared = async (day, filter) =>
      (
        await org.spend(
          `beforeAndAfter(changedOn: "2026-12-${day}") { days narrationCostChange narrationSaving before { from to } after { from to agentTime { narrationCostPerHour } } }`,
          filter,
        )
      ).beforeAndAfter;
    expect(await compared('08', range('01', '20'))).toEqual({
      days: 7,
      narrationCostChange: '-3.00',
      narrationSaving: '0.00',
      before: range('01', '07'),
      after: { ...range('09', '15'), agentTime: { narrationCostPerHour: '1.00' } },
    });
    expect(await compared('13', range('09', '20'))).toMatchObject({
      days: 4,
      narrationCostChange: '1.00',
      narrationSaving: '6.00',
    });
    expect(await compared('13', range('01', '31'))).toMatchObject({ days: 7 });
    // It is the 25th, which isn't over.
    expect(await compared('19', range('01', '31'))).toMatchObject({
      after: range('20', '24'),
      narrationCostChange: '-2.00',
      narrationSaving: null,
    });
    await expect(compared('24', range('01', '31'))).rejects.toThrow('a whole day');
    await expect(compared('02', range('10', '20'))).rejects.toThrow('a whole day');
  });
});

describe('why spend moved', () => {
  const SHIFT = '{ before after change { total cash } fromVolume fromRequestCost }';
  const shift = (before, after, total, cash, fromVolume, fromRequestCost) => ({
    before,
    after,
    change: { total, cash },
    fromVolume,
    fromRequestCost,
  });

  test('by member, model and category, in parts that add up', async () => {
    const org = await service.org();
    await org.send(
      logs([
        ...[spending(1, {}, on('08')), spending(2, {}, on('10')), spending(2, {}, on('11'))],
        spending(5, { ...dev(2), 'anthropic.provider': 'bedrock' }, on('09')),
        missedFork({}, on('11')),
        spending(64, {}, on('07')),
      ]),
    );
    const { movement } = await org.spend(
      `movement(top: 2) { against { from to } total ${SHIFT} parts { values { label } shift ${SHIFT} } other ${SHIFT} }`,
      range('10', '11'),
    );
    const values = (member) => [member, 'claude-opus-5-5', 'MAIN'].map((label) => ({ label }));
    expect(movement).toEqual({
      against: range('08', '09'),
      total: shift('6.00', '4.50', '-1.50', '-5.00', '-3.50', '2.00'),
      parts: [
        {
          values: values('dev-02@example.com'),
          shift: shift('5.00', '0.00', '-5.00', '-5.00', '-5.00', '0.00'),
        },
        {
          values: values('dev-01@example.com'),
          shift: shift('1.00', '4.00', '3.00', '0.00', '1.00', '2.00'),
        },
      ],
      other: shift('0.00', '0.50', '0.50', '0.00', '0.50', '0.00'),
    });

    const member = await org.newKey('MEMBER', { memberEmail: 'dev-01@example.com' });
    const byCategory =
      'movement(by: CATEGORY, against: { from: "2026-12-07", to: "2026-12-09" }) { parts { shift { before } } }';
    expect((await member.spend(byCategory)).movement.parts).toEqual([{ shift: { before: '65.00' } }]);
  });
});

describe('the overview as a file', () => {
  const inTeam = (team, number) => ({ ...dev(number), 'team.id': team });
  const rows = async (org, query) => {
    await org.settled();
    const text = await (
      await org.fetch(`/v1/reports/overview.csv?from=2026-12-10&to=2026-12-11&${query}`)
    ).text();
    return Papa.parse(text, { header: true, skipEmptyLines: true }).data;
  };
  const costs = (found) => found.map((row) => [row.label, row.cost, row.cost_before, row.cost_change]);

  test('has each team beside the period before, with those that are new or fell to zero', async () => {
    const org = await service.org();
    await org.send(
      logs([
        ...[spending(1, inTeam('Web', 1), on('09')), spending(4, inTeam('Web', 1), on('10'))],
        ...[spending(8, inTeam('Data', 2), on('08')), spending(2, dev(3), on('11'))],
        spending(16, inTeam('Web', 1), on('01')),
      ]),
    );
    expect(costs(await rows(org, 'by=team'))).toEqual([
      ['Total', '6.00', '9.00', '-3.00'],
      ['Web', '4.00', '1.00', '3.00'],
      ['(none)', '2.00', '0.00', '2.00'],
      ['Data', '0.00', '8.00', '-8.00'],
    ]);
    const everything = await rows(org, 'againstFrom=2026-12-01&againstTo=2026-12-02');
    expect(everything[0]).toMatchObject({ to: '2026-12-11', to_before: '2026-12-02', cost_before: '16.00' });
    expect(new Set(everything.map(({ dimension }) => dimension)).size).toBe(17);
    const halfARange = await org.fetch(
      '/v1/reports/overview.csv?from=2026-12-10&to=2026-12-11&againstTo=2026-12-02',
    );
    expect((await halfARange.json()).message).toContain('both');
  });

  test('leaves empty, and not 0, what aggregate-only mode withholds', async () => {
    const org = await service.org();
    const spent = (day, teams) => teams.map((team, index) => spending(1, inTeam(team, index + 1), on(day)));
    await org.send(
      logs([
        ...spent('09', ['Web', 'Web', 'Data', 'Data']),
        ...spent('10', ['Web', 'Web', 'Data', 'Ops']),
        ...spent('01', ['Web']),
      ]),
    );
    await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 2 });
    expect(costs(await rows(org, 'by=TEAM'))).toEqual([
      ['Total', '4.00', '4.00', '0.00'],
      ['Web', '2.00', '2.00', '0.00'],
      ['Data', '', '2.00', ''],
      ['(small groups)', '2.00', '', ''],
    ]);
    const againstOnePerson = await rows(org, 'againstFrom=2026-12-01&againstTo=2026-12-02');
    expect(new Set(againstOnePerson.map((row) => row.cost_before))).toEqual(new Set(['']));
    expect(againstOnePerson.map(({ dimension }) => dimension)).not.toContain('MEMBER');
  });
});
