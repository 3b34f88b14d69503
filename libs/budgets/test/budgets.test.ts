import { expect, test } from 'vitest';
import { periodsThatAlert } from '../src/alerts/check-scope';
import { forecaster } from '../src/budgets/forecast';
import { thresholdReached } from '../src/budgets/standings';

test.for([
  [7999n, [80, 100], undefined],
  [8000n, [80, 100], 80],
  [9999n, [80, 100], 80],
  [10_000n, [80, 100], 100],
  [25_000n, [80, 100, 200, 300], 200],
  [25_000n, [], undefined],
])('%s of 10,000 with the thresholds %j has reached %s', ([spent, thresholdPercents, reached]) => {
  expect(thresholdReached({ thresholdPercents }, { spent, limit: 10_000n })).toBe(reached);
});

const DECEMBER = { from: '2026-12-01', to: '2026-12-31' };
const spentOn = (days, amount) => days.map((day) => [`2026-12-${String(day).padStart(2, '0')}`, amount]);
const WORKING_DAYS = spentOn([7, 8, 9, 10, 11, 14, 15, 16, 17, 18, 21, 22, 23, 24], 1000n);

// It is 18:00 on Friday the 25th. A quarter of the day is left, then a weekend, then four working days.
test.for([
  ['working days', WORKING_DAYS, 16_000n, 18_250n, '2026-12-29'],
  ['working days, under a limit that holds', WORKING_DAYS, 18_251n, 18_250n, null],
  ['working days, past the limit already', WORKING_DAYS, 3000n, 18_250n, '2026-12-09'],
  ['every day of one week', spentOn([18, 19, 20, 21, 22, 23, 24], 400n), 5300n, 5300n, '2026-12-31'],
  ['one Monday of two', [...spentOn([14], 1000n), ...spentOn([23], 0n)], 9000n, 1500n, null],
  ['six days, which are too few', spentOn([19, 20, 21, 22, 23, 24], 400n), 9000n, null, null],
  ['nothing', [], 9000n, null, null],
])('the forecast after spending on %s', ([, spent, limit, forecast, runsOutOn]) => {
  const outlook = forecaster(DECEMBER, new Date('2026-12-25T18:00:00Z'), 'UTC');
  expect(outlook(new Map(spent), limit)).toMatchObject({ forecast, runsOutOn });
});

test.for([
  ['MONTH', '2026-12-01T23:59:59Z', 'UTC', ['2026-11-01', '2026-12-01']],
  ['MONTH', '2026-12-02T00:00:00Z', 'UTC', ['2026-12-01']],
  ['WEEK', '2026-12-21T15:00:00Z', 'Asia/Seoul', ['2026-12-21']],
  // The 8th has 23 hours.
  ['DAY', '2026-03-09T04:30:00Z', 'America/New_York', ['2026-03-07', '2026-03-08', '2026-03-09']],
])('a %s budget at %s in %s alerts for the periods from %j', ([period, now, timeZone, starts]) => {
  expect(periodsThatAlert(period, new Date(now), { timeZone }).map(({ from }) => from)).toEqual(starts);
});
