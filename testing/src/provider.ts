import type { AsyncLocalStorage } from 'node:async_hooks';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';
// @ts-expect-error It has no types.
import contexts from 'oidc-provider/lib/helpers/als.js';

/** A real OpenID provider on loopback. Whoever is `person` counts as signed in there. */
export class LoopbackProvider {
  person = { email: 'dev-01@example.com', verified: true as unknown, claim: 'email_verified' };
  /** The one place where it takes the client's secret. The library by itself takes either. */
  secretIn?: 'body' | 'header';
  private readonly server = createServer();

  /** Returns the settings that point a service at it. */
  async start(serviceUrl: string): Promise<Record<string, string>> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    const issuer = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    const client = {
      client_id: 'tokentab',
      client_secret: 'a-client-secret',
      redirect_uris: [`${serviceUrl}/auth/callback`],
    };
    const provider = new Provider(issuer, {
      clients: [client],
      claims: { email: ['email', 'email_verified', 'xms_edov'] },
      features: { devInteractions: { enabled: false } },
      cookies: { keys: ['a-cookie-key'] },
      ttl: { Interaction: 60, Session: 60, Grant: 60, AccessToken: 60, IdToken: 60 },
      findAccount: (_context, accountId) => ({
        accountId,
        claims: () => ({ sub: accountId, email: accountId, [this.person.claim]: this.person.verified }),
      }),
    });
    const handle = provider.callback();
    this.server.on('request', async (request, response) => {
      if (request.url === '/token' && this.refusesClient(request))
        return void response
          .writeHead(401, { 'content-type': 'application/json' })
          .end('{"error":"invalid_client"}');
      if (!request.url?.startsWith('/interaction/')) return handle(request, response);
      const accountId = this.person.email;
      const grant = new provider.Grant({ accountId, clientId: client.client_id });
      grant.addOIDCScope('openid email');
      await provider.interactionFinished(request, response, {
        login: { accountId },
        consent: { grantId: await grant.save() },
      });
    });
    return {
      OIDC_ISSUER: issuer,
      OIDC_CLIENT_ID: client.client_id,
      OIDC_CLIENT_SECRET: client.client_secret,
    };
  }

  stop(): void {
    this.server.close().closeAllConnections();
    // While in use, this slows every `await` of the process, and so every later test.
    (contexts as AsyncLocalStorage<unknown>).disable();
  }

  private refusesClient({ headers }: IncomingMessage): boolean {
    return this.secretIn === (headers.authorization ? 'body' : 'header');
  }
}
