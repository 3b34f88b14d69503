import { addDays, dateFromDay, type Day, HOUR_MS } from '@tokentab/platform';
import { sampleLogs, type SampleSession } from '@tokentab/telemetry';
import type { DemoApi } from './api';

const LOAD_TEST = 'load-test';

/** So that Data health has a refusal, a held request, a wrong clock and something to void. */
export async function sendMishaps(clients: DemoApi, sessions: SampleSession[], today: Day): Promise<void> {
  await (await clients.send('/v1/logs', '{"resourceLogs": [')).arrayBuffer();
  const like = sessions.find(({ email }) => email) as SampleSession;
  const request = like.events.find((event) => event.kind === 'request');
  if (!request) return;
  const oneRequest = (id: string, day: Day, change: Partial<typeof request> = {}): SampleSession => ({
    ...like,
    id,
    events: [{ ...request, atMs: dateFromDay(day).getTime() + 9 * HOUR_MS, ...change }],
  });
  await clients.post(
    '/v1/logs',
    sampleLogs([
      oneRequest('broken-gateway', addDays(today, -2), { inputTokens: 999_999_999, costUsd: 0.01 }),
      oneRequest('wrong-clock', '2021-01-01'),
      oneRequest(LOAD_TEST, addDays(today, -3)),
    ]),
  );
}

export async function voidLoadTest(admin: DemoApi, today: Day): Promise<void> {
  await admin.ask(
    'mutation ($filter: SpendFilter!) { voidRequests(filter: $filter, reason: "A load test against a mock model") { id } }',
    {
      filter: { from: addDays(today, -3), to: today, clientSessionIds: [LOAD_TEST] },
    },
  );
}
