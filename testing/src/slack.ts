import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Json } from './client';

interface Reply {
  status: number;
  body?: string;
  headers?: Record<string, string>;
}

export type Fault = Reply | 'hang' | 'reset';

/** One channel of the stand-in, or its conversation with one person. */
export interface Channel {
  /** For a bot. */
  id: string;
  /** Its webhook. */
  url: string;
  /** What was accepted, in order. */
  messages: Json[];
  acceptedAt: number[];
  /** Answers for the next posts, before it behaves again. */
  faults: Fault[];
  postedAt: number[];
}

/** A bot's token, and the people whom it can find. */
export interface Workspace {
  token: string;
  people: Map<string, Channel>;
}

/** Stands in for Slack on loopback, and enforces the limits that Slack documents. */
export class StandInSlack {
  private readonly channels: Channel[] = [];
  private readonly workspaces: Workspace[] = [];
  private readonly hanging: ServerResponse[] = [];
  private readonly server = createServer((request, response) => void this.handle(request, response));

  /** A channel takes about one message a second. A test that shortens the service's pace shortens this too. */
  constructor(private readonly minGapMs = 900) {}

  async start(): Promise<this> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return this;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  get apiUrl(): string {
    return `${this.url}/api`;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  /** Breaks off the posts that it has left hanging. */
  hangUp(): void {
    for (const response of this.hanging.splice(0)) response.destroy();
  }

  channel(...faults: Fault[]): Channel {
    const id = `C${this.channels.length}`;
    const channel = {
      id,
      url: `${this.url}/services/T0/${id}/webhook-secret`,
      messages: [],
      faults,
      postedAt: [],
      acceptedAt: [],
    };
    this.channels.push(channel);
    return channel;
  }

  workspace(...emails: string[]): Workspace {
    const people = new Map(emails.map((email) => [email, this.channel()]));
    const workspace = { token: `xoxb-bot-secret-${this.workspaces.length}`, people };
    this.workspaces.push(workspace);
    return workspace;
  }

  private async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await text(request).catch(() => '{}');
    const reply = request.url?.startsWith('/api/') ? this.webApi(request, body) : this.webhook(request, body);
    if (reply === 'reset') request.socket.destroy();
    else if (reply === 'hang') this.hanging.push(response);
    else response.writeHead(reply.status, reply.headers).end(reply.body);
  }

  private webhook({ url }: IncomingMessage, body: string): Fault {
    const channel = this.channels.find((one) => one.url === this.url + url);
    if (!channel) return { status: 404, body: 'no_service' };
    return post(channel, JSON.parse(body), this.minGapMs, (error) => ({
      status: error ? 400 : 200,
      body: error ?? 'ok',
    }));
  }

  /** It fails with a 200, but for a rate limit. */
  private webApi({ url, headers }: IncomingMessage, body: string): Fault {
    const reply = (error?: string, more?: object): Reply => ({
      status: 200,
      body: JSON.stringify({ ok: !error, error, ...more }),
    });
    const workspace = this.workspaces.find(({ token }) => headers.authorization === `Bearer ${token}`);
    if (!workspace) return reply('invalid_auth');
    if (url === '/api/users.lookupByEmail') {
      const person = workspace.people.get(new URLSearchParams(body).get('email') ?? '');
      return person ? reply(undefined, { user: { id: person.id } }) : reply('users_not_found');
    }
    if (url !== '/api/chat.postMessage') return reply('unknown_method');
    const message: Json = JSON.parse(body);
    const channel = this.channels.find(({ id }) => id === message.channel);
    return channel ? post(channel, message, this.minGapMs, reply) : reply('channel_not_found');
  }
}

function post(channel: Channel, message: Json, minGapMs: number, reply: (error?: string) => Reply): Fault {
  channel.postedAt.push(Date.now());
  const fault = channel.faults.shift();
  if (fault) return fault;
  if (Date.now() - (channel.acceptedAt.at(-1) ?? 0) < minGapMs)
    return { ...reply('rate_limited'), status: 429, headers: { 'retry-after': '1' } };
  if (!message.text || message.text.length > 40_000) return reply('invalid_payload');
  if (!withinLimits(message.blocks ?? [])) return reply('invalid_blocks');
  channel.acceptedAt.push(Date.now());
  channel.messages.push(message);
  return reply();
}

function withinLimits(blocks: Json[]): boolean {
  const fits = ({ text }: { text: string }, length: number): boolean =>
    text.length > 0 && text.length <= length;
  return (
    blocks.length <= 50 &&
    blocks.every(
      ({ type, text, fields = [] }) =>
        (!text || fits(text, type === 'header' ? 150 : 3000)) &&
        fields.length <= 10 &&
        fields.every((field: Json) => fits(field, 2000)),
    )
  );
}
