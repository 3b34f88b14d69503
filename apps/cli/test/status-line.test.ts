import { once } from 'node:events';
import { createServer } from 'node:http';
import { logs, Program, spending, TOKENTAB } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, onTestFinished, test } from 'vitest';
import { newsIn, readingsIn } from '../src/status-line/readings';
import { lineOf } from '../src/status-line/wording';
import { Laptop } from './laptop';

const service = useService();

const inMinutes = (minutes) => Math.round(Date.now() / 1000) + minutes * 60;
const inputWith = (used, resetsAt = inMinutes(90)) =>
  JSON.stringify({
    session_id: 's',
    cwd: '/src',
    rate_limits: { five_hour: { used_percentage: used, resets_at: resetsAt } },
  });

async function redraw(laptop, input, ...args) {
  const program = new Program([TOKENTAB, 'statusline', ...args], { HOME: laptop.home, ...laptop.env });
  program.child.stdin.end(input);
  expect(await program.exited).toBe(0);
  return program.stdout;
}

test("it prints the member's spend and quota, and reports the quota", async () => {
  service.now = new Date();
  const org = await service.org();
  await org.send(
    logs([
      spending(3.2, { 'anthropic.provider': 'vertex' }, service.now.getTime()),
      spending(12, { 'anthropic.plan': 'max' }, service.now.getTime()),
      spending(50, { 'user.email': 'dev-02@example.com' }, service.now.getTime()),
    ]),
  );
  await org.mutate('createBudget', {
    name: 'Tokens',
    measure: 'TOKEN_BILLED_COST',
    scope: 'EACH_MEMBER',
    limit: '10',
  });
  await org.settled();
  const member = await org.newKey('MEMBER', { memberEmail: 'dev-01@example.com' });
  const laptop = new Laptop();
  laptop.env = { TOKENTAB_URL: service.url, TOKENTAB_KEY: member.key };
  const resetsAt = inMinutes(90);

  expect(await redraw(laptop, inputWith(42.5, resetsAt))).toBe(
    '5h 42% (resets in 1h 30m) · Tokentab: fetching your spend\n',
  );
  await expect
    .poll(() => redraw(laptop, inputWith(42.5, resetsAt)), { interval: 300 })
    .toMatch(
      /^today \$3.20 token-billed, \$12.00 subscription value · Tokens \$3.20 of \$10.00 · 5h 42% \(resets in 1h \d+m\)\n$/,
    );
  expect(await member.org('quota { kind usedPercent resetsAt }')).toEqual({
    quota: [{ kind: 'FIVE_HOUR', usedPercent: 42.5, resetsAt: new Date(resetsAt * 1000).toISOString() }],
  });
  await redraw(laptop, inputWith(91, resetsAt));
  await expect.poll(() => member.org('quota { usedPercent }')).toEqual({ quota: [{ usedPercent: 91 }] });
});

test('it ends while the service is still silent, and wraps another command with the same input', async () => {
  const silent = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void silent.close());
  await once(silent, 'listening');
  const asked = once(silent, 'request');
  const laptop = new Laptop();
  const args = ['--url', `http://127.0.0.1:${silent.address().port}`, '--key', 'k', '--wrap', 'cat; exit 3'];
  const input = inputWith(7);

  expect(await redraw(laptop, input, ...args)).toBe(
    `${input}\n5h 7% (resets in 1h 30m) · Tokentab: fetching your spend\n`,
  );
  const [, response] = await asked;
  expect(response.socket.destroyed).toBe(false);
  response.writeHead(502).end();
  await expect
    .poll(() => redraw(laptop, '', ...args.slice(0, 4)), { interval: 300 })
    .toContain('answered 502');
});

test('without a key it still shows the quota, and says what is missing', async () => {
  expect(await redraw(new Laptop(), inputWith(7))).toMatch(/^5h 7% .* Give your MEMBER key/);
});

test.for([
  ['no input', ''],
  ['null', 'null'],
  ['no limits', '{"rate_limits":null}'],
  ['a window that is over', inputWith(50, inMinutes(-1))],
  ['a reset in milliseconds', inputWith(50, inMinutes(5) * 1000)],
  ['a time where the percentage belongs', inputWith(inMinutes(5))],
  ['no percentage', inputWith(null)],
])('%s gives no reading', ([, input]) => {
  expect(readingsIn(input, Date.now())).toEqual({});
});

test("an idle session's lower reading is no news, and the next window's is", () => {
  const reading = (usedPercent, hour) => ({
    fiveHour: { usedPercent, resetsAt: `2026-12-25T${hour}:00:00Z` },
  });
  expect(newsIn(reading(40, 12), reading(60, 12))).toEqual({});
  expect(newsIn(reading(60.9, 12), reading(60, 12))).toEqual({});
  expect(newsIn(reading(1, 17), reading(60, 12))).toEqual(reading(1, 17));
});

test('old figures say their age', () => {
  const today = { tokenBilledCost: '0.00', subscriptionValue: '0.00', unknownBillingCost: '1.50' };
  expect(lineOf({ figures: { atMs: 0, today } }, {}, 26 * 3_600_000)).toBe(
    'today $1.50 unknown billing, as of 1d 2h ago',
  );
});
