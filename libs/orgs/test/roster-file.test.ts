import { expect, test } from 'vitest';
import { readRoster } from '@tokentab/orgs';

const CLEAN = `email,team,plan,monthly_fee,start,end
dev-01@example.com,Platform,Max 5x,1200.00,2026-03-04,2026-11-25
dev-02@example.com,"Payments, EU",Team Premium,99.50,2026-01-02,`;

const read = async (text, order?) =>
  (await readRoster(text, order)).rows.map(({ who, from, to, facts }) => ({ who, from, to, facts }));
const dated = (first, second, third) =>
  CLEAN.replace('2026-03-04', first).replace('2026-11-25', second).replace('2026-01-02', third);

test('a clean file', async () => {
  expect(await read(CLEAN)).toEqual([
    {
      who: 'dev-01@example.com',
      from: '2026-03-04',
      to: '2026-11-25',
      facts: { TEAM: 'Platform', PLAN: 'MAX_5X', MONTHLY_FEE: '1200000000000' },
    },
    {
      who: 'dev-02@example.com',
      from: '2026-01-02',
      to: '2999-12-31',
      facts: { TEAM: 'Payments, EU', PLAN: 'TEAM_PREMIUM', MONTHLY_FEE: '99500000000' },
    },
  ]);
});

const separated = (mark) => CLEAN.replace(/,(?! )/g, mark);
test.each(
  Object.entries({
    tabs: separated('\t'),
    'semicolons and decimal commas': separated(';').replace('1200.00', '1.200,00').replace('99.50', '99,50'),
    'a separator line': `sep=;\n${separated(';')}`,
    'a byte-order mark and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}\r\n`,
    'other headings and case': CLEAN.replace(/^.*/, 'E-Mail,TEAM,Plan,Monthly Fee,Start Date,End')
      .replace('Max 5x', 'MAX 5X')
      .replace('dev-01', 'Dev-01'),
    'a title and empty rows': `Seats, November,,,,\n,,,,,\n\n${CLEAN.replace('\ndev-02', '\n,,,,,\n\ndev-02')}\n,,,,,`,
    'dollar signs': CLEAN.replace('1200.00', '"$1,200.00"').replace('99.50', ' $99.50 '),
    'the month first': dated('3/4/26', '11/25/26', '1/2/26'),
    'the day first': dated('04/03/2026', '25/11/2026', '02/01/2026'),
    dots: dated('04.03.2026', '25.11.2026', '2.1.2026'),
    'month names': dated('4-Mar-26', '"November 25th, 2026"', '2 January 2026'),
    'times and serials': dated('2026/03/04 00:00:00', '2026-11-25T00:00:00Z', '46024'),
  }),
)('%s gives the same rows', async (_name, text) => {
  expect(await read(text)).toEqual(await read(CLEAN));
});

test.each([
  [
    dated('03/04/2026', '', '01/02/2026'),
    'Row 2: start "03/04/2026" is ambiguous: it could be 2026-04-03 or 2026-03-04',
  ],
  [dated('03/04/2026', '25/11/2026', '01/22/2026'), 'the file has both 25/11/2026 and 01/22/2026'],
  [dated('2026-02-30', '', ''), 'Row 2: start "2026-02-30" is not a date'],
  [
    separated(';').replace('1200.00', '1.200').replace('99.50', '99'),
    'Row 2: monthly_fee "1.200" is ambiguous',
  ],
  [CLEAN.replace('99.50', '€99'), 'Row 3: monthly_fee "€99" is not an amount of US dollars'],
  [CLEAN.replace('Max 5x', 'Max'), 'Row 2: plan "Max" is not one of Pro, Max 5x'],
  [CLEAN.replace('1200.00', '1,200.00'), 'Row 2: it has more cells than the header'],
  [CLEAN.replace('EU"', 'EU'), 'Row 3: a quotation mark is unclosed'],
  ['name,team\nx,y', 'No header with an "email" column'],
])('refusal %#', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test('a million carriage returns are a million empty rows', async () => {
  expect((await readRoster(`email\r${'\r'.repeat(1e6)}dev-01@example.com`)).rows).toHaveLength(1);
});
