import { request as httpRequest } from 'node:http';
import { gzipSync } from 'node:zlib';
import { costMetric, logs, NOON, spending, toProtobuf } from '@tokentab/testing';
import { json, jsonLines, prefixed, zstd } from '@tokentab/testing/export-files';
import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';

const service = useService();

async function post(org, body, headers = {}) {
  const response = await org.ingest.post({
    path: '/v1/logs',
    headers: { 'content-type': 'application/json', ...headers },
    body: Buffer.from(body),
  });
  return [response.status, await response.text()];
}
const PROTOBUF = { 'content-type': 'application/x-protobuf' };
const dollar = () => logs([spending(1)]);
/** An export of $1, with more JSON under a key that OTLP doesn't have. */
const beside = (text) => `{"extra":${text},${JSON.stringify(dollar()).slice(1)}`;
const nested = (depth) => beside('['.repeat(depth - 1) + ']'.repeat(depth - 1));
const zeros = (count) => beside(`[${'0,'.repeat(count)}0]`);
const records = (count) => logs([spending(1), ...Array(count - 1).fill({})]);

test.for([
  ['nesting', nested(200), nested(201), /limit of 200 levels/],
  ['JSON values', zeros(1_999_900), zeros(2_000_000), /over 2,000,000 JSON values/],
  ['records', json(records(50_000)), json(records(50_001)), /over 50,000 records/],
])(
  'past the limit on %s, an export is refused, and a file loses only that message',
  async ([, within, past, cause]) => {
    const org = await service.org();
    expect(await post(org, within)).toEqual([200, '{}']);
    expect(await post(org, past)).toEqual([413, expect.stringMatching(cause)]);
    expect(await org.total('cost')).toEqual({ cost: '1.00' });

    const { problems } = await org.upload(`${json(dollar())}\n${past}\n${json(dollar())}\n`);
    expect(problems).toEqual([{ line: 2, cause: expect.stringMatching(cause) }]);
    expect(await org.total('cost')).toEqual({ cost: '3.00' });
  },
);

test('brackets are counted whatever comes before them, and not inside text', async () => {
  const org = await service.org();
  expect(await post(org, `\uFEFF [{},${'['.repeat(200)}`)).toEqual([
    413,
    expect.stringMatching(/200 levels/),
  ]);
  expect(await post(org, beside(JSON.stringify(`\\"${'[{'.repeat(200)}`)))).toEqual([200, '{}']);
});

test('protobuf has the same limit on records, and none on nesting', async () => {
  const org = await service.org();
  const past = toProtobuf(records(50_001));
  expect(await post(org, past, PROTOBUF)).toEqual([413, expect.stringMatching(/over 50,000 records/)]);
  expect(await org.upload(prefixed([past]))).toMatchObject({ status: 413 });
  const emptyResources = (count) => Buffer.alloc(2 * count, '0a00', 'hex');
  expect(await post(org, emptyResources(500_000), PROTOBUF)).toEqual([200, '']);
  expect(await post(org, emptyResources(500_001), PROTOBUF)).toEqual([413, expect.stringMatching(/500,000/)]);

  // An `AnyValue` that holds an array that holds an `AnyValue`, and so on, in place of a text of the same length.
  const body = toProtobuf(logs([spending(1, { extra: 'x'.repeat(8000) })]));
  const start = body.indexOf('xxxx') - 3;
  for (let level = 0; level < 2600; level++) {
    const length = 8000 - level * 3;
    body.set([level % 2 ? 0x0a : 0x2a, (length & 0x7f) | 0x80, length >> 7], start + level * 3);
  }
  expect(await post(org, body, PROTOBUF)).toEqual([200, '']);
  expect(await org.total('cost')).toEqual({ cost: '1.00' });
});

test.for(['json', 'protobuf'])(
  '%s: a long attribute is cut once, however many records inherit it',
  async (encoding) => {
    const org = await service.org();
    const inheriting = Array(20_000).fill({ timeUnixNano: `${Date.parse(NOON)}000000` });
    const resource = {
      'event.name': '日'.repeat(5_000_000),
      'event.sequence': { intValue: '1' },
      query_source: 'é'.repeat(1_000_000),
    };
    const response = await org.ingest.export(
      logs([...inheriting, spending(1, { query_source: undefined })], resource),
      encoding,
    );
    expect(response.status).toBe(200);
    expect(Object.keys(await org.costs('SOURCE'))).toEqual(['é'.repeat(256)]);
  },
);

test.for(['json', 'protobuf'])(
  '%s: a cost point with too many attributes is rejected alone',
  async (encoding) => {
    const org = await service.org();
    // Each point has four of its own.
    const more = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`a${index}`, 1]));
    const points = [
      { dollars: 2, attributes: more(997) },
      { dollars: 1, attributes: more(996) },
    ];
    const reply = await org.ingest.export(costMetric(points), encoding);
    expect(await reply.text()).toMatch(/over 1000 attributes/);
    expect(await org.spend('coverage { metricCost }')).toEqual({ coverage: { metricCost: '1.00' } });
  },
);

test('compressed bodies that come at once all count', async () => {
  const org = await service.org();
  const body = () => json(logs(Array.from({ length: 1000 }, () => spending(0.001))));
  const posts = [1, 2, 3].flatMap(() => [
    post(org, gzipSync(body()), { 'content-encoding': 'gzip' }),
    post(org, zstd(body()).subarray(0, -9), { 'content-encoding': 'zstd' }),
    post(org, zstd(body()), { 'content-encoding': 'zstd' }),
  ]);
  expect((await Promise.all(posts)).map(([status]) => status)).toEqual(
    [1, 2, 3].flatMap(() => [200, 400, 200]),
  );
  expect(await org.total('cost')).toEqual({ cost: '6.00' });
});

test('large bodies take turns, and one that is broken off gives its turn up', async () => {
  const org = await service.org();
  const large = () => JSON.stringify(dollar()).padEnd(3 * 2 ** 20);
  const headers = { authorization: `Bearer ${org.ingest.key}`, 'content-type': 'application/json' };
  for (let count = 0; count < 2; count++) {
    const sending = httpRequest(`${service.url}/v1/logs`, { method: 'POST', headers });
    await new Promise((sent) => sending.on('error', () => undefined).write(large(), sent));
    sending.destroy();
  }
  await Promise.all([1, 2, 3, 4, 5].map(() => post(org, large())));
  expect(await org.total('cost')).toEqual({ cost: '5.00' });
});

test("an organisation's third upload waits for one of the first two, and another's does not", async () => {
  const [org, other] = [await service.org(), await service.org()];
  const started = async () => (await org.org('uploads { id }')).uploads.length;
  const stalled = [1, 2].map(() => {
    const headers = { authorization: `Bearer ${org.key}` };
    const sending = httpRequest(`${service.url}/v1/uploads`, { method: 'POST', headers });
    sending.on('error', () => undefined).write('{');
    return sending;
  });
  await expect.poll(started).toBe(2);
  const third = org.upload(jsonLines([dollar()]));
  expect(await other.upload(jsonLines([dollar()]))).toMatchObject({ taken: 1 });
  expect(await started()).toBe(2);
  stalled[0].destroy();
  expect(await third).toMatchObject({ taken: 1 });
  stalled[1].destroy();
});

test('each limit of a file is named when it is met', async () => {
  const org = await service.org();
  const line = jsonLines([dollar()]);
  expect(await org.upload(line + '{}\n'.repeat(100_000) + line)).toMatchObject({
    taken: 1,
    rejected: 1,
    stoppedBecause: expect.stringMatching(/100,000 messages in a row held no record/),
  });
  expect(
    await org.upload(prefixed([line, Buffer.concat(Array(4097).fill(zstd(Buffer.from(' '))))])),
  ).toMatchObject({
    taken: 1,
    problems: [{ cause: expect.stringMatching(/over 4096 zstd blocks/) }],
  });
  expect(await org.upload(gzipSync(zstd(gzipSync(line))))).toMatchObject({
    status: 413,
    message: expect.stringMatching(/compressed more than 2 times/),
  });
});
