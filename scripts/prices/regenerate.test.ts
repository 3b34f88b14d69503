import { expect, test } from 'vitest';
import { modelsOf } from './data-set';
import { differences } from './differences';
import { regenerate } from './regenerate';

const rates = (input) => ({ input, output: 10 });
const line = (models, input, more = {}) => ({ models, rates: rates(input), source: 'openai', ...more });
const generated = (models, input, more = {}) => line(models, input, { source: 'genai-prices', ...more });
const known = (id, prices, more = {}) => ({ id, names: [id], stems: [], prices: () => prices, ...more });

test('a known id is rewritten, and keeps the tiers that the data set lacks. A near name stays as it is', () => {
  const ours = [line(['gpt-7', 'gpt-7-mini'], 1, { serviceTiers: { priority: 2, ultrafast: 3 } })];
  const theirs = known('gpt-7', [{ rates: rates(2), serviceTiers: { priority: 2.5 } }], {
    stems: ['gpt-7-'],
  });
  expect(regenerate(ours, [theirs]).lines).toEqual([
    { ...ours[0], models: ['gpt-7-mini'] },
    generated(['gpt-7'], 2, { serviceTiers: { priority: 2.5, ultrafast: 3 } }),
  ]);
});

test('a model keeps its history where the data set has only its latest price', () => {
  const ours = [line(['gpt-7'], 1), line(['gpt-7'], 2, { from: '2026-06-01' })];
  const theirs = [known('gpt-7', [{ rates: rates(2) }])];
  expect(regenerate(ours, theirs)).toEqual({
    lines: ours,
    notes: ['gpt-7 was left as it is: the data set lacks our price from 2026-06-01.'],
  });
  expect(differences(ours, theirs)).toEqual([
    'gpt-7 before 2026-06-01\n  ours: {input:1,output:10}\n  theirs: {input:2,output:10}',
  ]);
});

test('a new text model joins, but no moving name and no model for pictures', () => {
  const prices = [{ rates: rates(1) }];
  const theirs = [
    known('gpt-7', prices, { names: ['gpt-7', 'gpt-7-2027-01-05', 'gpt-7-latest'] }),
    known('gpt-7-image', prices),
    known('codex-auto-review', prices),
  ];
  expect(regenerate([], theirs).lines).toEqual([generated(['gpt-7', 'gpt-7-2027-01-05'], 1)]);
});

test("the data set's GPT-5.5 reads as OpenAI and AWS publish it", () => {
  // $12.50 in the priority tier, $2.50 in flex, $5.50 in a Bedrock region, and $10 and $45 for a long prompt.
  expect(
    modelsOf('openai')
      .find(({ id }) => id === 'gpt-5.5')
      .prices()[0],
  ).toEqual({
    rates: { input: 5, output: 30, cacheRead: 0.5 },
    regional: 1.1,
    serviceTiers: { priority: 2.5, flex: 0.5 },
    long: { above: 272_000, prompt: 2, output: 1.5 },
  });
});
