import { expect, test } from 'vitest';
import { displayDollars, displayPercent, displayRoundPercent, displayUsd, parseUsd } from '@tokentab/pricing';

test.for([
  ['0.00', '$0.00'],
  ['0.002149', '$0.0021'],
  ['-0.002149', '-$0.0021'],
  ['0.01', '$0.01'],
  ['1.005', '$1.01'],
  ['-1234.50', '-$1,234.50'],
  ['90071992547409.93', '$90,071,992,547,409.93'],
])('%s dollars read %s', ([dollars, text]) => {
  expect([displayDollars(dollars), displayUsd(parseUsd(dollars))]).toEqual([text, text]);
});

test.for([
  [0, '0.0%', '0%'],
  [0.0004, '<0.1%', '<0.1%'],
  [0.0007, '0.1%', '0.1%'],
  [0.125, '12.5%', '12.5%'],
  [0.25, '25.0%', '25%'],
  [2 / 3, '66.7%', '66.7%'],
])('a share of %f reads %s in a column and %s in a sentence', ([ratio, inColumn, inSentence]) => {
  expect([displayPercent(ratio), displayRoundPercent(ratio)]).toEqual([inColumn, inSentence]);
});
