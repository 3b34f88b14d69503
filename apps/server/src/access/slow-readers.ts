import type { ServerResponse } from 'node:http';
import type { FastifyInstance } from 'fastify';

const STALL_MS = 60_000;
const LARGE_BYTES = 1_000_000;
/** Of one organisation's large answers that wait to be read. Past it, the oldest is cut off. */
const MAX_UNREAD_BYTES = 50_000_000;

/** Once an answer is made, its reader holds no snapshot, and only so much memory for only so long. */
export function limitSlowReaders(app: FastifyInstance): void {
  const unread = new Map<number, Map<ServerResponse, number>>();

  function hold(orgId: number, answer: ServerResponse, bytes: number): void {
    const answers = unread.get(orgId) ?? new Map<ServerResponse, number>();
    let total = [...answers.values()].reduce((sum, each) => sum + each, bytes);
    for (const [oldest, size] of answers) {
      if (total <= MAX_UNREAD_BYTES) break;
      answers.delete(oldest.destroy());
      total -= size;
    }
    unread.set(orgId, answers.set(answer, bytes));
    answer.once('close', () => answers.delete(answer));
  }

  app.addHook('onSend', ({ call }, reply, payload, done) => {
    if (!call || reply.raw.destroyed) return done();
    void call.endSnapshot();
    reply.raw.setTimeout(STALL_MS);
    const bytes = typeof payload === 'string' ? payload.length : Number(reply.getHeader('content-length'));
    if (!(bytes > LARGE_BYTES && 'orgId' in call.caller)) return done();
    hold(call.caller.orgId, reply.raw, bytes);
    // Node would keep a string beside its bytes.
    done(null, typeof payload === 'string' ? Buffer.from(payload) : payload);
  });
}
