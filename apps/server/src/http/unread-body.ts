import { finished } from 'node:stream/promises';
import type { FastifyReply, FastifyRequest } from 'fastify';

const WAIT_MS = 5000;

/**
 * For an answer that comes before the end of the body. Many clients read nothing until they have sent everything,
 * and closing the connection on them would give them a broken pipe in place of the cause.
 */
export async function discardUnreadBody({ raw }: FastifyRequest, reply: FastifyReply): Promise<void> {
  if (raw.complete) return;
  raw.resume();
  // Fastify closes the connection after any body that it refuses.
  if (reply.raw.shouldKeepAlive) reply.header('connection', 'keep-alive');
  // The client asked for the close, so the answer has to wait.
  else await finished(raw, { signal: AbortSignal.timeout(WAIT_MS) }).catch(() => undefined);
}
