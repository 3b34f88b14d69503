import type { IncomingMessage } from 'node:http';
import { findUpload, receiveUpload } from '@tokentab/ledger';
import type { Credential } from '@tokentab/orgs';
import { checkedName, notFound, Refusal, Turns } from '@tokentab/platform';
import type { FastifyInstance } from 'fastify';
import { credentialOf, OVERSEERS } from '../access';
import { idFrom } from '../ids';
import type { Services } from '../services';
import { refuseFileFault } from './file-faults';
import { discardUnreadBody } from './unread-body';

/** A sender that went away without a word would otherwise hold its buffers for ever. */
const IDLE_TIMEOUT_MS = 120_000;
/** For each organisation. An upload may hold a whole message and a zstd window, and one that waits holds nothing. */
const UPLOADS_AT_ONCE = 2;

export function uploadRoutes(app: FastifyInstance, services: Services): void {
  // The bytes tell the form, so the header is dropped and the body is left as a stream.
  app.addHook('onRequest', async ({ raw }) => void delete raw.headers['content-type']);
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _body, done) => done(null));

  // A long upload must not hold up a shutdown. Sending it again is safe.
  const running = new Map<IncomingMessage, Promise<unknown>>();
  app.addHook('preClose', async () => {
    for (const body of running.keys()) body.destroy();
    await Promise.allSettled(running.values());
  });

  const turns = new Turns<number>(UPLOADS_AT_ONCE);
  app.post<{ Querystring: { name?: string | string[] } }>(
    '/v1/uploads',
    { config: { access: ['INGEST', 'ADMIN'] } },
    async (request, reply) => {
      const { caller, query, raw } = request;
      const credential = credentialOf(caller);
      const name = query.name ? checkedName(String(query.name)) : undefined;
      const receiving = turns.take(credential.orgId, () =>
        receiveUpload(services, credential, { name, chunks: chunksOf(raw) }),
      );
      running.set(raw, receiving);
      const upload = await receiving
        .catch(refuseFileFault)
        .then((id) => describe(services, credential, id))
        .finally(() => running.delete(raw));
      // The error hook does this for a refusal, but reading can also stop early with a 200.
      await discardUnreadBody(request, reply);
      return upload;
    },
  );

  app.get<{ Params: { id: string } }>(
    '/v1/uploads/:id',
    { config: { access: ['INGEST', ...OVERSEERS] } },
    ({ caller, params }) => describe(services, credentialOf(caller), idFrom(params.id)),
  );
}

async function* chunksOf(body: IncomingMessage): AsyncGenerator<Buffer> {
  body.setTimeout(IDLE_TIMEOUT_MS, () => body.destroy());
  try {
    yield* body.iterator({ destroyOnReturn: false });
  } catch {
    throw new Refusal('BAD_USER_INPUT', 'The connection closed before the end of the file.');
  }
}

/** An ingest key sees only what was sent with it. */
async function describe(
  { database }: Services,
  { orgId, keyId, role }: Credential,
  id: number,
): Promise<object> {
  const upload = await database.forOrg(orgId, (tenant) => findUpload(tenant, id), { snapshot: true });
  if (!upload || (role === 'INGEST' && upload.keyId !== keyId)) notFound('upload');
  return { ...upload, id: String(upload.id), keyId: String(upload.keyId) };
}
