import type { Credential } from '@tokentab/orgs';
import { encodeStatus, type Encoding, NAME_HEADER } from '@tokentab/telemetry';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { type Admission, credentialOf, secretIn } from '../access';
import { withStatusOf } from '../http/failure.filter';
import { type Exports, RPC_STATUS } from './exports';
import { inflate } from './inflate';
import { readBody } from './read-body';

declare module 'fastify' {
  interface FastifyRequest {
    /** An export's key, once it is admitted. */
    sender: Credential | null;
  }
}

const SENDERS = ['INGEST'] as const;
const NAME = NAME_HEADER.toLowerCase();
const MEDIA_TYPES = { protobuf: 'application/x-protobuf', json: 'application/json' };

const encodingOf = ({ headers }: FastifyRequest): Encoding =>
  /protobuf/i.test(headers['content-type'] ?? '') ? 'protobuf' : 'json';

/** OTLP/HTTP. A Fastify plugin and no controller, for speed, and for its own body parsing and error format. */
export function otlpRoutes(app: FastifyInstance, admission: Admission, exports: Exports): void {
  app.decorateRequest('sender', null);
  // Before any of the body is read. With a callback, since nearly every export has a remembered key, and nothing to wait for.
  app.addHook('onRequest', (request, _reply, done) => {
    const secret = secretIn(request.headers.authorization);
    request.sender = admission.admitRemembered(secret, SENDERS) ?? null;
    if (request.sender) return done();
    admission.admit(secret, SENDERS).then((caller) => {
      request.sender = credentialOf(caller);
      done();
    }, done);
  });

  app.removeAllContentTypeParsers();
  app.addContentTypeParser(
    [...Object.values(MEDIA_TYPES), 'application/protobuf'],
    (request, _payload, done) => readBody(credentialOf(request.sender).orgId, request.raw, done),
  );

  app.setErrorHandler(async (error, request, reply) => {
    const failure = await exports.refuse(error, request.sender ?? undefined);
    const encoding = encodingOf(request);
    return withStatusOf(failure, reply)
      .type(MEDIA_TYPES[encoding])
      .send(encodeStatus(encoding, RPC_STATUS[failure.code], failure.message));
  });

  for (const signal of ['logs', 'metrics', 'traces'] as const) {
    app.post<{ Body?: Buffer }>(`/v1/${signal}`, (request, reply) => {
      const encoding = encodingOf(request);
      const credential = credentialOf(request.sender);
      const accept = (body: Buffer): Promise<Buffer> =>
        exports.accept(credential, {
          signal,
          encoding,
          body,
          senderName: request.headers[NAME] as string | undefined,
        });
      const sent = request.body ?? Buffer.alloc(0);
      const compression = request.headers['content-encoding'];
      reply.header('content-type', MEDIA_TYPES[encoding]);
      return compression ? inflate(credential.orgId, sent, compression).then(accept) : accept(sent);
    });
  }
}
