import { connect } from 'node:net';
import { promisify } from 'node:util';
import { useService } from '@tokentab/testing/service';
import { describe, expect, onTestFinished, test } from 'vitest';

const service = useService();
/** Past every limit, and past what the kernel holds for a socket. */
const BODY = Buffer.alloc(48 * 2 ** 20, 'x');

/** As Python's urllib does: a failed write ends it, and it reads nothing before the last byte is out. */
async function sendAllThenRead(path, key, connection) {
  const socket = connect(new URL(service.url).port, '127.0.0.1').on('error', () => undefined);
  onTestFinished(() => void socket.destroy());
  socket.write(
    `POST ${path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${key}\r\nConnection: ${connection}\r\n` +
      `Content-Type: application/json\r\nContent-Length: ${BODY.length}\r\n\r\n`,
  );
  await promisify(socket.write).call(socket, BODY);
  for await (const answer of socket) return Number(answer.toString().split(' ')[1]);
}

describe.for(['keep-alive', 'close'])(
  'with Connection: %s, the refusal reaches the sender of',
  (connection) => {
    test.for([
      ['an export', '/v1/logs', (org) => org.ingest.key, 413],
      ['an export with a wrong key', '/v1/logs', () => 'tt_ingest_guess', 401],
      ['a roster', '/v1/roster', (org) => org.key, 413],
      ['a query', '/graphql', (org) => org.key, 400],
      ['an upload that is no export', '/v1/uploads', (org) => org.key, 415],
    ])('%s', async ([, path, keyOf, status]) => {
      expect(await sendAllThenRead(path, keyOf(await service.org()), connection)).toBe(status);
    });
  },
);
