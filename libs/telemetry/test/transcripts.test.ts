import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { nameHelper, readTranscript } from '@tokentab/telemetry';

const AT = '2026-12-10T12:00:00.000Z';
const reply = (usage = {}, line = {}, message = {}) =>
  JSON.stringify({
    type: 'assistant',
    requestId: 'req_1',
    sessionId: 's',
    timestamp: AT,
    message: { id: 'msg_1', model: 'claude-opus-5-5', usage: { output_tokens: 9, ...usage }, ...message },
    ...line,
  });

/** In chunks that end anywhere. */
async function read(file, nowMs = Date.parse('2026-12-25')) {
  const bytes = Buffer.from(file);
  const size = bytes.length > 10_000 ? 2 ** 20 : 7;
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
    bytes.subarray(n * size, (n + 1) * size),
  );
  const { requests, total, skipped } = await readTranscript(chunks, nowMs);
  return {
    outputs: requests.map(({ outputTokens }) => outputTokens),
    requests,
    total,
    skipped: Object.fromEntries(skipped),
  };
}

test.each([
  [
    'a line for each block',
    [reply({ output_tokens: 1 }), reply(), reply({ output_tokens: 2 })].join('\n'),
    [9],
  ],
  [
    'a byte order mark, CRLF and empty lines',
    `\uFEFF${reply()}\r\n\r\n  \n${reply({}, { requestId: 'req_2' })}\r\n`,
    [9, 9],
  ],
  [
    'no request id, as on Bedrock',
    [1, 1, 2].map((n) => reply({}, { requestId: undefined }, { id: `msg_bdrk_${n}` })).join('\n'),
    [9, 9],
  ],
  ["the client's own errors", reply({}, {}, { model: '<synthetic>' }), []],
  ['a prompt that quotes a reply', JSON.stringify({ type: 'user', message: JSON.parse(reply()) }), []],
])('%s', async (_, file, outputs) => {
  const found = await read(file);
  expect([found.outputs, found.skipped]).toEqual([outputs, {}]);
});

test.each([
  [reply().slice(0, 60), 'it is cut short, or not JSON'],
  ['plain words', 'it is cut short, or not JSON'],
  [Buffer.from(reply(), 'utf16le').toString(), 'it is not UTF-8 text'],
  [reply({ output_tokens: -1 }), 'its message.usage.output_tokens is missing or unusable'],
  [reply({}, { timestamp: 'yesterday' }), 'its timestamp is missing or unusable'],
  [reply({}, {}, { model: 'my private prompt' }), 'its message.model is missing or unusable'],
  [`{"type":"user","image":"${'A'.repeat(17 * 2 ** 20)}"}`, 'it is longer than 16 MiB'],
])('a line that can not be read is counted with its cause, and the next is read: %#', async (line, cause) => {
  const { outputs, skipped } = await read(`${line}\n${reply({ output_tokens: 3 }, { requestId: 'req_2' })}`);
  expect([outputs, skipped]).toEqual([[3], { [cause]: 1 }]);
});

test('words in a field that it can do without are left behind', async () => {
  const words = 'my private prompt';
  const { requests } = await read(
    reply({ speed: words }, { effort: words, version: words, isSidechain: true, agentId: words }),
  );
  expect(requests).toMatchObject([{ id: 'req_1', agentId: '' }]);
  expect(JSON.stringify(requests)).not.toContain('private');
});

test('a reply that is still being written waits for the next run', async () => {
  const file = reply({}, {}, { stop_reason: null });
  expect((await read(file, Date.parse(AT) + 5000)).skipped).toEqual({
    'its reply is still being written': 1,
  });
  expect((await read(file)).outputs).toEqual([9]);
});

test("a session's total is its last", async () => {
  const state = (totalCostUSD) => JSON.stringify({ type: 'cost-state', sessionId: 's', totalCostUSD });
  expect((await read([reply(), state(1), state(2.5)].join('\n'))).total).toEqual({
    sessionId: 's',
    atMs: Date.parse(AT),
    costNanos: 2.5e9,
  });
});

test.each([
  ['echo dev-01@example.com', 'dev-01@example.com'],
  [`echo "o'dev 01"`, "o'dev 01"],
  ["echo '$(echo 1) %s'", '$(echo 1) %s'],
  ['true', undefined],
  ['no-such-command', undefined],
  ['echo (', undefined],
  [`echo 'a"b'`, undefined],
  [`printf '%s' 'DOMAIN\\dev'`, undefined],
  ['echo dév@example.com', undefined],
  ['echo a; echo b', undefined],
])('with only a shell, the helper for `%s` prints valid headers', (command, name) => {
  const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', nameHelper(command)], {
    env: { PATH: '/nowhere' },
    encoding: 'utf8',
  });
  expect([status, JSON.parse(stdout), stderr]).toEqual([0, name ? { 'Tokentab-User': name } : {}, '']);
});
