import { expect, test } from 'vitest';
import { noticeOf } from '../src/wording';

// These are payloads of version 1 as databases hold them, so they must go on being read as they stand.
const COMMON = { version: 1, timeZone: 'Europe/Berlin', moreLines: 0, contributors: [] };
const WEEK = { from: '2026-12-21', to: '2026-12-27' };
const subject = { kind: 'member', id: 7 };
const costs = (change) => ({
  requests: 4,
  unpricedRequests: 0,
  cost: '80.00',
  tokenBilledCost: '80.00',
  subscriptionValue: '0.00',
  unknownBillingCost: '0.00',
  narrationCost: '4.00',
  sourcedCost: '80.00',
  ...change,
});
const totals = { counted: costs(), whole: costs() };
const budget = { name: 'Agents', measure: 'TOKEN_BILLED_COST', limit: '100.00', countsOnly: [] };
const standing = { subject, days: WEEK, spent: '80.00', limit: '100.00' };
const THRESHOLD = {
  kind: 'BUDGET_THRESHOLD',
  budget,
  periods: [WEEK],
  totals,
  highestPercent: 80,
  lines: [{ ...standing, percent: 80 }],
};
const runaway = (kind, passed) => ({
  kind,
  hourEndsAt: '2026-12-25T18:00:00.000Z',
  totals,
  lines: [{ subject, cost: '25.00', passed }],
});
const digest = (lines, counted = costs()) => ({
  kind: 'WEEKLY_DIGEST',
  week: WEEK,
  totals: { counted, weekBefore: costs() },
  lines,
});
const eachTeam = (atLimit) => ({
  subject: { kind: 'org' },
  budget,
  days: WEEK,
  standing: null,
  subjects: { kind: 'team', count: 3, atLimit },
  unknownBillingCost: '2.00',
});

const worded = (payload) => noticeOf({ payload: { ...COMMON, ...payload }, notice: null });

test.for([
  [
    'Budget “Agents” passed 80%',
    '$80.00 of $100.00 in token-billed cost, 2026-12-21 to 2026-12-27, past 80%',
    THRESHOLD,
  ],
  [
    'Budget “Agents” is on course to run out',
    '$80.00 of $100.00 in token-billed cost, 2026-12-21 to 2026-12-27, forecast to reach $112.50 and run out on 2026-12-26',
    {
      kind: 'BUDGET_FORECAST',
      budget,
      periods: [WEEK],
      totals,
      lines: [{ ...standing, forecast: '112.50', runsOutOn: '2026-12-26' }],
    },
  ],
  [
    'Overhead passed 12.25% of cost',
    'overhead is 12.5% of cost, $10.00 of $80.00, 2026-12-21 to 2026-12-27',
    {
      kind: 'OVERHEAD_SHARE',
      percent: 12.25,
      periods: [WEEK],
      totals,
      lines: [{ subject, days: WEEK, cost: '10.00', sourcedCost: '80.00' }],
    },
  ],
  [
    'Runaway spend by session',
    '$25.00 in the hour to 2026-12-25 19:00, past the limit of $20.00 an hour',
    runaway('RUNAWAY_SESSION', { rate: 'LIMIT', hourlyCost: '20.00' }),
  ],
  [
    'Runaway spend by member',
    '$25.00 in the hour to 2026-12-25 19:00, 8.3 times the usual $3.00 an hour',
    runaway('RUNAWAY_MEMBER', { rate: 'USUAL', hourlyCost: '3.00' }),
  ],
  [
    'Billed by the token, beside a seat',
    '$8.00 in token-billed cost beside the seat, 2026-12-21 to 2026-12-27 ($8.00 through a cloud provider or gateway)',
    {
      kind: 'SEAT_BILLED_BY_TOKEN',
      periods: [WEEK],
      totals,
      lines: [{ subject, days: WEEK, cost: '8.00', causes: [{ cause: 'PROVIDER', cost: '8.00' }] }],
    },
  ],
  [
    'Quota is nearly spent',
    "95% of the weekly window, which resets at 2026-12-28 01:00. Narration's part is unknown: no telemetry from the seat names a source in this window",
    {
      kind: 'QUOTA',
      percent: 90,
      lines: [
        {
          subject,
          window: 'WEEKLY',
          usedPercent: 95,
          resetsAt: '2026-12-28T00:00:00.000Z',
          use: costs({ narrationCost: '0.00', sourcedCost: '0.00' }),
        },
      ],
    },
  ],
  [
    'Telemetry has stopped',
    'no request for 1 hour, since 2026-12-25 18:00. Budgets see no spend until it is back',
    { kind: 'TELEMETRY_STOPPED', lines: [{ subject, hours: 1, lastRequestAt: '2026-12-25T17:00:00.000Z' }] },
  ],
  [
    'Your coding agents, 2026-12-21 to 2026-12-27',
    'budget “Agents”, 2026-12-21 to 2026-12-27: 1 of 3 teams at the limit, beside $2.00 of unknown billing',
    digest([eachTeam(1)]),
  ],
  ['A test from Tokentab', 'alerts can arrive here', { kind: 'TEST' }],
])('%s', ([title, text, payload]) => {
  expect(worded(payload)).toMatchObject({ title, lines: [{ text }] });
});

test.for([
  ['Narration', '5% of cost ($4.00)', {}],
  ['Narration', '10% of the $40.00 that has a source ($4.00)', { sourcedCost: '40.00' }],
  ['Narration', 'Unknown: no request names its source', { narrationCost: '0.00', sourcedCost: '0.00' }],
  ['Billing', 'Nothing was spent', { tokenBilledCost: '0.00' }],
  ['Unpriced', "2 requests, at the client's own figure", { unpricedRequests: 2 }],
  ['Not counted', '$7.00 of unknown billing, which may belong here', { unknownBillingCost: '7.00' }],
])('a fact reads "%s: %s"', ([label, text, change]) => {
  const { facts } = worded({ ...THRESHOLD, totals: { counted: costs(change), whole: costs(change) } });
  expect(facts).toContainEqual(expect.objectContaining({ label, text }));
});

test('a narrowed budget says what it counts', () => {
  const countsOnly = [
    { dimension: 'MODEL', names: ['a', 'b'] },
    { dimension: 'REPOSITORY', names: ['api'] },
  ];
  const { facts } = worded({ ...THRESHOLD, budget: { ...budget, countsOnly } });
  expect(facts.at(-1)).toEqual({ label: 'Counts only', text: 'a or b, in api' });
});

test.for([
  ['Check with the top contributors', THRESHOLD],
  ['Pace the work', { ...THRESHOLD, budget: { ...budget, measure: 'SUBSCRIPTION_VALUE' } }],
  ['Cut narration first', { ...THRESHOLD, totals: { ...totals, counted: costs({ narrationCost: '8.00' }) } }],
  ['No request came all week', digest([eachTeam(1)], costs({ requests: 0 }))],
  ['Go through the budgets', digest([eachTeam(1)])],
  ['See what cutting narration', digest([eachTeam(0)])],
  ['See what the week went on', digest([], costs({ narrationCost: '0.00' }))],
])('the action is "%s"', ([action, payload]) => {
  expect(worded(payload).action).toContain(action);
});

test('a line keeps the count of people that its privacy rests on', () => {
  const lines = [
    { subject: { kind: 'org' }, people: 4, cost: '80.00' },
    { ...eachTeam(0), people: 2 },
  ];
  expect(worded(digest(lines)).lines.map(({ people, aside }) => [people, aside])).toEqual([
    [4, undefined],
    [2, true],
  ]);
  expect(worded({ ...THRESHOLD, lines: [{ ...THRESHOLD.lines[0], people: 2 }] }).lines[0].people).toBe(2);
});

test('a payload of a later version is not guessed at', () => {
  expect(() => worded({ ...THRESHOLD, version: 2 })).toThrow();
});
