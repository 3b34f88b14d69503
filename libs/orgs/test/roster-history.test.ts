import { formatUsd } from '@tokentab/pricing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ALWAYS, readRoster } from '../src/roster';
import { applyRows, historyOf } from '../src/roster/history';
import { orderedRows } from '../src/roster/rows';
import { runsOf } from '../src/roster/timeline';

/** Rows are `team,cost_center,plan,monthly_fee,start,end`, with the days of 2026 as MM-DD. */
async function load(history, rows, problems = []) {
  const lines = rows.map((row) => `dev-01@example.com,${row.replace(/\d\d-\d\d/g, '2026-$&')}`);
  const file = ['email,team,cost_center,plan,monthly_fee,start,end', ...lines].join('\n');
  return applyRows(history, orderedRows((await readRoster(file)).rows, problems));
}

async function loadEach(files) {
  let history = historyOf([]);
  for (const rows of files) history = await load(history, rows);
  return history;
}

const short = (day) => (day === ALWAYS.from || day === ALWAYS.to ? '' : day.slice(5));
const written = (history) =>
  Object.fromEntries(
    Object.entries(history).map(([fact, timeline]) => [
      fact,
      runsOf(timeline)
        .filter(({ value }) => value !== null)
        .map(({ from, to, value }) => {
          const text = fact === 'MONTHLY_FEE' ? formatUsd(BigInt(value)) : value;
          return `${text} ${short(from)}..${short(to)}`;
        })
        .join(', '),
    ]),
  );

const STANDING = 'A,CC1,Max 5x,90,01-01,';
const AS_IT_STOOD = {
  TEAM: 'A 01-01..',
  COST_CENTER: 'CC1 01-01..',
  PLAN: 'MAX_5X 01-01..',
  MONTHLY_FEE: '90.00 01-01..',
  BILLING_OVERRIDE: '',
};
const UPGRADED = {
  PLAN: 'MAX_5X 01-01..11-30, MAX_20X 12-01..12-15, MAX_5X 12-16..',
  MONTHLY_FEE: '90.00 01-01..11-30, 90.00 12-16..',
};
const LENT = { TEAM: 'A 01-01..11-30, B 12-01..12-10, A 12-11..' };
const SEAT_ENDED = { PLAN: 'MAX_5X 01-01..12-15', MONTHLY_FEE: '90.00 01-01..12-15' };

// Each inner list is one load.
test.each([
  ['a temporary plan', [[',,Max 20x,,12-01,12-15']], UPGRADED],
  ['a temporary plan, with the rest repeated', [['A,CC1,Max 20x,,12-01,12-15']], UPGRADED],
  ['a loan', [['B,,,,12-01,12-10']], LENT],
  ['a loan, with the rest repeated', [['B,CC1,Max 5x,90,12-01,12-10']], LENT],
  ['a loan in one file with what it interrupts', [['B,,,,12-01,12-10', STANDING]], LENT],
  [
    'a temporary cost centre',
    [[',CC2,,,12-01,12-10']],
    { COST_CENTER: 'CC1 01-01..11-30, CC2 12-01..12-10, CC1 12-11..' },
  ],
  [
    'a temporary fee',
    [[',,Max 5x,50,12-01,12-10']],
    { MONTHLY_FEE: '90.00 01-01..11-30, 50.00 12-01..12-10, 90.00 12-11..' },
  ],
  [
    'a temporary change that spans a later one',
    [[',,Pro,15,12-10,'], [',,Max 20x,,12-01,12-15']],
    {
      PLAN: 'MAX_5X 01-01..11-30, MAX_20X 12-01..12-15, PRO 12-16..',
      MONTHLY_FEE: '90.00 01-01..11-30, 15.00 12-16..',
    },
  ],
  [
    'a temporary change that spans a later one to the same value',
    [['B,,,,12-10,'], ['B,,,,12-01,12-15']],
    { TEAM: 'A 01-01..11-30, B 12-01..' },
  ],
  ['a temporary change cut short', [[',,Max 20x,,12-01,12-20'], [',,Max 20x,,12-01,12-15']], UPGRADED],
  ['a temporary change taken back', [[',,Max 20x,,12-01,12-15'], [',,Max 5x,,12-01,12-15']], {}],
  ['the standing plan with an end', [[',,Max 5x,,06-01,12-15']], SEAT_ENDED],
  ['the standing team with an end', [['A,,,,01-01,12-15']], { TEAM: 'A 01-01..12-15' }],
  ['the standing fee with an end', [[',,,90,01-01,12-15']], { MONTHLY_FEE: '90.00 01-01..12-15' }],
  [
    'a whole stay with an end, whose team is corrected',
    [['B,,Max 5x,,01-01,12-15']],
    { ...SEAT_ENDED, TEAM: 'B 01-01..12-15, A 12-16..' },
  ],
  [
    'the standing plan with an end, before a move that repeated it',
    [[',,Max 5x,,12-20,'], [',,Max 5x,,01-01,12-15']],
    SEAT_ENDED,
  ],
  ['a move with the same plan and no fee', [['B,,Max 5x,,12-01,']], { TEAM: 'A 01-01..11-30, B 12-01..' }],
  [
    'a move with no fee, after a row that ends',
    [['A,,Max 5x,90,01-01,11-30', 'B,,Max 5x,,12-01,']],
    { TEAM: 'A 01-01..11-30, B 12-01..' },
  ],
  [
    'another plan with no fee',
    [[',,Pro,,12-01,']],
    { PLAN: 'MAX_5X 01-01..11-30, PRO 12-01..', MONTHLY_FEE: '90.00 01-01..11-30' },
  ],
  [
    'a history of plans without the fees that were added since',
    [[',,Pro,15,12-01,'], [',,Max 5x,,01-01,', ',,Pro,,12-01,']],
    { PLAN: 'MAX_5X 01-01..11-30, PRO 12-01..', MONTHLY_FEE: '90.00 01-01..11-30, 15.00 12-01..' },
  ],
])('%s', async (_name, loads, changed) => {
  const history = await loadEach([[STANDING], ...loads]);
  expect(written(history)).toEqual({ ...AS_IT_STOOD, ...changed });
  expect(written(await load(history, loads.at(-1)))).toEqual(written(history));
});

test('neither the order of the rows nor a second load changes anything', async () => {
  const cell = (...values) => fc.constantFrom('', ...values);
  const row = fc
    .tuple(
      cell('A', 'B', 'none'),
      fc.constant(''),
      cell('Pro', 'Max 5x', 'none'),
      cell('', '15', '90'),
      cell('03-01', '05-01', '07-01', '09-01'),
      cell('', '04-30', '06-30', '08-31', '10-31'),
    )
    .filter(([, , , , from, to]) => !to || from < to)
    .map((cells) => cells.join());
  await fc.assert(
    fc.asyncProperty(
      fc.array(row, { maxLength: 4 }),
      fc.array(row, { maxLength: 3 }),
      async (earlier, rows) => {
        const stored = await loadEach(earlier.map((each) => [each]));
        const problems = [];
        const once = await load(stored, rows, problems);
        fc.pre(problems.length === 0);
        expect(written(await load(stored, rows.toReversed()))).toEqual(written(once));
        expect(written(await load(once, rows))).toEqual(written(once));
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
