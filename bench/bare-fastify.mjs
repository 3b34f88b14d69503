// The baseline for accepting an export and for a verdict: read the body, answer 200, and do nothing else.
import fastify from 'fastify';

const app = fastify();
app.addContentTypeParser('application/x-protobuf', { parseAs: 'buffer' }, (_request, body, done) =>
  done(null, body),
);
app.post('/v1/logs', async (_request, reply) => reply.type('application/x-protobuf').send(Buffer.alloc(0)));
app.post('/v1/verdict', async (_request, reply) => reply.type('application/json').send('{}'));
console.log(`listening at ${await app.listen({ host: '127.0.0.1', port: 0 })}`);
