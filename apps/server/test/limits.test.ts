import { Client, DAY, logs, request, spending } from '@tokentab/testing';
import { OPERATOR_TOKEN, useOwnService } from '@tokentab/testing/service';
import { describe, expect, onTestFinished, test } from 'vitest';

const service = useOwnService({
  MAX_NEW_MEMBERS_PER_DAY: '3',
  MAX_NEW_MODELS_PER_DAY: '3',
  MAX_NEW_SOURCES_PER_DAY: '3',
  MAX_EXPORTS_PER_SECOND: '2',
  TRUSTED_PROXIES: '127.0.0.0/8',
});

const refused = async (org) =>
  (await org.org('refusedExports(from: "2026-12-01", to: "2026-12-31") { cause count }')).refusedExports;

describe('new names', () => {
  const naming = (attribute, ...numbers) =>
    logs(numbers.map((number) => spending(number, { [attribute]: `name-${number}@example.com` })));

  test.each([
    ['user.email', 'MAX_NEW_MEMBERS_PER_DAY'],
    ['model', 'MAX_NEW_MODELS_PER_DAY'],
    ['query_source', 'MAX_NEW_SOURCES_PER_DAY'],
  ])(
    'past the limit on %s, those records alone are refused, and the sender is told',
    async (attribute, setting) => {
      const [org, other] = [await service.org(), await service.org()];
      const response = await org.ingest.export(naming(attribute, 1, 2, 4, 8, 16, 1));
      expect([response.status, (await response.json()).partialSuccess]).toEqual([
        200,
        { rejectedLogRecords: '2', errorMessage: expect.stringContaining(setting) },
      ]);
      await other.send(naming(attribute, 8, 16));
      expect(await org.total('cost')).toEqual({ cost: '8.00' });
      expect(await other.total('cost')).toEqual({ cost: '24.00' });
      expect(await refused(org)).toEqual([{ cause: 'TOO_MANY_NAMES', count: '2' }]);
    },
  );

  test('a flood turns away no priced model, known source or rostered person, and nothing under another key', async () => {
    const org = await service.org();
    await org.postFile('/v1/roster', 'email,team\ndev-07@example.com,Platform');
    const madeUp = (number) => {
      const name = `name-${number}@example.com`;
      return spending(0, { 'user.email': name, model: name, query_source: name });
    };
    await org.send(logs([1, 2, 3].map(madeUp)));
    await org.send(
      logs([spending(1, { 'user.email': 'DEV-07@example.com', query_source: 'agent_summary' }), madeUp(4)]),
    );
    await (await org.newKey('INGEST')).export(logs([madeUp(5)]));
    const rates = { input: '4', output: '4', cacheRead: '4', cacheWrite5m: '4', cacheWrite1h: '4' };
    await org.mutate('setModelRates', { model: 'in-house-*', rates });
    await org.send(
      logs([
        spending(2, {
          'user.email': 'dev-07@example.com',
          model: 'in-house-1',
          query_source: 'agent:builtin:Explore',
        }),
      ]),
    );
    expect(await org.total('requests cost')).toEqual({ requests: '6', cost: '3.00' });
    expect(await refused(org)).toEqual([{ cause: 'TOO_MANY_NAMES', count: '1' }]);
  });

  test('a file stops there; another process knows the old names; and the next day has room', async () => {
    const org = await service.org();
    await org.ingest.upload(JSON.stringify(naming('user.email', 1, 2, 4)));
    const file = JSON.stringify(naming('user.email', 8, 16));
    const other = await service.sibling({ ROLES: 'ingest' }).start();
    onTestFinished(() => other.stop());
    org.ingest.url = other.url;
    const upload = () => org.ingest.fetch('/v1/uploads', { method: 'POST', body: file });
    await org.send(logs([spending(32, { 'user.email': 'NAME-1@example.com' })]));
    const stopped = await upload();
    expect([stopped.status, (await stopped.json()).message]).toEqual([
      413,
      expect.stringContaining('3 new members a day'),
    ]);
    expect(await org.total('cost')).toEqual({ cost: '39.00' });

    service.now = new Date('2026-12-26T00:00:00Z');
    expect((await upload()).ok).toBe(true);
    expect(await org.total('cost')).toEqual({ cost: '63.00' });
  });
});

test('a key over its rate is told to try again, and no other key notices', async () => {
  const org = await service.org();
  const second = await org.newKey('INGEST');
  const responses = await Promise.all(
    Array.from({ length: 80 }, () => org.ingest.export(logs([spending(1)]))),
  );
  const limited = responses.filter(({ status }) => status !== 200);
  expect(80 - limited.length).toBeGreaterThanOrEqual(20);
  expect([
    limited[0].status,
    limited[0].headers.get('retry-after'),
    (await limited[0].json()).message,
  ]).toEqual([429, '1', 'The key is over its limit of 2 requests a second.']);
  expect((await second.export(logs([spending(1)]))).status).toBe(200);
  expect(await org.total('requests')).toEqual({ requests: String(81 - limited.length) });
  expect(await refused(org)).toEqual([{ cause: 'RATE_LIMITED', count: String(limited.length) }]);
});

test('failed sign-ins close an address to guessing, and never to a valid key', async () => {
  const org = await service.org();
  const status = async (key, address, path = '/graphql') => {
    const headers = {
      'content-type': 'application/json',
      'x-forwarded-for': address,
      'x-tokentab-page': '1',
    };
    const body = JSON.stringify({ query: '{ __typename }', secret: key });
    return (await new Client(service.url, key).fetch(path, { method: 'POST', headers, body })).status;
  };
  const OFFICE = '192.0.2.1';
  const guesses = await Promise.all(
    Array.from({ length: 120 }, (_, index) =>
      status(`guess-${index}`, OFFICE, index % 2 ? '/graphql' : '/auth/sign-in'),
    ),
  );
  expect(guesses.filter((each) => each === 401).length).toBeGreaterThanOrEqual(60);
  expect(new Set(guesses)).toEqual(new Set([401, 429]));

  // The address gains one try a second, so the right token goes with wrong ones that use that up.
  await expect
    .poll(async () => (await status('guess', OFFICE)) === 429 && (await status(OPERATOR_TOKEN, OFFICE)))
    .toBe(429);
  expect(await status(OPERATOR_TOKEN, '192.0.2.2')).toBe(200);
  expect(await status(org.key, OFFICE, '/auth/sign-in')).toBe(200);
  expect(await status(org.ingest.key, OFFICE, '/v1/logs')).toBe(200);
});

const times = (count, field) => Array.from({ length: count }, (_, n) => `a${n}: ${field}`).join(' ');
const doubling = (type, leaf) =>
  Array.from({ length: 40 }, (_, n) => `fragment f${n} on ${type} { ...f${n + 1} ...f${n + 1} }`).join(' ') +
  ` fragment f40 on ${type} { ${leaf} }`;

test.each([
  [
    'too many reports',
    `{ org { ${Array.from({ length: 201 }, (_, n) => `p${n}: pendingBatches`).join(' ')} } }`,
  ],
  ['too many tokens', `{ ${'__typename '.repeat(6000)} }`],
  ['one field over and over', `{ ${'__typename '.repeat(4900)} }`],
  ['too long a text', `{ __typename } #${'-'.repeat(200_000)}`],
  [
    'too much depth',
    `{ org { session(id: 1) { ${'report { sessions(first: 1) { rows { '.repeat(6)} id ${'} } } '.repeat(6)} } } }`,
  ],
  ['fragments that double', `{ org { ...f0 } } ${doubling('Org', 'name')}`],
  ['introspection that doubles', `{ __schema { ...f0 } } ${doubling('__Schema', 'description')}`],
  [
    'introspection that multiplies its lists',
    `{ __schema { types { ${times(40, 'fields { ...more }')} } } }
     fragment more on __Field { ${times(40, 'type { ofType { fields { name description } } }')} }`,
  ],
])('a query with %s is refused', async (_, query) => {
  expect(await (await service.org()).refusal(query)).toBe('LIMIT_EXCEEDED');
});

test('of several operations, the one that runs is the one that is costed', async () => {
  const org = await service.org();
  const dear = Array.from({ length: 201 }, (_, n) => `p${n}: pendingBatches`).join(' ');
  const query = `query Cheap { org { id } } query Dear { org { ${dear} } } query Other($id: ID!) { org { budget(id: $id) { id } } }`;
  const status = async (operationName) => {
    const body = JSON.stringify({ query, operationName });
    return (
      await org.fetch('/graphql?operationName=Cheap', {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body,
      })
    ).status;
  };
  expect([await status('Cheap'), await status('Dear')]).toEqual([200, 400]);
});

test('a sum past 9.2 billion dollars is refused by name, and one below it is exact', async () => {
  const org = await service.org();
  // No export gets that far, but the first release stored such days.
  const days = ['2026-12-09', DAY];
  await org.send(logs(days.map((day) => request({}, `${day}T12:00:00Z`))));
  await org.settled();
  await service.sql(`UPDATE org_days SET cost_nanos = 5e18 WHERE org_id = ${org.id}`);
  expect(await org.total('cost')).toEqual({ cost: '5000000000.00' });

  const { errors } = await org.ask(`{ org {
    spend(filter: { from: "${days[0]}", to: "${days[1]}" }) { total { cost } trend { start } } } }`);
  expect(errors).toMatchObject([
    { message: expect.stringContaining('9.2 billion dollars'), extensions: { code: 'LIMIT_EXCEEDED' } },
  ]);
});

const SLOW = '{ org { a: auditLog { __typename } b: auditLog { __typename } } }';

test("one organisation's slow reports leave the others room", async () => {
  const [org, other] = [await service.org(), await service.org()];
  const locker = await service.holding('LOCK audit_entries');
  const waiting = Array.from({ length: 20 }, () => org.refusal(SLOW));
  const blocked = "SELECT FROM pg_locks WHERE NOT granted AND relation = 'audit_entries'::regclass";
  await expect.poll(() => service.sql(blocked)).toHaveLength(3);
  await other.send(logs([spending(1)]));
  expect(await other.total('cost')).toEqual({ cost: '1.00' });
  await locker.query('COMMIT');
  expect(new Set(await Promise.all(waiting))).toEqual(new Set([undefined]));
});

test('at the time limit a report ends, and an upload is told to try again and then counts once', async () => {
  const hasty = await service.sibling({ MAX_STATEMENT_SECONDS: '1', ROLES: 'ingest,api' }).start();
  onTestFinished(() => hasty.stop());
  const org = await hasty.org();
  const file = JSON.stringify(logs([spending(1)]));
  const locker = await service.holding('LOCK audit_entries, uploads');
  const [{ errors }, upload] = await Promise.all([org.ask(SLOW), org.upload(file)]);
  expect(errors[0]).toMatchObject({
    message: expect.stringContaining('MAX_STATEMENT_SECONDS'),
    extensions: { code: 'LIMIT_EXCEEDED' },
  });
  expect(upload).toMatchObject({ status: 503, code: 'UNAVAILABLE' });
  await locker.query('COMMIT');
  expect(await org.upload(file)).toMatchObject({ status: 200 });
  expect(await org.total('cost')).toEqual({ cost: '1.00' });
});
