import { gzipSync } from 'node:zlib';
import { readExportFile } from '@tokentab/telemetry';
import { costMetric, logs, NOON, request, toProtobuf } from '@tokentab/testing';
import { COLLECTOR_FORMS, json, jsonLines, prefixed, pretty, zstd } from '@tokentab/testing/export-files';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const MIB = 2 ** 20;
const SOURCES = ['first', 'brace } and "quote" \\', 'naïve 日本語 🙂'];
const MESSAGES = SOURCES.map((source) => logs([request({ query_source: source })]));
const LINES = jsonLines(MESSAGES).toString();
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

async function read(file, chunkBytes = 65_536) {
  const bytes = Buffer.from(file);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  }
  const sources = [];
  let report;
  for await (const batch of readExportFile(chunks(), { nowMs: Date.parse(NOON) })) {
    sources.push(...batch.records.map((record) => record.profile?.source));
    report = batch.report;
  }
  return { sources, ...report };
}

const FILES = {
  ...Object.fromEntries(Object.entries(COLLECTOR_FORMS).map(([name, write]) => [name, write(MESSAGES)])),
  'protobuf end to end': Buffer.concat(MESSAGES.map(toProtobuf)),
  'JSON end to end': Buffer.concat(MESSAGES.map(json)),
  'indented JSON': pretty(MESSAGES),
  'a JSON list': JSON.stringify(MESSAGES, null, '\t'),
  'a byte-order mark, CRLF and empty lines': `\uFEFF\r\n${LINES.replaceAll('\n', '\r\n\r\n')}`,
  'files with byte-order marks, joined': MESSAGES.map((message) => `\uFEFF${json(message)}`).join(''),
  'UTF-16LE': utf16(pretty(MESSAGES).replaceAll('\n', '\r\n')),
  'UTF-16BE, gzipped': gzipSync(utf16(LINES).swap16()),
  'gzip members': Buffer.concat(MESSAGES.map((message) => gzipSync(jsonLines([message])))),
  'zstd frames': Buffer.concat(MESSAGES.map((message) => zstd(jsonLines([message])))),
  'zstd, gzipped': gzipSync(zstd(Buffer.from(LINES))),
  'an empty export first': prefixed([Buffer.alloc(0), ...MESSAGES.map(toProtobuf)]),
};

test.for(Object.entries(FILES))('%s: the same records, however the bytes arrive', async ([, file]) => {
  for (const chunkBytes of [1, 7, 65_536]) {
    expect(await read(file, chunkBytes)).toMatchObject({ sources: SOURCES, taken: 3, rejected: 0 });
  }
});

test.for(['json', 'proto', 'json, zstd', 'proto, zstd'])(
  '%s: cut anywhere in its last message, it keeps all before and says so',
  async (form) => {
    const file = COLLECTOR_FORMS[form](MESSAGES);
    const lastAt = COLLECTOR_FORMS[form](MESSAGES.slice(0, 2)).length;
    const place = form === 'json' ? 'line 3' : `offset ${lastAt}`;
    for (let end = lastAt + 1; end < file.length - 1; end++) {
      expect(await read(file.subarray(0, end))).toMatchObject({
        sources: SOURCES.slice(0, 2),
        rejected: 0,
        stoppedBecause: expect.stringContaining(`cut short in the message at ${place}.`),
      });
    }
  },
);

test.for([gzipSync, zstd])('a cut compressed stream keeps what it held', async (compress) => {
  const many = Array.from({ length: 1000 }, (_, index) => logs([request({ query_source: `s${index}` })]));
  const file = compress(jsonLines(many));
  const { sources, stoppedBecause } = await read(file.subarray(0, file.length * 0.75));
  expect(sources.length).toBeGreaterThan(400);
  expect(sources).toEqual(sources.map((_, index) => `s${index}`));
  expect(stoppedBecause).toMatch(/cut short/);
});

test('nothing after damage is dropped in silence', async () => {
  const member = gzipSync(LINES.padEnd(2 * MIB));
  expect(await read(Buffer.concat([member, Buffer.alloc(40_000)]))).toMatchObject({ taken: 3, rejected: 0 });
  expect(await read(Buffer.concat([member, Buffer.alloc(9), member]))).toMatchObject({
    rejected: 1,
    stoppedBecause: expect.stringMatching(/gzip stream is damaged.*may be wrong/),
  });
  const [file, wrongLength] = [COLLECTOR_FORMS.proto(MESSAGES), Buffer.from('\0\x10\0\0junk')];
  expect(await read(Buffer.concat([file, wrongLength, file]))).toMatchObject({
    taken: 3,
    problems: [{ cause: expect.stringContaining(`No message starts at offset ${file.length}`) }],
  });
});

test('a message that a crash cut in mid-file costs only itself', async () => {
  const [first, second, third] = MESSAGES.map(json);
  for (let end = 1; end < second.length; end++) {
    expect(await read(`${first}\n${second.subarray(0, end)}${third}\n`)).toMatchObject({
      sources: [SOURCES[0], SOURCES[2]],
      problems: [{ line: 2, cause: 'The message is not valid JSON.' }],
    });
  }
});

describe('a long JSON message', () => {
  const groupsOf = (count, padding) =>
    Array.from({ length: count }, () => logs([request({ query_source: 'long', padding })]).resourceLogs[0]);
  const long = { resourceLogs: groupsOf(4, 'x'.repeat(100_000)) };
  const text = JSON.stringify(long);
  const afterThree = text.lastIndexOf('{"resource":');

  test('may pass the size limit, since it is read a resource at a time', async () => {
    const message = { resourceLogs: groupsOf(34, 'x'.repeat(MIB)), ...costMetric([{ dollars: 1 }]) };
    expect(await read(pretty([message, MESSAGES[0]]))).toMatchObject({ taken: 36, rejected: 0 });
    expect(await read(COLLECTOR_FORMS['json, zstd']([long, long]))).toMatchObject({ taken: 8, rejected: 0 });
  });

  test.for([-1, 0, 1, 500])('cut %i bytes into its last resource, it keeps the others', async (bytes) => {
    const cut = text.slice(0, afterThree + bytes);
    expect(await read(cut)).toMatchObject({
      taken: 3,
      rejected: 0,
      stoppedBecause: expect.stringMatching(/cut/),
    });
    expect(await read(`${cut}\n${LINES}`)).toMatchObject({ taken: 6, rejected: 1 });
  });
});

test('a bad binary message is placed by its offset, and only the first rejections are listed', async () => {
  const good = toProtobuf(MESSAGES[0]);
  const report = await read(prefixed([good, ...Array(30).fill(good.subarray(0, 50)), good]));
  expect(report).toMatchObject({ taken: 2, rejected: 30 });
  expect(report.problems).toHaveLength(20);
  expect(report.problems[0]).toEqual({
    offset: 4 + good.length,
    cause: expect.stringMatching(/not OTLP protobuf/),
  });
});

test('any damaged byte gives a report or a refusal, never a crash', async () => {
  const damage = [fc.constantFrom(...Object.values(FILES)), fc.nat(), fc.nat(255)];
  await fc.assert(
    fc.asyncProperty(...damage, async (file, at, byte) => {
      const bytes = Buffer.from(file);
      bytes[at % bytes.length] = byte;
      const outcome = await read(bytes).catch((error) => error);
      expect(outcome).toHaveProperty(outcome instanceof Error ? 'kind' : 'taken');
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.for([
  [
    /console exporter.*OTEL_LOGS_EXPORTER=otlp/,
    "{\n  resource: {\n    attributes: { 'service.name': 'claude-code' }\n  }\n}",
  ],
  [/transcript.*tokentab setup/, '{"parentUuid":null,"type":"user","message":{"content":"Hello"}}\n'],
  [/CSV.*Send OTLP/, '\uFEFFday;model;cost\r\n2026-12-01;opus;1,50\r\n'],
  [/CSV/, gzipSync(utf16('day\tcost\n2026-12-01\t1.50\n'))],
  [/debug output/, '2026-12-01T10:00:00Z\tinfo\tResourceLog #0\n'],
  [/zip archive.*Unpack/, `PK\x03\x04${LINES}`],
  [/tar archive/, `${'logs.json'.padEnd(257, '\0')}${'ustar'.padEnd(255, '\0')}${LINES}`],
  [/multipart form.*--data-binary/, `--x\r\nContent-Disposition: form-data; name="f"\r\n\r\n${LINES}`],
  [/snake_case/, '{"resource_logs": []}'],
  [/JSON with no resourceLogs/, '{"posts": []}'],
  [/not an OTLP export/, 'Hello'],
])('a file of another kind is named: %s', async ([message, file]) => {
  await expect(read(file)).rejects.toThrow(message);
});

test('a message over the limit is rejected, and those around it are taken', async () => {
  const large = logs([request({ padding: 'x'.repeat(32 * MIB) })]);
  for (const form of ['json', 'proto', 'proto, zstd']) {
    expect(await read(COLLECTOR_FORMS[form]([MESSAGES[0], large, MESSAGES[2]]))).toMatchObject({
      sources: [SOURCES[0], SOURCES[2]],
      problems: [{ cause: expect.stringMatching(/limit of 32 MiB/) }],
    });
  }
});

test('a file that inflates without bound is stopped', async () => {
  const blanks = zstd(Buffer.alloc(8 * MIB, ' '));
  const file = Buffer.concat([zstd(Buffer.from(LINES)), ...Array(10_000).fill(blanks)]);
  expect(await read(file)).toMatchObject({
    sources: SOURCES,
    stoppedBecause: expect.stringMatching(/inflates to over 500 times/),
  });
});

test('a zstd frame that asks for a huge window is refused before it is allocated', async () => {
  await expect(read(Buffer.from('28b52ffd00a801000000', 'hex'))).rejects.toThrow(/window is over the limit/);
});
