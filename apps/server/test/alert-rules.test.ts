import { dev, logs, spending } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { CASH, NARRATION, now, SEAT, useRacingAlerts } from './alerting';

const { service, watched, whileDown } = useRacingAlerts();

/** The one message, which more of the same spend doesn't repeat. */
async function onlyText({ org, texts }, ...more) {
  await texts();
  await org.send(logs(more));
  const all = await texts();
  expect(all).toHaveLength(1);
  return all[0];
}

test.concurrent('narration passes a share, above a minimum spend', async () => {
  const subject = await watched();
  const { org, rule, texts } = subject;
  await rule('NARRATION_SHARE', { percent: 20 });
  await org.send(logs([now(1), now(3, NARRATION)]));
  expect(await texts()).toEqual([]);
  await org.send(logs([now(8, dev(2))]));
  expect(await onlyText(subject, now(9, NARRATION))).toBe(
    [
      'Narration passed 20% of cost',
      'Example: narration is 25% of cost, $3.00 of $12.00, 2026-12-21 to 2026-12-27',
      'Billing: $3.00 of unknown billing',
      'Narration: 25% of cost ($3.00)',
      'Time zone: UTC',
      'Top contributors',
      'dev-01@example.com: $3.00',
      "The dashboard's narration page has the setting that cuts it for each member, and what that saves.",
      `${service.url}/narration`,
    ].join('\n'),
  );
});

test.concurrent("a member's overhead passes a share", async () => {
  const subject = await watched();
  await subject.rule('OVERHEAD_SHARE', {
    percent: 30,
    minimumSpend: '5',
    scope: 'EACH_MEMBER',
    period: 'DAY',
  });
  await subject.org.send(
    logs([now(3.54), now(1.52, { query_source: 'prompt_suggestion' }), now(50, dev(2))]),
  );
  const text = await onlyText(subject, now(1, NARRATION));
  expect(text).toContain('dev-01@example.com: overhead is 30% of cost, $1.52 of $5.06, 2026-12-25\n');
  expect(text).not.toContain('dev-02');
});

test.concurrent('a session burns above a fixed rate, in the last hour alone', async () => {
  const subject = await watched();
  await subject.rule('RUNAWAY_SESSION', { hourlyLimit: '20' });
  await subject.org.send(
    logs([
      spending(500, dev(2), '2026-12-25T16:59:00Z'),
      now(15, dev(2)),
      now(15, { ...dev(2), 'session.id': 'another' }),
      spending(12, {}, '2026-12-25T17:01:00Z'),
      now(12),
    ]),
  );
  const text = await onlyText(subject, now(30));
  expect(text).toMatch(
    /dev-01@example.com, session (\d+): \$24.00 in the hour to 2026-12-25 18:00, past the limit of \$20.00 an hour\n[^]*\/sessions\/\1$/,
  );
  expect(text).not.toContain('dev-02');
});

test.concurrent('a member burns far above their own usual rate', async () => {
  const subject = await watched();
  const usually = (dollars, who) =>
    [9, 10, 11, 12, 13].map((hour) => spending(dollars, who, Date.UTC(2026, 11, 23, hour)));
  await subject.rule('RUNAWAY_MEMBER');
  // The second always spends this much, and the third has no usual rate.
  await subject.org.send(
    logs([...usually(2, dev(1)), ...usually(20, dev(2)), now(24), now(24, dev(2)), now(24, dev(3))]),
  );
  const text = await onlyText(subject, now(30));
  expect(text).toContain(
    'dev-01@example.com: $24.00 in the hour to 2026-12-25 18:00, 12 times the usual $2.00 an hour',
  );
  expect(text).not.toMatch(/dev-0[23]/);
});

test.concurrent('a seat holder is billed by the token, for fast mode and for a stray key', async () => {
  const subject = await watched({ defaultBillingMode: 'TOKEN' });
  await subject.rule('SEAT_BILLED_BY_TOKEN');
  await subject.org.send(
    logs([
      now(5, SEAT),
      // Fast mode doubles the price.
      now(3, { ...SEAT, speed: 'fast' }),
      now(2),
      now(40, { ...dev(2), ...CASH }),
      now(40, { ...dev(3), ...SEAT }),
    ]),
  );
  const text = await onlyText(subject, now(9));
  expect(text).toContain(
    'dev-01@example.com: $8.00 in token-billed cost beside the seat, 2026-12-21 to 2026-12-27 ($6.00 in fast mode; $2.00 with no sign of the seat, as from an API key)',
  );
  expect(text).not.toMatch(/dev-0[23]/);
});

test.concurrent("reported quota is nearly spent, with narration's part in its window", async () => {
  const { org, rule, texts } = await watched();
  await rule('QUOTA');
  // The window opened at 15:30.
  await org.send(
    logs([
      spending(900, SEAT, '2026-12-25T15:29:00Z'),
      now(6, SEAT),
      now(2, { ...SEAT, ...NARRATION }),
      now(50, CASH),
    ]),
  );
  const member = await org.newKey('MEMBER', { memberEmail: 'dev-01@example.com' });
  const report = (usedPercent, resetsAt = '2026-12-25T20:30:00Z') =>
    member.mutate(
      'reportQuota',
      { fiveHour: { usedPercent, resetsAt }, weekly: { usedPercent: 40, resetsAt: '2026-12-28T00:00:00Z' } },
      'usedPercent',
    );
  await report(89);
  expect(await texts()).toEqual([]);
  await report(92.5);
  await texts();
  await report(97, '2026-12-25T20:30:01Z');
  expect(await report(50)).toEqual([{ usedPercent: 97 }, { usedPercent: 40 }]);
  expect(await texts()).toEqual([
    expect.stringContaining(
      'dev-01@example.com: 92.5% of the five-hour window, which resets at 2026-12-25 20:30. Narration is 25% of its use ($2.00 of $8.00 in subscription value)',
    ),
  ]);
  await expect(report(101)).rejects.toThrow('from 0 to 100');
  await expect(report(5, '2026-12-26T20:30:00Z')).rejects.toThrow("can't reset as late");
  await expect(org.mutate('reportQuota', {}, 'kind')).rejects.toThrow('FORBIDDEN');
});

test.concurrent('a paused rule is silent, and none is there by default', async () => {
  const { org, rule, update, texts } = await watched();
  expect(await org.org('alertRules { id }')).toEqual({ alertRules: [] });
  const id = await rule('RUNAWAY_MEMBER', { hourlyLimit: '1' }, { paused: true });
  await org.send(logs([now(5)]));
  expect(await texts()).toEqual([]);
  expect(
    await update('AlertRule', id, { paused: false }, 'paused settings { hourlyLimit timesUsual }'),
  ).toEqual({
    paused: false,
    settings: { hourlyLimit: '1.00', timesUsual: null },
  });
  expect(await texts()).toHaveLength(1);
});

test('a restart repeats none of them', async () => {
  const counts = 'SELECT count(*) AS deliveries, sum(attempts) AS attempts FROM deliveries';
  const before = await service.sql(counts);
  expect(Number(before[0].deliveries)).toBeGreaterThan(0);
  await whileDown(() => service.sql('UPDATE alert_rules SET checked_change_id = NULL'));
  await expect.poll(() => service.sql('SELECT FROM alert_rules WHERE checked_change_id IS NULL')).toEqual([]);
  expect(await service.sql(counts)).toEqual(before);
});
