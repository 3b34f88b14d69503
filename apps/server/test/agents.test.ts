import { capture, CAPTURE_DAYS, event, logs, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';

const service = useService();
const COUNTS = 'requests inputTokens cacheReadTokens outputTokens cost unpricedRequests';

async function totalOf(name) {
  const org = await service.org();
  await org.send(...capture(name).posts, ...capture(name).posts);
  return org.total(COUNTS, CAPTURE_DAYS);
}

test("Codex's capture is one request, on its default model", async () => {
  // 3,000 × 8 + 9,000 × 0.40 + 300 × 40.
  expect(await totalOf('codex-json')).toEqual({
    requests: '1',
    inputTokens: '3000',
    cacheReadTokens: '9000',
    outputTokens: '300',
    cost: '0.0396',
    unpricedRequests: '0',
  });
});

test("Gemini CLI's capture is two requests, with thoughts as output", async () => {
  // 700 × 0.30 + 20 × 2.50 on Flash-Lite, and 3,000 × 0.75 + 9,000 × 0.075 + 300 × 3.75 on Flash.
  expect(await totalOf('gemini-json')).toEqual({
    requests: '2',
    inputTokens: '3700',
    cacheReadTokens: '9000',
    outputTokens: '320',
    cost: '0.00431',
    unpricedRequests: '0',
  });
});

test("Codex's cached input is priced apart, a ChatGPT sign-in is a subscription, and other agents stay out of shares", async () => {
  const org = await service.org();
  const response = {
    'event.kind': 'response.completed',
    model: 'gpt-5.3-codex',
    auth_mode: 'Chatgpt',
    input_token_count: '14629',
    cached_token_count: 13_696,
  };
  const gemini = { model: 'gemini-2.5-flash', role: 'utility_router', input_token_count: 1_000_000 };
  await org.send(
    logs([
      event('codex.sse_event', response),
      event('gemini_cli.api_response', gemini),
      spending(3),
      spending(1, { query_source: 'agent_summary' }),
    ]),
  );

  // 933 × 1.75 + 13,696 × 0.175.
  expect(await org.costs('CODING_AGENT')).toEqual({
    'claude-code': '4.00',
    'gemini-cli': '0.30',
    codex: '0.00402955',
  });
  expect(await org.total('inputTokens subscriptionValue', { codingAgents: ['codex'] })).toEqual({
    inputTokens: '933',
    subscriptionValue: '0.00402955',
  });
  expect(
    await org.spend('total { narration { ofCost } overhead { ofCost } } coverage { findings { kind } }'),
  ).toEqual({
    total: { narration: { ofCost: 0.25 }, overhead: { ofCost: 0.25 } },
    coverage: { findings: [] },
  });
});
