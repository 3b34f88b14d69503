import { dev, emailOf, logs, request, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';
import { loadRoster, spent } from './month-end';

const service = useService();

const SEAT = { 'anthropic.plan': 'max' };
const SUBAGENT = { query_source: 'agent:builtin:Explore' };
const PARTS = 'saving { cashOrNull subscriptionValueOrNull }';

async function list(client, { selection = '', choice = '', filter = {} } = {}) {
  const { opportunities } = await client.spend(
    `opportunities${choice} { kind ${PARTS} ${selection} }`,
    filter,
  );
  return opportunities.map(({ kind, saving, ...rest }) => [
    kind,
    ...Object.values(saving),
    ...Object.values(rest),
  ]);
}

async function orgWith(...requests) {
  const org = await service.org({ defaultBillingMode: 'TOKEN' });
  await org.send(logs(requests));
  return org;
}

// For a million tokens in, out, read and written, Opus 5.5 takes $4, $20, $0.20 and $5, and Sonnet 5.6 half of each.
test.concurrent('every saving on tokens is what it comes to by hand, the most cash first', async () => {
  const org = await orgWith(
    // A fork: $0.02 + $0.001. Its note on Haiku 5.5 would cost 2,000 × $0.10 + 50 × $0.50 a million.
    request({ query_source: 'agent_summary', cache_read_tokens: 100_000, output_tokens: 50 }),
    spending(3, { query_source: 'prompt_suggestion', ...SEAT }),
    // $5 to write what $0.20 would have read.
    request({ cache_creation_tokens: 1_000_000, cache_outcome: 'miss', cache_miss_cause: 'ttl_expired' }),
    // $4 + $2 + $2, and half of that on Sonnet. Haiku is cheaper already.
    request({ ...SUBAGENT, input_tokens: 1_000_000, output_tokens: 100_000, cache_read_tokens: 10_000_000 }),
    spending(2, { ...SUBAGENT, ...SEAT }),
    request({ ...SUBAGENT, model: 'claude-haiku-5-5', input_tokens: 50_000 }),
    // Five times $0.02 + $0.005. At the limit there is no surcharge.
    request({ model: 'claude-haiku-5-5', input_tokens: 200_000, output_tokens: 10_000 }),
    request({ model: 'claude-haiku-5-5', input_tokens: 100_000 }),
    // Each costs $8 in place of $4, and a seat would have covered the second.
    request({ speed: 'fast', input_tokens: 1_000_000 }),
    request({ speed: 'fast', input_tokens: 1_000_000, ...SEAT }),
  );
  expect(await list(org, { selection: 'estimated setting' })).toEqual([
    ['FAST_MODE', '12.00', '0.00', false, 'CLAUDE_CODE_DISABLE_FAST_MODE=1'],
    ['CACHE_MISSES', '4.80', '0.00', true, null],
    ['CHEAPER_MODEL', '4.00', '1.00', true, 'CLAUDE_CODE_SUBAGENT_MODEL=claude-sonnet-5-6'],
    ['LONG_PROMPTS', '0.10', '0.00', false, 'CLAUDE_CODE_AUTO_COMPACT_WINDOW=100000'],
    ['DISABLE_NARRATION', '0.021', '0.00', false, 'CLAUDE_CODE_DISABLE_AGENT_PROGRESS_SUMMARIES=1'],
    ['SHORT_NOTES_NARRATION', '0.020775', '0.00', true, 'claude update'],
    ['DISABLE_SUGGESTIONS', '0.00', '3.00', false, 'CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION=false'],
  ]);
  const [, , cheaper, , narration] = await list(org, { selection: 'overlaps evidence' });
  expect(cheaper.slice(3)).toEqual([['CACHE_MISSES', 'LONG_PROMPTS'], 'It ran on claude-opus-5-5.']);
  expect(narration[3]).toEqual(['FAST_MODE', 'CACHE_MISSES', 'LONG_PROMPTS', 'SHORT_NOTES_NARRATION']);
});

test.concurrent(
  "another model is priced with its own surcharge, the request's region and the contract",
  async () => {
    const org = await orgWith(
      request({ input_tokens: 100_000 }),
      request({ input_tokens: 200_000 }),
      request({ input_tokens: 100_000, model: 'us.anthropic.claude-opus-5-5' }),
    );
    const choice = (model) => `(cheaperModel: { model: "${model}", categories: [MAIN] })`;
    // $0.40 less $0.01, $0.80 less $0.10 at five times the rate, and $0.44 less $0.011.
    expect(await list(org, { choice: choice('claude-haiku-5-5') })).toEqual([
      ['CHEAPER_MODEL', '1.519', '0.00'],
    ]);
    await org.mutate('setDiscount', { model: 'claude-sonnet-*', percent: 50 });
    // A quarter of $1.64 is left.
    expect(await list(org, { choice: choice('Claude Sonnet 5.6') })).toEqual([
      ['CHEAPER_MODEL', '1.23', '0.00'],
    ]);
    // Where Opus is the cheaper now, it stays. The rest is a quarter of $0.44.
    await org.mutate('setDiscount', { model: 'claude-opus-*', percent: 90, vendor: 'Anthropic' });
    expect(await list(org, { choice: choice('claude-sonnet-5-6') })).toEqual([
      ['CHEAPER_MODEL', '0.33', '0.00'],
    ]);
    expect(await list(org, { choice: choice('gpt-6.1-terra') })).toEqual([]);
    await expect(list(org, { choice: choice('claude-sonet-5-6') })).rejects.toThrow(
      'Did you mean claude-sonnet-5-6?',
    );
  },
);

test.concurrent("seats are ranked by the advice's saving over as many days", async () => {
  const org = await service.org();
  await loadRoster(org, `email,plan,fee\n${emailOf(1)},Team Premium,125\n${emailOf(2)},API,`);
  // In 73 days $43.80 and $876, which is $18.25 and $365 a month.
  await org.send(
    logs(['2026-10-13', '2026-12-24'].flatMap((day) => [spent(1, day, 21.9), spent(2, day, 438)])),
  );
  // A fifth of a year: 2.4 times ($365 − $125) and ($125 − $18.25).
  const filter = { from: '2026-10-13', to: '2026-12-24' };
  expect(await list(org, { filter, selection: 'overlaps' })).toEqual([
    ['MORE_SEATS', '576.00', '0.00', []],
    ['FEWER_SEATS', '256.20', '0.00', []],
  ]);
  expect(await list(org, { filter: { from: '2026-01-01', to: '2026-12-24' } })).toEqual(
    await list(org, { filter }),
  );
  expect(await list(org, { filter: { ...filter, billingModes: ['TOKEN'] } })).toEqual([]);
});

test.concurrent(
  'in aggregate-only mode, a saving of too few people is withheld, and ranks last',
  async () => {
    const org = await orgWith(
      ...[1, 2, 3].flatMap((number) => [
        spending(1, dev(number)),
        spending(2, { ...dev(number), ...SUBAGENT }),
      ]),
      request({ ...SUBAGENT, model: 'claude-opus-5', input_tokens: 100_000 }),
      request({ speed: 'fast', input_tokens: 9_000_000 }),
    );
    await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 3 });
    expect((await list(org, { selection: 'evidence' })).slice(0, 2)).toEqual([
      ['CHEAPER_MODEL', '3.00', '0.00', 'It ran on claude-opus-5-5.'],
      ['FAST_MODE', null, null, 'Too few people are behind it to say more.'],
    ]);
  },
);
