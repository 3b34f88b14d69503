import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { capture, CAPTURE_DAYS, costMetric, logs, spending, transcriptsOf } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, onTestFinished, test } from 'vitest';
import { Laptop } from './laptop';

const service = useService();

const CAPTURES = ['work', 'background-transcripts'];
const COUNTS = 'requests inputTokens outputTokens cacheReadTokens cacheWriteTokens';
const EVERYTHING = `
  total { ${COUNTS} cost reportedCost unknownBillingCost narration { cost ofCost } }
  ${['MEMBER', 'SOURCE', 'EFFORT', 'REPOSITORY'].map((by) => `${by}: breakdown(by: ${by}) { rows { label spend { cost } } }`)}
  coverage { metricCost missingEventCost missingAuxiliaryCost hiddenCost lostEvents narrationShare { seen atMost } findings { kind cost } }`;

const to = (org) => ['--url', service.url, '--key', org.ingest.key];
const jsonLines = (...lines) => lines.map((line) => JSON.stringify(line)).join('\n');
const time = (minute) => `2026-12-10T12:${String(minute).padStart(2, '0')}:00Z`;
/** Opus 5.5 takes $4 for a million input tokens. */
const reply = (dollars, minute, sessionId = 'session-1', timestamp = time(minute)) => ({
  type: 'assistant',
  requestId: `transcribed_${minute}`,
  sessionId,
  timestamp,
  message: { model: 'claude-opus-5-5', usage: { input_tokens: dollars * 250_000 } },
});
const total = (totalCostUSD, sessionId = 'session-1') => ({ type: 'cost-state', sessionId, totalCostUSD });

test.each(CAPTURES)(
  '%s gives its transcripts, and with its telemetry in either order just that',
  async (name) => {
    const { posts, expected } = capture(name);
    const [alone, before, after] = await Promise.all([service.org(), service.org(), service.org()]);
    await Promise.all([alone.send(...posts), after.send(...posts)]);
    const laptop = new Laptop();
    const [first] = await Promise.all(
      [before, after].map((org) => laptop.run('import', transcriptsOf(name), ...to(org))),
    );
    const { reportedCost, ...counts } = expected.transcripts.total;
    expect([first.code, first.stdout]).toEqual([
      0,
      expect.stringContaining(`${counts.requests} new, and 0 that`),
    ]);

    const imported = await before.spend(EVERYTHING, CAPTURE_DAYS);
    for (const [figure, count] of Object.entries(counts)) expect(imported.total[figure]).toBe(String(count));
    expect(Number(imported.total.cost)).toBeCloseTo(reportedCost, 6);
    expect(imported.total.narration.ofCost).toBeNull();
    expect(imported.coverage.metricCost).toBeNull();
    for (const figure of ['hiddenCost', 'missingEventCost'])
      expect(Number(imported.coverage[figure] ?? NaN)).toBeCloseTo(expected.transcripts.hiddenCost, 6);

    await before.send(...posts.toReversed());
    const wanted = await alone.spend(EVERYTHING, CAPTURE_DAYS);
    for (const org of [before, after]) expect(await org.spend(EVERYTHING, CAPTURE_DAYS)).toEqual(wanted);
  },
);

test('no prompt, reply, path or branch is in what it sends', async () => {
  const sent = [];
  const server = createServer(async (request, response) => {
    sent.push(request.url, request.rawHeaders, await text(request));
    response.writeHead(503).end('{"message":"Try again."}');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const laptop = new Laptop();
  for (const name of CAPTURES)
    cpSync(transcriptsOf(name), laptop.path('.claude/projects'), { recursive: true });

  const { code, stderr } = await laptop.run(
    'import',
    '--url',
    `http://127.0.0.1:${server.address().port}`,
    '--key',
    'k',
  );
  expect([code, stderr]).toEqual([1, 'tokentab: Try again.\n']);
  expect(String(sent).match(/transcript_request/g)).toHaveLength(23);
  expect(String(sent)).not.toMatch(/private|home.dev|feature|widgets|Slow checks|jsonl/);
});

test('it counts up to the first telemetry, never adds the total to the metric, and can be run again', async () => {
  // $1 and $2 from before telemetry began at 12:10, $4 after it, and $0.50 of hidden calls before and $0.25 after.
  const laptop = new Laptop({
    '.claude.json': { userID: 'installation-1', oauthAccount: { emailAddress: 'dev-01@example.com' } },
    '.claude/projects/p/a.jsonl': `${jsonLines(reply(1, 1), reply(2, 2), reply(4, 11), total(7.75))}\n{"type":"assis`,
  });
  const live = [
    logs([spending(4, { duration_ms: 90_000, output_tokens: 0, request_id: 'another_id' }, time(12))]),
    costMetric([{ dollars: 4.25, at: time(13) }]),
  ];
  const [before, after] = await Promise.all([service.org(), service.org()]);
  await after.send(...live);
  const [first] = await Promise.all([before, after].map((org) => laptop.run('import', ...to(org))));
  expect(first.stdout).toContain('Sent 3 requests and the totals of 1 session, as dev-01@example.com.');
  expect(first.stdout).toContain('Skipped 1 line: it is cut short, or not JSON.');
  await before.send(...live);
  expect((await laptop.run('import', ...to(before))).stdout).toContain('0 new, and 3 that');

  for (const org of [before, after]) {
    expect(await org.costs('SOURCE')).toEqual({ transcript: '3.00', repl_main_thread: '4.00' });
    expect(await org.costs('MEMBER')).toEqual({ 'dev-01@example.com': '7.00' });
    expect(await org.spend('coverage { metricCost hiddenCost missingEventCost }')).toEqual({
      coverage: { metricCost: '4.25', hiddenCost: '0.50', missingEventCost: '0.75' },
    });
    expect(await org.org('rollupCheck { mismatches { day } }')).toEqual({ rollupCheck: { mismatches: [] } });
  }
});

test('a dry run needs no server, counts a repeated line once, and shows the hidden part', async () => {
  const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
  const [old, one, two] = [
    reply(64, 1, 'old', daysAgo(40)),
    reply(1, 2, 'a', daysAgo(2)),
    reply(2, 3, 'b', daysAgo(1)),
  ];
  const unpriced = {
    ...reply(1, 4, 'c', daysAgo(1)),
    message: { model: 'in-house', usage: { input_tokens: 5 } },
  };
  const laptop = new Laptop({
    '.claude/projects/p/1.jsonl': jsonLines(old, total(70, 'old')),
    '.claude/projects/p/2.jsonl': jsonLines(one, total(1.5, 'a')),
    '.claude/projects/p/3.jsonl': jsonLines({ ...one, sessionId: 'b' }, two, total(3.5, 'b')),
    '.claude/projects/p/4.jsonl': `{"type":"assis\n${jsonLines(unpriced, total(9, 'c'))}`,
    '.claude/projects/p/5.jsonl': jsonLines({ ...total(5, 'd'), startTime: Date.now() }),
    '.claude/projects/p/d/subagents/6.jsonl': '{"type":"assis',
  });
  const { code, stdout } = await laptop.run('import', '--dry-run');
  expect(code).toBe(0);
  expect(
    stdout
      .split('\n')
      .slice(2, 7)
      .map((line) => line.split(/ {2,}/)),
  ).toEqual([
    ['Model', 'Requests', 'Cost'],
    ['claude-opus-5-5', '2', '$3.00'],
    ['in-house', '1', 'no price'],
    ['Hidden calls', '$1.00'],
    ['Total, at least', '$4.00'],
  ]);
  expect(stdout).toContain('The hidden cost of 1 session is unknown');
  expect(stdout).toContain('An import would also send 1 older request.');
});
