import { expect, onTestFinished, test, vi } from 'vitest';
import { outcomeOfAnswer } from '../src/webhook/transport';

test.for([
  [200, '', { kind: 'delivered' }],
  [202, '', { kind: 'delivered' }],
  [204, '', { kind: 'delivered' }],
  [410, '5', { kind: 'dead', cause: 'HTTP 410' }],
  [429, '2', { kind: 'retry', cause: 'HTTP 429', afterMs: 2000 }],
  [503, 'Fri, 25 Dec 2026 18:01:30 GMT', { kind: 'retry', cause: 'HTTP 503', afterMs: 90_000 }],
  [503, 'Fri, 25 Dec 2026 17:00:00 GMT', { kind: 'retry', cause: 'HTTP 503' }],
  [500, '', { kind: 'retry', cause: 'HTTP 500' }],
  [307, '', { kind: 'unclear', cause: 'HTTP 307' }],
  [401, '', { kind: 'unclear', cause: 'HTTP 401' }],
] as const)('%i with Retry-After %j', ([status, retryAfter, outcome]) => {
  vi.setSystemTime('2026-12-25T18:00:00Z');
  onTestFinished(() => void vi.useRealTimers());
  const response = new Response(null, { status, headers: { 'retry-after': retryAfter } });
  expect(outcomeOfAnswer(response)).toEqual(outcome);
});
