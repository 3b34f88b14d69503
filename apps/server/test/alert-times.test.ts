import { commits, dev, logs, metrics, spending } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { CASH, NARRATION, SEAT, useRacingAlerts } from './alerting';

// These move the service's clock, so they take turns. They read the history, which needs no turn at Slack.
const { service, watched, whileDown } = useRacingAlerts();
const at = (moment) => void (service.now = new Date(moment));

async function lines({ org, texts }) {
  await texts();
  const { alerts } = await org.org('alerts { lines { text } }');
  return alerts.toReversed().flatMap((alert) => alert.lines.map(({ text }) => text));
}

test.for([
  ['2026-03-08', '2026-03-08T05:00:00Z', '2026-03-09T04:00:00Z', 'America/New_York'],
  ['2026-11-01', '2026-11-01T04:00:00Z', '2026-11-02T05:00:00Z', 'America/New_York'],
  ['2026-01-24', '2026-01-24T08:00:00Z', '2026-01-25T08:00:00Z', 'America/Los_Angeles'],
])('a daily budget counts %s from %s up to %s in %s', async ([day, start, end, timeZone]) => {
  const [startMs, endMs] = [Date.parse(start), Date.parse(end)];
  at(endMs + 1000);
  const subject = await watched({ timeZone });
  await subject.budget({ period: 'DAY', destinationIds: [] });
  await subject.texts();
  await subject.org.send(
    logs([
      spending(1, {}, startMs - 1),
      spending(40, {}, startMs),
      spending(42, {}, endMs - 1),
      spending(8, {}, endMs),
    ]),
  );
  expect(await lines(subject)).toEqual([`$82.00 of $100.00 in total cost, ${day}, past 80%`]);
});

test('history pages for a period that ended within a day, and for no older one', async () => {
  at('2026-12-01T23:00:00Z');
  const subject = await watched();
  await subject.budget({ destinationIds: [] });
  await subject.texts();
  await subject.org.send(
    logs([spending(500, {}, '2026-10-31T12:00:00Z'), spending(85, {}, '2026-11-30T12:00:00Z')]),
  );
  expect(await lines(subject)).toEqual([
    '$85.00 of $100.00 in total cost, 2026-11-01 to 2026-11-30, past 80%',
  ]);

  at('2026-12-02T00:00:01Z');
  const body = JSON.stringify(logs([spending(500, {}, '2026-11-30T13:00:00Z')]));
  expect((await subject.org.fetch('/v1/uploads', { method: 'POST', body })).ok).toBe(true);
  await subject.org.mutate('updateOrg', { defaultBillingMode: 'TOKEN' });
  expect(await lines(subject)).toHaveLength(1);
});

test('the digest comes on its day and hour, once, though that falls while the service is down', async () => {
  at('2026-12-25T18:00:00Z');
  const { org, budget, rule, texts } = await watched({ timeZone: 'Europe/Berlin' });
  await budget({ measure: 'TOKEN_BILLED_COST' });
  await rule('WEEKLY_DIGEST', { weekday: 1, hour: 9 });
  await org.send(
    logs([
      spending(7, CASH, '2026-12-20T22:59:00Z'),
      spending(30, CASH, '2026-12-20T23:00:00Z'),
      spending(10, { ...dev(2), ...SEAT, ...NARRATION }, '2026-12-24T12:00:00Z'),
    ]),
    metrics([commits(4, {}, '2026-12-22T12:00:00Z')]),
  );
  at('2026-12-28T07:59:00Z');
  expect(await texts()).toEqual([]);
  await whileDown(() => at('2026-12-28T08:00:00Z'));
  await texts();
  at('2026-12-29T08:00:00Z');
  const [text, ...more] = await texts();
  expect(text.split('\n').slice(0, -2)).toEqual([
    'Your coding agents, 2026-12-21 to 2026-12-27',
    'Example: $40.00 in total cost',
    'Example: budget “Agents”, 2026-12-01 to 2026-12-31: $37.00 of $100.00 in token-billed cost',
    'What we paid: $30.00 in cash',
    'What we got: 4 commits and 0 pull requests by the agent, merged or not, at $7.50 a commit (without $10.00 that has no metrics)',
    "What to change: Switch narration off: $10.00 of quota (measured). Narrate from short notes: $10.00 of quota (estimated). They may overlap, and then don't add up",
    'Billing: $30.00 token-billed, $10.00 subscription value',
    'Narration: 25% of cost ($10.00)',
    'Time zone: Europe/Berlin',
    'The week before: $7.00 token-billed',
    'Top contributors',
    'dev-01@example.com: $30.00',
    'dev-02@example.com: $10.00',
  ]);
  expect(more).toEqual([]);
});

test('stopped telemetry alerts once for each silence, and not over a weekend that is always quiet', async () => {
  at('2026-12-18T18:00:00Z');
  const { org, rule, texts } = await watched();
  await org.send(
    logs([7, 8, 9, 10, 11, 14, 15, 16, 17, 18].map((day) => spending(1, {}, Date.UTC(2026, 11, day, 17)))),
  );
  await org.settled();
  await rule('TELEMETRY_STOPPED');
  // Seven hours of Friday, and then Monday's.
  at('2026-12-21T16:50:00Z');
  expect(await texts()).toEqual([]);
  at('2026-12-21T17:00:00Z');
  await texts();
  await whileDown(() => at('2026-12-22T17:00:00Z'));
  expect(await texts()).toEqual([expect.stringContaining('no request for 72 hours, since 2026-12-18 17:00')]);

  await org.send(logs([spending(1, {}, '2026-12-22T17:00:00Z')]));
  await org.settled();
  at('2026-12-23T18:00:00Z');
  expect((await texts()).slice(1)).toEqual([expect.stringContaining('no request for 25 hours')]);
});
