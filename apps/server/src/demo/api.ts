/** The demo is a client of the service like any other, so it can show nothing that a user couldn't have. */
export class DemoApi {
  constructor(
    private readonly url: string,
    private readonly key: string,
  ) {}

  /** Text goes as it is, and anything else as JSON. */
  send(path: string, body: string | object): Promise<Response> {
    return fetch(this.url + path, {
      method: 'POST',
      headers: { authorization: `Bearer ${this.key}`, 'content-type': 'application/json' },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
  }

  async post<Answer>(path: string, body: string | object): Promise<Answer> {
    const response = await this.send(path, body);
    if (!response.ok) throw new Error(`The demo's ${path} was refused: ${await response.text()}`);
    return (await response.json()) as Answer;
  }

  async ask<Data>(query: string, variables: object = {}): Promise<Data> {
    const { data, errors } = await this.post<{ data: Data; errors?: Error[] }>('/graphql', {
      query,
      variables,
    });
    if (errors) throw new Error(`The demo's ${query} failed: ${errors[0]?.message}`);
    return data;
  }

  /** Runs a mutation that takes an `input` of the type named after it, and returns one field of what it made. */
  async create(mutation: string, input: object, field = 'id'): Promise<string> {
    const type = `${mutation.charAt(0).toUpperCase()}${mutation.slice(1)}Input`;
    const query = `mutation ($input: ${type}!) { made: ${mutation}(input: $input) { id: ${field} } }`;
    return (await this.ask<{ made: { id: string } }>(query, { input })).made.id;
  }
}
