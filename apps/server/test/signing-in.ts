import { Client, type Json, type Post } from '@tokentab/testing';
import { expect } from 'vitest';

/** Keeps cookies, and sends the header that our own pages send. */
export class CookieClient extends Client {
  cookies = new Map<string, string>();
  lastSet: string[] = [];

  constructor(url: string) {
    super(url, '');
  }

  override async fetch(path: string | URL, init: RequestInit = {}) {
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    const headers = { cookie, 'x-tokentab-page': '1', ...init.headers };
    const response = await fetch(new URL(path, this.url), { ...init, headers, redirect: 'manual' });
    this.lastSet = response.headers.getSetCookie();
    for (const line of this.lastSet) {
      const [, name = '', value = ''] = /^(.*?)=([^;]*)/.exec(line) ?? [];
      this.cookies.set(name, value);
    }
    return response;
  }

  override async exchange(post: Post) {
    const response = await this.post(post);
    return { status: response.status, text: await response.text() };
  }

  send(path: string, body = {}, headers = {}) {
    return this.fetch(path, {
      method: 'POST',
      body: JSON.stringify(body),
      headers: { 'content-type': 'application/json', ...headers },
    });
  }

  async me(selection = 'role member { label }'): Promise<Json> {
    return (await this.data(`{ me { ${selection} } }`)).me;
  }
}

export async function linkFor(org: Client, email?: string) {
  const { createSignInLink } = await org.data(
    'mutation ($email: String) { createSignInLink(email: $email) { url } }',
    { email },
  );
  return { secret: new URL(createSignInLink.url).hash.slice(1) };
}

export async function signedIn(org: Client, email?: string) {
  const visitor = new CookieClient(org.url);
  expect((await visitor.send('/auth/sign-in', await linkFor(org, email))).status).toBe(200);
  return visitor;
}
