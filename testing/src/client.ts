import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Post } from './captures';
import { signalOf, toProtobuf } from './otlp-schema';
import { DAY } from './telemetry';

// Tests say what shape they expect by what they compare an answer with.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Json = any;

export interface Answer {
  status: number;
  data: Json;
  errors?: { message: string; extensions: { code: string; field?: string } }[];
  extensions?: { warnings: { code: string; message: string; field?: string }[] };
}

export function exportOf(message: object, encoding: 'json' | 'protobuf' = 'json', headers = {}): Post {
  return {
    path: `/v1/${signalOf(message)}`,
    headers: {
      'content-type': encoding === 'json' ? 'application/json' : 'application/x-protobuf',
      ...headers,
    },
    body: encoding === 'json' ? Buffer.from(JSON.stringify(message)) : toProtobuf(message),
  };
}

/** Talks to a running service with one key. */
export class Client {
  constructor(
    readonly url: string,
    readonly key: string,
  ) {}

  fetch(path: string, init: RequestInit = {}): Promise<Response> {
    const headers = { authorization: `Bearer ${this.key}`, ...init.headers };
    return fetch(this.url + path, { ...init, headers, duplex: 'half' } as RequestInit);
  }

  /** A POST whose answer is read as text, which spares it the streams that `fetch` makes. */
  async exchange({ path, headers, body }: Post): Promise<{ status: number; text: string }> {
    const sent = request(this.url + path, {
      method: 'POST',
      headers: { authorization: `Bearer ${this.key}`, ...headers },
    });
    // A reset in the middle of the answer fails its reading, and would also end the process here.
    sent.on('error', () => undefined);
    const [response] = (await once(sent.end(body), 'response')) as [IncomingMessage];
    return { status: response.statusCode as number, text: await text(response) };
  }

  post({ path, headers, body }: Post): Promise<Response> {
    const { 'transfer-encoding': chunked, ...rest } = headers;
    const bytes = new Uint8Array(body);
    return this.fetch(path, {
      method: 'POST',
      headers: rest,
      body: chunked ? new Blob([bytes]).stream() : bytes,
    });
  }

  export(...args: Parameters<typeof exportOf>): Promise<Response> {
    return this.post(exportOf(...args));
  }

  /** The answer's JSON, with its status. */
  async postFile(path: string, file: Buffer | string): Promise<Json> {
    const { status, text } = await this.exchange({ path, headers: {}, body: Buffer.from(file) });
    return { status, ...(JSON.parse(text) as object) };
  }

  upload(file: Buffer | string, query = ''): Promise<Json> {
    return this.postFile(`/v1/uploads${query}`, file);
  }

  async ask(query: string, variables?: object): Promise<Answer> {
    const { status, text } = await this.exchange({
      path: '/graphql',
      headers: { 'content-type': 'application/json' },
      body: Buffer.from(JSON.stringify({ query, variables })),
    });
    return { status, ...(JSON.parse(text) as Omit<Answer, 'status'>) };
  }

  async data(query: string, variables?: object): Promise<Json> {
    const { data, errors } = await this.ask(query, variables);
    if (errors) throw new Error(JSON.stringify(errors));
    return data;
  }

  /** The code of the first error. */
  async refusal(query: string, variables?: object): Promise<string | undefined> {
    return (await this.ask(query, variables)).errors?.[0]?.extensions.code;
  }

  /** The warnings' messages, of a call that must succeed. */
  async warnings(query: string, variables?: object): Promise<string[]> {
    const { errors, extensions } = await this.ask(query, variables);
    if (errors) throw new Error(JSON.stringify(errors));
    return extensions?.warnings.map(({ message }) => message) ?? [];
  }

  async org(selection: string): Promise<Json> {
    return (await this.data(`{ org { ${selection} } }`)).org;
  }

  /** Runs a mutation that takes one `input`, and returns its result. */
  async mutate(name: string, input: object, selection = 'id'): Promise<Json> {
    const type = `${name[0]?.toUpperCase()}${name.slice(1)}Input!`;
    return (
      await this.data(`mutation ($input: ${type}) { ${name}(input: $input) { ${selection} } }`, { input })
    )[name];
  }

  async hasPendingWork(): Promise<boolean> {
    return (await this.org('pendingBatches')).pendingBatches > 0;
  }

  async settled(timeoutMs = 40_000): Promise<void> {
    const deadline = Date.now() + timeoutMs;
    while (await this.hasPendingWork()) {
      if (Date.now() > deadline) throw new Error('The pending work did not finish.');
      await sleep(25);
    }
  }

  /** A selection of `SpendReport`, once all that was sent is in it. */
  async spend(selection: string, filter: object = {}): Promise<Json> {
    await this.settled();
    const query = `query ($filter: SpendFilter!) { org { spend(filter: $filter) { ${selection} } } }`;
    return (await this.data(query, { filter: { from: DAY, to: DAY, ...filter } })).org.spend;
  }

  async total(selection: string, filter?: object): Promise<Json> {
    return (await this.spend(`total { ${selection} }`, filter)).total;
  }

  /** Each row's cost, by its label. */
  async costs(by: string, filter?: object): Promise<Record<string, string>> {
    const { breakdown } = await this.spend(`breakdown(by: ${by}) { rows { label spend { cost } } }`, filter);
    return Object.fromEntries(breakdown.rows.map((row: Json) => [row.label, row.spend.cost]));
  }
}

/** An organisation's admin, who can also send telemetry. */
export class OrgClient extends Client {
  readonly ingest: Client;

  constructor(
    url: string,
    readonly id: string,
    adminKey: string,
    ingestKey: string,
  ) {
    super(url, adminKey);
    this.ingest = new Client(url, ingestKey);
  }

  static async create(operator: Client, settings: object = {}): Promise<OrgClient> {
    const org = await operator.mutate('createOrg', { name: 'Example', ...settings }, 'id adminKey ingestKey');
    return new OrgClient(operator.url, org.id, org.adminKey, org.ingestKey);
  }

  /** Sends exports that must be accepted. */
  async send(...exports: (object | Post)[]): Promise<void> {
    for (const item of exports) {
      const { status, text } = await this.ingest.exchange('body' in item ? item : exportOf(item));
      if (status !== 200) throw new Error(`${status}: ${text}`);
    }
  }

  /** All at once, as many clients do, which takes the ledger fewer turns. */
  async sendTogether(...exports: (object | Post)[]): Promise<void> {
    await Promise.all(exports.map((item) => this.send(item)));
  }

  async newKey(role: string, input: object = {}): Promise<Client & { id: string }> {
    const { id, secret } = await this.mutate(
      'createKey',
      { name: `${role} key`, role, ...input },
      'id secret',
    );
    return Object.assign(new Client(this.url, secret), { id });
  }

  async memberId(label: string, filter?: object): Promise<string> {
    const { breakdown } = await this.spend('breakdown(by: MEMBER) { rows { key label } }', filter);
    return breakdown.rows.find((row: Json) => row.label === label).key;
  }
}
