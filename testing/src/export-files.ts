import { gzipSync } from 'node:zlib';
import { compress, decompress, init } from '@bokuweb/zstd-wasm';
import { toProtobuf as encode } from './otlp-schema';

await init();

/** Tests write the same messages in many forms. */
const encoded = new WeakMap<object, Buffer>();
function toProtobuf(message: object): Buffer {
  if (!encoded.has(message)) encoded.set(message, encode(message));
  return encoded.get(message) as Buffer;
}

export const zstd = (bytes: Buffer): Buffer => Buffer.from(compress(bytes, 3));
export const unzstd = (bytes: Buffer): Buffer => Buffer.from(decompress(bytes));
export const json = (message: object): Buffer => Buffer.from(JSON.stringify(message));

export const jsonLines = (messages: object[]): Buffer =>
  Buffer.from(messages.map((message) => `${JSON.stringify(message)}\n`).join(''));

export const pretty = (messages: object[]): string =>
  messages.map((message) => `${JSON.stringify(message, null, 2)}\n`).join('');

export function prefixed(bodies: Buffer[]): Buffer {
  return Buffer.concat(
    bodies.flatMap((body) => {
      const length = Buffer.alloc(4);
      length.writeUInt32BE(body.length);
      return [length, body];
    }),
  );
}

/** What the Collector's file exporter writes, by its settings. */
export const COLLECTOR_FORMS: Record<string, (messages: object[]) => Buffer> = {
  json: jsonLines,
  proto: (messages) => prefixed(messages.map(toProtobuf)),
  'json, zstd': (messages) => prefixed(messages.map(json).map(zstd)),
  'proto, zstd': (messages) => prefixed(messages.map(toProtobuf).map(zstd)),
  'json, native zstd': (messages) => zstd(jsonLines(messages)),
  'proto, native zstd': (messages) => zstd(prefixed(messages.map(toProtobuf))),
};

/** What its S3 exporter writes: each message is a file. */
const S3_FORMS: ((message: object) => Buffer)[] = [
  json,
  toProtobuf,
  (message) => gzipSync(json(message)),
  (message) => gzipSync(toProtobuf(message)),
];

/** Every way in which messages come as files. The last is the only one with more than one file. */
export const FILE_FORMS: ((messages: object[]) => Buffer[])[] = [
  ...Object.values(COLLECTOR_FORMS).map((write) => (messages: object[]) => [write(messages)]),
  (messages) => [gzipSync(pretty(messages))],
  (messages) => messages.flatMap((message, index) => S3_FORMS[index % S3_FORMS.length]?.(message) ?? []),
];
