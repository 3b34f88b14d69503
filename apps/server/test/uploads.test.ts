import { request as httpRequest } from 'node:http';
import { gzipSync } from 'node:zlib';
import { ProtobufLogsSerializer } from '@opentelemetry/otlp-transformer';
import { InMemoryLogRecordExporter, LoggerProvider, SimpleLogRecordProcessor } from '@opentelemetry/sdk-logs';
import {
  capture,
  Client,
  costMetric,
  dump,
  event,
  logs,
  messageOf,
  NOON,
  request,
  spans,
  spending,
  toProtobuf,
} from '@tokentab/testing';
import { json, jsonLines, prefixed, zstd } from '@tokentab/testing/export-files';
import { useService } from '@tokentab/testing/service';
import { expect, onTestFinished, test, vi } from 'vitest';

const service = useService();

test('the reply counts the records of mixed signals, and places each rejection', async () => {
  const org = await service.org();
  const file = Buffer.concat([
    jsonLines([logs([spending(1), event('tool_result', {})]), costMetric([{ dollars: 1 }]), spans({})]),
    Buffer.from('\nnot JSON\n'),
    jsonLines([logs([request({ input_tokens: -5 }), spending(2)])]),
  ]);
  expect(await org.ingest.upload(file, '?name=june.jsonl')).toMatchObject({
    status: 200,
    id: expect.any(String),
    fileName: 'june.jsonl',
    form: 'JSON',
    bytes: file.length,
    taken: 3,
    ignored: 2,
    rejected: 2,
    problems: [
      { line: 5, cause: 'The message is not valid JSON.' },
      { line: 6, cause: 'input_tokens is negative.' },
    ],
    stoppedBecause: null,
  });
  expect(await org.total('cost')).toEqual({ cost: '3.00' });
});

test('a file that has grown since it was sent adds only its new records, and the history says so', async () => {
  const org = await service.org();
  const file = jsonLines([logs([spending(1), spending(2)]), logs([spending(4)])]);
  const send = async (bytes) => {
    await org.upload(bytes);
    return (await org.total('cost')).cost;
  };
  expect([await send(file.subarray(0, -30)), await send(file), await send(file)]).toEqual([
    '3.00',
    '7.00',
    '7.00',
  ]);

  const { uploads } = await org.org('uploads { id taken new rejected stoppedBecause }');
  expect(uploads).toMatchObject([
    { taken: '3', new: '0', stoppedBecause: null },
    { taken: '3', new: '1', stoppedBecause: null },
    { taken: '2', new: '2', rejected: '0', stoppedBecause: expect.stringMatching(/cut short .* line 2/) },
  ]);
  expect(await org.org(`uploads(first: 1, after: "${uploads[0].id}") { id }`)).toEqual({
    uploads: [{ id: uploads[1].id }],
  });
});

test.for(['text/csv', 'application/json', 'application/x-www-form-urlencoded', 'nonsense'])(
  'the Content-Type %s plays no part',
  async (type) => {
    const org = await service.org();
    const headers = { 'content-type': type, 'content-encoding': 'gzip' };
    const response = await org.post({
      path: '/v1/uploads',
      headers,
      body: gzipSync(toProtobuf(logs([request()]))),
    });
    expect(await response.json()).toMatchObject({ taken: 1, form: 'protobuf, gzip' });
  },
);

test('a file with nothing to take is refused, and is in the history', async () => {
  const org = await service.org();
  const csv = `model,cost\n${'claude-opus-5-5,1.50\n'.repeat(300_000)}`;
  expect(await org.upload(csv)).toMatchObject({ status: 415, message: expect.stringMatching(/is a CSV/) });
  expect(await org.upload('')).toMatchObject({ status: 400, message: 'The file is empty.' });
  expect(await org.org('uploads { stoppedBecause }')).toEqual({
    uploads: [
      { stoppedBecause: 'The file is empty.' },
      { stoppedBecause: expect.stringMatching(/is a CSV/) },
    ],
  });
});

test('an upload is seen by its own key and by its organisation, and a viewer sends none', async () => {
  const [org, other] = [await service.org(), await service.org()];
  const [viewer, otherKey] = [await org.newKey('VIEWER'), await org.newKey('INGEST')];
  const file = json(logs([request()]));
  const { id } = await org.ingest.upload(file);
  const statuses = [org.ingest, org, viewer, otherKey, other].map(
    async (client) => (await client.fetch(`/v1/uploads/${id}`)).status,
  );
  expect(await Promise.all(statuses)).toEqual([200, 200, 200, 404, 404]);
  expect(await other.org(`uploads { id } upload(id: "${id}") { id }`)).toEqual({ uploads: [], upload: null });
  expect((await viewer.upload(file)).status).toBe(403);
});

test('records count while the file is still arriving, and a broken upload can be sent again', async () => {
  const org = await service.org();
  const file = prefixed(
    Array.from({ length: 50 }, () => toProtobuf(logs(Array.from({ length: 100 }, () => spending(0.01))))),
  );
  const sending = httpRequest(`${service.url}/v1/uploads`, {
    method: 'POST',
    headers: { authorization: `Bearer ${org.key}` },
  }).on('error', () => undefined);
  sending.write(file.subarray(0, -1));
  const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });
  await eventually(async () => expect((await org.total('requests')).requests).not.toBe('0'));
  sending.destroy();
  await eventually(async () =>
    expect((await org.org('uploads { stoppedBecause }')).uploads[0].stoppedBecause).toMatch(/interrupted/),
  );

  await org.upload(file);
  expect(await org.total('requests cost')).toEqual({ requests: '5000', cost: '50.00' });
  const [second, first] = (await org.org('uploads { new }')).uploads;
  expect(Number(first.new) + Number(second.new)).toBe(5000);
});

test('a live export may be zstd, within the same limit after inflating', async () => {
  const org = await service.org();
  const post = async (type, body) => {
    const headers = { 'content-type': `application/${type}`, 'content-encoding': 'zstd' };
    return (await org.ingest.post({ path: '/v1/logs', headers, body })).status;
  };
  const padded = (length) => Buffer.from(JSON.stringify(logs([spending(2)])).padEnd(length));
  expect(await post('x-protobuf', zstd(toProtobuf(logs([spending(1)]))))).toBe(200);
  const largest = zstd(padded(2 ** 25));
  expect(await post('json', largest)).toBe(200);
  expect(await post('json', Buffer.concat([largest, zstd(Buffer.from(' '))]))).toBe(413);
  expect(await post('json', zstd(padded(0)).subarray(0, -5))).toBe(400);
  expect(await post('json', padded(0))).toBe(400);
  expect(await org.total('cost')).toEqual({ cost: '3.00' });
});

// OpenTelemetry's JavaScript exporter can't compress with zstd, so only the message here is its own.
test("a zstd body from OpenTelemetry's own serializer counts", async () => {
  const org = await service.org();
  const exporter = new InMemoryLogRecordExporter();
  const provider = new LoggerProvider({ processors: [new SimpleLogRecordProcessor({ exporter })] });
  const attributes = { 'event.name': 'api_request', model: 'claude-opus-5-5', input_tokens: 250_000 };
  provider.getLogger('com.anthropic.claude_code.events').emit({ timestamp: new Date(NOON), attributes });
  await provider.forceFlush();
  await org.send({
    path: '/v1/logs',
    headers: { 'content-type': 'application/x-protobuf', 'content-encoding': 'zstd' },
    body: zstd(ProtobufLogsSerializer.serializeRequest(exporter.getFinishedLogRecords())),
  });
  expect(await org.total('cost')).toEqual({ cost: '1.00' });
});

test('what was acknowledged outlives the process that took it, and no content is stored', async () => {
  const content = /my private prompt/;
  const file = jsonLines(capture('prompts').posts.map(messageOf));
  expect(file.toString()).toMatch(content);

  const org = await service.org();
  const ingest = await service.sibling({ ROLES: 'ingest' }).start();
  onTestFinished(() => ingest.stop());
  const reply = await service.whilePaused(async () => {
    const reply = await new Client(ingest.url, org.key).upload(`{"prompt": my private prompt}\n${file}`);
    expect(reply).toMatchObject({ rejected: 1, new: null, pendingBatches: 1 });
    expect(await dump(service.databaseUrl)).not.toMatch(content);
    await ingest.stop();
    return reply;
  });

  await org.settled();
  expect(await org.org('uploads { new }')).toEqual({ uploads: [{ new: String(reply.taken) }] });
  expect(ingest.logged + service.logged).not.toMatch(content);
});
