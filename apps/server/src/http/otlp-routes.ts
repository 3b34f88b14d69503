import { encodeStatus, type Encoding } from '@tokentab/telemetry';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { credentialOf } from '../access';
import { acceptExport, refuseExport, RPC_STATUS } from '../exports';
import type { Services } from '../services';
import { withStatusOf } from './gate';
import { inflate } from './inflate';
import { readBody } from './read-body';

const MEDIA_TYPES = { protobuf: 'application/x-protobuf', json: 'application/json' };

const encodingOf = ({ headers }: FastifyRequest): Encoding =>
  /protobuf/i.test(headers['content-type'] ?? '') ? 'protobuf' : 'json';

/** OTLP/HTTP. A Fastify plugin rather than a controller, since it needs its own body parsing and error format. */
export function otlpRoutes(app: FastifyInstance, services: Services): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser(
    [...Object.values(MEDIA_TYPES), 'application/protobuf'],
    (request, _payload, done) => readBody(credentialOf(request.caller).orgId, request.raw, done),
  );

  app.setErrorHandler(async (error, request, reply) => {
    const failure = await refuseExport(
      services,
      error,
      request.caller ? credentialOf(request.caller) : undefined,
    );
    const encoding = encodingOf(request);
    return withStatusOf(failure, reply)
      .type(MEDIA_TYPES[encoding])
      .send(encodeStatus(encoding, RPC_STATUS[failure.code], failure.message));
  });

  for (const signal of ['logs', 'metrics', 'traces'] as const) {
    app.post<{ Body?: Buffer }>(`/v1/${signal}`, { config: { access: ['INGEST'] } }, (request, reply) => {
      const encoding = encodingOf(request);
      const credential = credentialOf(request.caller);
      const accept = (body: Buffer): Promise<Buffer> =>
        acceptExport(services, credential, { signal, encoding, body });
      const sent = request.body ?? Buffer.alloc(0);
      const compression = request.headers['content-encoding'];
      reply.header('content-type', MEDIA_TYPES[encoding]);
      return compression ? inflate(credential.orgId, sent, compression).then(accept) : accept(sent);
    });
  }
}
