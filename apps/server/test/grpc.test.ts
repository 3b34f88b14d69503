import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { OTLPLogExporter as GrpcExporter } from '@opentelemetry/exporter-logs-otlp-grpc';
import { OTLPLogExporter as HttpExporter } from '@opentelemetry/exporter-logs-otlp-proto';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { BatchLogRecordProcessor, LoggerProvider } from '@opentelemetry/sdk-logs';
import { Metadata } from '@grpc/grpc-js';
import {
  capture,
  CAPTURE_DAYS,
  fromProtobuf,
  logs,
  NOON,
  request,
  spending,
  toProtobuf,
} from '@tokentab/testing';
import { OPERATOR_TOKEN, useService } from '@tokentab/testing/service';
import { expect, onTestFinished, test } from 'vitest';
import { callGrpc, framed, openGrpc } from './grpc-client';
import { expectTotals, TOTALS } from './totals';

const service = useService();
const call = (key, body, options?) => callGrpc(service.grpcUrl, key, body, options);

const send = (key, message) => call(key, framed(toProtobuf(message)));
const refusals = async (org) =>
  Object.fromEntries(
    (
      await org.org('refusedExports(from: "2026-12-25", to: "2026-12-25") { cause count }')
    ).refusedExports.map(({ cause, count }) => [cause, count]),
  );

test.for(['plain-grpc', 'plain-grpc-gzip'])('%s gives its totals, also when sent twice', async (name) => {
  const org = await service.org();
  const { posts, expected } = capture(name);
  for (let round = 0; round < 2; round++) {
    for (const { path, headers, body } of posts) {
      const { code, reply } = await call(org.ingest.key, body, { path, headers });
      expect([code, reply.length]).toEqual([0, 0]);
    }
    expectTotals(await org.total(TOTALS, CAPTURE_DAYS), expected.total);
  }
});

test.for(['none', 'gzip'])(
  "OpenTelemetry's exporters deliver with compression %s, and what both carried counts once",
  async (compression) => {
    const org = await service.org();
    const authorization = `Bearer ${org.ingest.key}`;
    const metadata = new Metadata();
    metadata.set('authorization', authorization);
    const emit = async (exporter, ids) => {
      const provider = new LoggerProvider({
        resource: resourceFromAttributes({ 'service.name': 'claude-code' }),
        processors: [new BatchLogRecordProcessor({ exporter })],
      });
      for (const id of ids) {
        provider.getLogger('com.anthropic.claude_code.events').emit({
          timestamp: new Date(NOON),
          body: 'claude_code.api_request',
          attributes: {
            'event.name': 'api_request',
            request_id: id,
            model: 'claude-opus-5-5',
            input_tokens: 250_000,
          },
        });
      }
      await provider.shutdown();
    };

    await emit(new GrpcExporter({ url: service.grpcUrl, metadata, compression }), ['a', 'b']);
    expect(await org.total('requests cost')).toEqual({ requests: '2', cost: '2.00' });
    const url = `${service.url}/v1/logs`;
    await emit(new HttpExporter({ url, headers: { authorization }, compression }), ['b', 'c']);
    expect(await org.total('requests cost')).toEqual({ requests: '3', cost: '3.00' });
  },
);

test('only an ingest key can export, and it is checked before the message is read', async () => {
  const org = await service.org();
  const revoked = await org.newKey('INGEST');
  await org.data('mutation ($id: ID!) { revokeKey(id: $id) { id } }', { id: revoked.id });
  for (const [key, code] of [
    [undefined, 16],
    ['tt_ingest_guess', 16],
    [OPERATOR_TOKEN, 16],
    [revoked.key, 16],
    [org.key, 7],
  ]) {
    expect((await send(key, logs([request()]))).code).toBe(code);
  }
  expect(await openGrpc(service.grpcUrl, 'tt_ingest_guess').answer).toMatchObject({
    code: 16,
    details: 'The key is not known.',
  });
  expect(await org.total('requests')).toEqual({ requests: '0' });
  expect(await refusals(org)).toEqual({ INACTIVE_KEY: '1', WRONG_ROLE: '1' });
});

test('a bad record is a partial success, and an empty export a full one', async () => {
  const org = await service.org();
  const { code, reply } = await send(org.ingest.key, logs([spending(1), request({ input_tokens: -5 })]));
  expect([code, fromProtobuf('Reply', reply)]).toEqual([
    0,
    { partialSuccess: { rejected: '1', errorMessage: 'input_tokens is negative.' } },
  ]);
  expect((await call(org.ingest.key, framed(Buffer.alloc(0)))).code).toBe(0);
  expect(await org.total('cost')).toEqual({ cost: '1.00' });
});

test("the size limit is HTTP's, before and after inflating, and each refusal is counted once", async () => {
  const org = await service.org();
  const { key } = org.ingest;
  const gzip = { headers: { 'grpc-encoding': 'gzip' } };
  // Past gRPC's usual limit of 4 MiB.
  expect((await send(key, logs([spending(1, { prompt: 'x'.repeat(5 * 2 ** 20) })]))).code).toBe(0);

  const large = Buffer.alloc(33 * 2 ** 20);
  const tooLarge = { code: 8, details: expect.stringContaining('32 MiB') };
  expect(await call(key, framed(large))).toMatchObject(tooLarge);
  expect(await call(key, framed(gzipSync(large), true), gzip)).toMatchObject(tooLarge);
  expect((await call(key, framed(Buffer.from('not protobuf')))).code).toBe(3);
  expect((await call(key, framed(Buffer.from('not gzip'), true), gzip)).code).toBe(3);
  const snappy = { headers: { 'grpc-encoding': 'snappy' } };
  expect((await call(key, framed(Buffer.from('x'), true), snappy)).code).toBe(12);

  expect(await refusals(org)).toEqual({ TOO_LARGE: '2', UNREADABLE: '2', UNSUPPORTED: '1' });
  expect(await org.total('cost')).toEqual({ cost: '1.00' });
});

test('a write that fails is UNAVAILABLE, and the retry counts once', async () => {
  const org = await service.org();
  const batch = logs([spending(1)]);
  await service.sql('ALTER TABLE inbox ADD CONSTRAINT sabotage CHECK (false) NOT VALID');
  const mend = () => service.sql('ALTER TABLE inbox DROP CONSTRAINT IF EXISTS sabotage');
  onTestFinished(mend);
  expect((await send(org.ingest.key, batch)).code).toBe(14);
  await mend();
  expect((await send(org.ingest.key, batch)).code).toBe(0);
  expect(await org.total('requests')).toEqual({ requests: '1' });
});

test('a stop lets a call finish', async () => {
  const org = await service.org();
  const ingest = await service.sibling({ ROLES: 'ingest' }).start();
  const url = ingest.grpcUrl;
  const body = framed(toProtobuf(logs([spending(1)])));
  const { session, stream, answer } = openGrpc(url, org.ingest.key);
  await new Promise((resolve) => stream.write(body.subarray(0, 20), resolve));
  // The answer to a ping shows that the server has seen the call begin.
  await new Promise((resolve) => session.ping(resolve));

  const told = once(session, 'goaway');
  const stopped = ingest.stop();
  await told;
  stream.end(body.subarray(20));
  expect((await answer).code).toBe(0);
  await stopped;
  await expect(callGrpc(url, org.ingest.key, body)).rejects.toThrow('ECONNREFUSED');
  expect(await org.total('cost')).toEqual({ cost: '1.00' });
});
