import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  Contract,
  displayUsd,
  formatUsd,
  vendorOf,
  parseUsd,
  PriceBook,
  priceChanges,
  readModelName,
} from '@tokentab/pricing';

const M = 1_000_000;
const NOTHING = {
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  reported1hTokens: null,
  reportedNanos: null,
};

const price = (model, usage, at = '2026-12-25') =>
  new PriceBook().price({ model, atMs: Date.parse(at), fast: false, ...NOTHING, ...usage });
const cost = (model, usage, at?) => formatUsd(price(model, usage, at).costNanos);

describe('list prices', () => {
  test.each([
    ['[1m] changes nothing', 'claude-opus-5-5[1m]', { inputTokens: M }, '4.00'],
    ['a global endpoint', 'global.anthropic.claude-opus-4-7', { inputTokens: M }, '5.00'],
    ['a regional endpoint', 'us.anthropic.claude-opus-4-7', { inputTokens: M }, '5.50'],
    [
      'no surcharge before the 4.5 models',
      'eu.anthropic.claude-opus-4-1-20250805-v1:0',
      { inputTokens: M },
      '15.00',
    ],
    [
      'a split cache write',
      'claude-opus-4-8',
      { cacheWriteTokens: 100_000, reported1hTokens: 60_000 },
      '0.85',
    ],
    ['fast mode', 'claude-opus-5-5', { outputTokens: M, fast: true }, '40.00'],
    ['fast mode on Opus 4.7', 'claude-opus-4-7', { outputTokens: M, fast: true }, '150.00'],
    ['at the tier', 'claude-haiku-5-5', { inputTokens: 100_000, outputTokens: 1000 }, '0.0105'],
    [
      'past the tier, by cache reads',
      'claude-haiku-5-5',
      { inputTokens: 100_000, cacheReadTokens: 1, outputTokens: 1000 },
      '0.05250005',
    ],
    ["Codex's cached input", 'gpt-5.3-codex', { inputTokens: 933, cacheReadTokens: 13_696 }, '0.00402955'],
    [
      'a fraction of a nano-dollar, rounded once',
      'us.anthropic.claude-haiku-5-5',
      { cacheWriteTokens: 3 },
      '0.000000413',
    ],
  ])('%s', (_name, model, usage, expected) => expect(cost(model, usage)).toBe(expected));

  test.each([
    ['claude-sonnet-5-5', { cacheReadTokens: M }, '2026-10-07', '0.20', '0.10'],
    ['claude-opus-4-6', { inputTokens: M, outputTokens: M }, '2026-03-13', '47.50', '30.00'],
    ['claude-sonnet-4-5', { inputTokens: M, outputTokens: M }, '2026-04-30', '28.50', '18.00'],
    ['gemini-4-argon', { inputTokens: M, outputTokens: M }, '2026-12-01', '12.00', '24.00'],
    ['gemini-3.8-flash', { inputTokens: M }, '2027-01-01', '0.75', '1.50'],
  ])('%s is priced as of the request', (model, usage, day, before, after) => {
    expect(cost(model, usage, new Date(Date.parse(day) - 1).toISOString())).toBe(before);
    expect(cost(model, usage, day)).toBe(after);
  });

  test.each([
    'claude-opus-9',
    'claude-opus-5-7',
    'claude-opus-5-5-mini',
    'acme-haiku',
    'gpt-6.3-astra-mini',
    'codex-auto-review',
    'google/gemini-3-flash',
    'constructor',
  ])("%s has no price, and keeps the client's figure", (model) => {
    expect(price(model, { inputTokens: M, reportedNanos: 2e9 })).toMatchObject({
      costNanos: 2_000_000_000n,
      rates: null,
    });
    expect(cost(model, { inputTokens: M })).toBe('0.00');
  });
});

describe('100,000 tokens in and 10,000 out', () => {
  const usage = { inputTokens: 100_000, outputTokens: 10_000 };

  test.each([
    // At $2 and $12 a million.
    ['gpt-5.6-terra', undefined, '0.32'],
    ['gpt-5.6-terra', 'priority', '0.64'],
    ['gpt-5.6-terra', 'fast', '0.64'],
    ['gpt-5.6-terra', 'flex', '0.16'],
    ['gpt-5.6-terra', 'ultrafast', '0.32'],
    ['gpt-5.6-terra', 'default', '0.32'],
    ['gpt-5.6-terra', 'constructor', '0.32'],
    // At $12.50 and $75, which is 2.5 times its standard rates.
    ['gpt-5.5', 'priority', '2.00'],
    // Three times $2 and $10.
    ['gpt-6.2-sol', 'ultrafast', '0.90'],
    ['claude-sonnet-4-6', 'priority', '0.45'],
  ])('on %s in the service tier %s', (model, serviceTier, expected) =>
    expect(cost(model, { ...usage, serviceTier })).toBe(expected),
  );

  test.each([
    ['global.anthropic.claude-sonnet-4-6', '0.45'],
    ['anthropic.claude-sonnet-4-6', '0.495'],
    ['us-gov.anthropic.claude-sonnet-4-6', '0.54'],
    ['arn:aws-us-gov:bedrock:us-gov-west-1::foundation-model/anthropic.claude-sonnet-4-6', '0.54'],
    ['anthropic.claude-sonnet-4-20250514-v1:0', '0.45'],
    ['global.openai.gpt-5.6-terra', '0.32'],
    ['openai.gpt-5.6-terra', '0.352'],
  ])('on the endpoint %s', (model, expected) => expect(cost(model, usage)).toBe(expected));

  test('with a discount of 10%, a region and a tier', () => {
    const term = {
      kind: 'DISCOUNT',
      subject: '*',
      from: '2026-01-01',
      to: '2026-12-31',
      value: { percent: 10 },
    };
    const book = new PriceBook(new Contract([term], () => '2026-12-25'));
    const request = { ...NOTHING, ...usage, atMs: Date.parse('2026-12-25'), serviceTier: 'priority' };
    // 0.32 × 0.9 × 1.1 × 2.
    expect(formatUsd(book.price({ ...request, model: 'openai.gpt-5.6-terra' }).costNanos)).toBe('0.6336');
  });
});

describe('a cache write with no split', () => {
  const usage = { inputTokens: 2, outputTokens: 4, cacheReadTokens: 9179, cacheWriteTokens: 13_356 };
  test.each([
    ['all for an hour', 2_765_190, '0.00276519'],
    ['1,000 tokens for an hour', 1_838_490, '0.00183849'],
    ['above both prices', 3_000_000, '0.00176349'],
    ['below both', 1_000_000, '0.00176349'],
    ['no reported cost', null, '0.00176349'],
  ])('%s', (_name, reportedNanos, expected) =>
    expect(cost('claude-haiku-5-5', { ...usage, reportedNanos })).toBe(expected),
  );

  test('is inferred before the regional surcharge, which the client leaves out', () => {
    expect(cost('us.anthropic.claude-haiku-5-5', { ...usage, reportedNanos: 2_765_190 })).toBe('0.003041709');
  });
});

test.each([
  ['claude-haiku-4-5-20251001', 'claude-haiku-4-5', false],
  ['claude-opus-4-20250514', 'claude-opus-4', false],
  ['claude-opus-4-0', 'claude-opus-4', false],
  ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', 'claude-sonnet-4-5', true],
  ['global.anthropic.claude-opus-4-6-v1', 'claude-opus-4-6', false],
  ['anthropic.claude-opus-5', 'claude-opus-5', true],
  ['arn:aws:bedrock:eu-west-1:1:inference-profile/eu.anthropic.claude-opus-5-5[1m]', 'claude-opus-5-5', true],
  ['claude-sonnet-4-5@20250929', 'claude-sonnet-4-5', false],
  ['anthropic/claude-sonnet-4.5', 'claude-sonnet-4-5', false],
  ['Claude-4.5-Sonnet', 'claude-sonnet-4-5', false],
  ['claude-3-7-sonnet-latest', 'claude-3-7-sonnet', false],
  ['claude-haiku-3.5', 'claude-3-5-haiku', false],
  ['openai/GPT-5', 'gpt-5', false],
  ['azure/gpt-5.6-terra', 'gpt-5.6-terra', false],
  ['azure/our-deployment', 'azure/our-deployment', false],
  ['openai.gpt-6.3-astra', 'gpt-6.3-astra', true],
  ['global.openai.gpt-5.6-luna', 'gpt-5.6-luna', false],
  ['claude-opus-4-6@default', 'claude-opus-4-6', false],
  ['claude-opus-4-6@default[1m]', 'claude-opus-4-6', false],
  ['Claude Opus 4.5', 'claude-opus-4-5', false],
  ['Claude Haiku 3.5', 'claude-3-5-haiku', false],
  ['GPT-5.6 Terra', 'gpt-5.6-terra', false],
  ['Our Own Model', 'Our Own Model', false],
  ['gemini-3.1-pro-preview-customtools', 'gemini-3.1-pro-preview', false],
  ['gemini-3-flash', 'gemini-3.5-flash', false],
  ['gemini-3-flash-preview', 'gemini-3-flash-preview', false],
  ['acme-gateway-smart', 'acme-gateway-smart', false],
])('%s is %s', (raw, id, regional) => expect(readModelName(raw)).toEqual({ id, regional }));

test.each([
  ['claude-code', 'firstParty', 'Claude Opus 4.5', 'Anthropic'],
  ['claude-code', 'bedrock', 'claude-opus-5', 'AWS'],
  ['claude-code', 'foundry', 'claude-opus-5', 'Microsoft'],
  ['claude-code', 'gateway', 'claude-opus-5', 'gateway'],
  ['claude-code', undefined, 'claude-opus-4-6@default', 'Google'],
  ['claude-code', undefined, 'us.anthropic.claude-opus-5', 'AWS'],
  ['codex', undefined, 'openai/gpt-5.5', 'OpenAI'],
  ['codex', undefined, 'openai.gpt-5.5', 'AWS'],
  ['codex', undefined, 'azure/gpt-5.5', 'Microsoft'],
  ['gemini-cli', undefined, 'gemini-2.5-pro', 'Google'],
])('%s through %s on %s is billed by %s', (codingAgent, provider, model, vendor) =>
  expect(vendorOf({ codingAgent, provider, model })).toBe(vendor),
);

test('a change to a tier is a change of price, and the order of keys is not', () => {
  const line = { models: ['m'], rates: { input: 1, output: 2 } };
  const tiers = (serviceTiers) => [{ ...line, serviceTiers }];
  const always = [{ modelId: 'm', sinceMs: -Infinity, beforeMs: Infinity }];
  expect(priceChanges([line], tiers({ priority: 2 }))).toEqual(always);
  expect(priceChanges(tiers({ priority: 2.5 }), tiers({ priority: 2 }))).toEqual(always);
  expect(priceChanges(tiers({ flex: 0.5, priority: 2 }), tiers({ priority: 2, flex: 0.5 }))).toEqual([]);
});

describe('money', () => {
  test('survives being written and read', () => {
    const amounts = fc.bigInt({ min: -(10n ** 20n), max: 10n ** 20n });
    fc.assert(
      fc.property(amounts, (nanos) => parseUsd(formatUsd(nanos)) === nanos),
      { seed: 1 },
    );
  });

  test.each(['', '1e3', '1,200', '$5', '0.0000000001', 'NaN'])('"%s" is no amount', (text) =>
    expect(parseUsd(text)).toBeUndefined(),
  );

  test.each([
    [1_234_505_000_000n, '$1,234.51'],
    [0n, '$0.00'],
    [361_000n, '$0.00036'],
  ])('%s shows as %s', (nanos, text) => expect(displayUsd(nanos)).toBe(text));
});
