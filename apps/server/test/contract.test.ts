import { emailOf, logs, request } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spent } from './month-end';

const service = useService();
const NOVEMBER = { from: '2026-11-01', to: '2026-11-30' };
const ARN = 'arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/AbC123';
const rates = (input) => ({ input, output: '10', cacheRead: '0.25', cacheWrite5m: '3', cacheWrite1h: '5' });
const million = (model, day, attributes) =>
  request({ model, input_tokens: 1e6, cost_usd: 7, ...attributes }, `2026-11-${day}T12:00:00Z`);
const restated = async (org) =>
  (await org.org('restatements { doneRequests }')).restatements.map(({ doneRequests }) => doneRequests);

test('a discount restates its own days alone, never the reported cost, and can be taken back', async () => {
  const org = await service.org();
  await org.send(
    logs([spent(1, '2026-11-09', 10), spent(1, '2026-11-10', 100), spent(1, '2026-11-12', 1000)]),
  );
  await org.settled();
  const { id } = await org.mutate('setDiscount', { percent: 12.5, from: '2026-11-10', to: '2026-11-11' });
  expect(await org.total('cost reportedCost', NOVEMBER)).toEqual({
    cost: '1097.50',
    reportedCost: '1110.00',
  });
  expect(await restated(org)).toEqual(['1']);
  expect(await (await service.org()).refusal(`mutation { removeContractTerm(id: ${id}) { id } }`)).toBe(
    'NOT_FOUND',
  );
  await org.data(`mutation { removeContractTerm(id: ${id}) { id } }`);
  expect(await org.total('cost', NOVEMBER)).toEqual({ cost: '1110.00' });
});

test('unpriced models are listed until an alias or own rates price them', async () => {
  const org = await service.org();
  await org.mutate('setDiscount', { percent: 10 });
  await org.send(
    logs([
      million(ARN, '02'),
      million(ARN, '05'),
      million('claude-opus-9', '03'),
      million('claude-sonnet-5', '03'),
    ]),
  );
  const unpriced = async () => {
    await org.settled();
    return (
      await org.org(
        'unpricedModels(from: "2026-11-01", to: "2026-11-30") { model volume { requests tokens reportedCost firstDay lastDay } }',
      )
    ).unpricedModels;
  };
  expect(await unpriced()).toMatchObject([
    {
      model: ARN,
      volume: {
        requests: '2',
        tokens: '2000000',
        reportedCost: '14.00',
        firstDay: '2026-11-02',
        lastDay: '2026-11-05',
      },
    },
    { model: 'claude-opus-9', volume: { requests: '1' } },
  ]);

  await org.mutate('setModelAlias', { name: ARN, model: 'us.anthropic.claude-opus-4-7' });
  await org.mutate('setModelRates', { model: 'claude-opus-9', rates: rates('3.25') });
  await org.mutate('setDiscount', { percent: 50, model: 'claude-sonnet-*' });
  expect(await unpriced()).toEqual([]);
  // Two million at $5, with 10% for the region and 10% off; own rates with nothing off; $2 at half price.
  expect(await org.costs('MODEL', NOVEMBER)).toEqual({
    'claude-opus-4-7': '9.90',
    'claude-opus-9': '3.25',
    'claude-sonnet-5': '1.00',
  });
});

test.each([
  'setDiscount(input: { percent: 101 })',
  'setDiscount(input: { percent: 5, from: "2026-02-01", to: "2026-01-01" })',
  'setModelAlias(input: { name: "acme-*", model: "claude-opus-5" })',
])('%s is refused', async (call) => {
  expect(await (await service.org()).refusal(`mutation { ${call} { id } }`)).toBe('BAD_USER_INPUT');
});

test('repricing equals ingesting afresh under the new prices', async () => {
  const models = [
    'claude-opus-5-5',
    'claude-haiku-5-5',
    'us.anthropic.claude-opus-4-7',
    'acme-smart',
    'claude-opus-9',
  ];
  const day = fc.integer({ min: 10, max: 14 }).map((number) => `2026-11-${number}`);
  const tokens = fc.integer({ min: 0, max: 150_000 });
  const use = fc.tuple(
    fc.record({
      'user.email': fc.constantFrom(emailOf(1), emailOf(2)),
      model: fc.constantFrom(...models),
      query_source: fc.constantFrom('repl_main_thread', 'agent_summary'),
      speed: fc.constantFrom('normal', 'fast'),
      input_tokens: tokens,
      output_tokens: tokens,
      cache_read_tokens: tokens,
      cache_creation_tokens: tokens,
      cost_usd: fc.integer({ min: 1, max: 300 }).map((cents) => cents / 100),
    }),
    fc.integer({ min: 0, max: 6 * 24 }).map((hours) => Date.parse('2026-11-09') + hours * 3_600_000),
  );
  const change = fc
    .tuple(
      fc.oneof(
        fc.tuple(
          fc.constant('setDiscount'),
          fc.record({
            percent: fc.integer({ min: 1, max: 60 }),
            model: fc.constantFrom('*', 'claude-opus-*'),
          }),
        ),
        fc.tuple(
          fc.constant('setModelRates'),
          fc.record({
            model: fc.constantFrom(...models),
            rates: fc.constantFrom(rates('1.5'), rates('0.333333')),
          }),
        ),
        fc.tuple(
          fc.constant('setModelAlias'),
          fc.record({ name: fc.constant('acme-smart'), model: fc.constantFrom(...models.slice(0, 3)) }),
        ),
      ),
      day,
      fc.option(day, { nil: undefined }),
    )
    .map(([[name, input], from, to]) => [name, { ...input, from, to: to && to < from ? from : to }]);
  const figures = 'requests cost unpricedRequests tokenBilledCost narration { cost }';
  const everything = `trend { spend { ${figures} } } savings { remedy cash unknownBilling }
    ${['MODEL', 'MEMBER', 'SUBAGENT_TYPE'].map((by) => `${by}: breakdown(by: ${by}) { rows { label spend { ${figures} } } }`).join(' ')}`;

  await fc.assert(
    fc.asyncProperty(
      fc.array(use, { minLength: 40, maxLength: 60 }),
      fc.array(change, { minLength: 3, maxLength: 5 }),
      async (uses, changes) => {
        const [repriced, fresh] = [
          await service.org({ timeZone: 'Asia/Kolkata' }),
          await service.org({ timeZone: 'Asia/Kolkata' }),
        ];
        const records = uses.map(([attributes, at]) => request(attributes, at));
        await repriced.send(logs(records.slice(10)));
        await repriced.settled();
        for (const [index, [name, input]] of changes.entries()) {
          await Promise.all([
            repriced.mutate(name, input),
            fresh.mutate(name, input),
            index === 1 && repriced.send(logs(records.slice(0, 10))),
          ]);
        }
        await fresh.settled();
        await fresh.send(logs(records));
        const expected = await fresh.spend(everything, NOVEMBER);
        expect(await repriced.spend(everything, NOVEMBER)).toEqual(expected);
      },
    ),
    { seed: 6, numRuns: 4, endOnFailure: true },
  );
});

test('a second discount from the same day replaces the first and says so, unless both are to be kept', async () => {
  const org = await service.org();
  await org.send(logs([spent(1, '2026-11-10', 100), spent(1, '2026-11-20', 1000)]));
  const set = (input) =>
    org.warnings(`mutation { setDiscount(input: { from: "2026-11-01", ${input} }) { id } }`);
  expect(await set('percent: 10')).toEqual([]);
  expect(await set('percent: 50, to: "2026-11-15"')).toEqual([
    'This replaced 10% off every model, from 2026-11-01.',
  ]);
  expect(await org.total('cost', NOVEMBER)).toEqual({ cost: '1050.00' });

  expect(await set('percent: 10, keepOthers: true')).toEqual([]);
  expect(await org.total('cost', NOVEMBER)).toEqual({ cost: '950.00' });
  expect(await set('percent: 10')).toEqual([]);
  expect(await set('percent: 20, to: "2026-11-30"')).toHaveLength(2);
  expect(await org.total('cost', NOVEMBER)).toEqual({ cost: '880.00' });
});

test('a term on a name that matches nothing is taken with a warning, and own rates take a pattern', async () => {
  const org = await service.org();
  await org.send(logs([million('claude-opus-5-5', '02'), million('gateway', '02')]));
  await org.settled();
  const faults = async (call) =>
    ((await org.ask(`mutation { ${call} { id } }`)).extensions?.warnings ?? []).map(
      ({ field, message }) => `${field}: ${message}`,
    );
  expect(await faults('setDiscount(input: { percent: 5, model: "Opus 5.5" })')).toEqual([
    expect.stringMatching(/^model: "Opus 5.5" matches no model .* Did you mean claude-opus-5-5/),
  ]);
  expect(await faults('setModelAlias(input: { name: "gatway", model: "opus" })')).toEqual([
    expect.stringMatching(/^name: "gatway" .* Did you mean gateway/),
    expect.stringMatching(/^model: "opus" /),
  ]);
  expect(
    await faults('setModelAlias(input: { name: "Gateway", model: "us.anthropic.claude-opus-4-7" })'),
  ).toEqual([]);

  await org.mutate('setModelRates', { model: 'claude-opus-*', rates: rates('2') });
  // $2 each, and a tenth more on the alias, whose model is a regional one.
  expect(await org.total('cost', NOVEMBER)).toEqual({ cost: '4.20' });
});
