import { once } from 'node:events';
import { createServer } from 'node:http';
import { useService } from '@tokentab/testing/service';
import { expect, onTestFinished, test } from 'vitest';
import { CLAUDE, GEMINI, Laptop } from './laptop';

const service = useService();

const claude = (endpoint, key, more = {}) => ({
  env: {
    CLAUDE_CODE_ENABLE_TELEMETRY: '1',
    OTEL_LOGS_EXPORTER: 'otlp',
    OTEL_METRICS_EXPORTER: 'otlp',
    OTEL_EXPORTER_OTLP_PROTOCOL: endpoint === service.grpcUrl ? 'grpc' : 'http/protobuf',
    OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
    OTEL_EXPORTER_OTLP_HEADERS: `Authorization=Bearer ${key}`,
    OTEL_METRICS_INCLUDE_REPOSITORY: '1',
    ...more,
  },
});

const checkup = (settings, ...args) => new Laptop({ [CLAUDE]: settings }).run('doctor', ...args);

async function standIn(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

test('what setup writes for each agent passes, and the probes leave no spend and no member', async () => {
  const org = await service.org();
  const laptop = new Laptop().install('gemini', '0.72.0').install('git', 'dev-01@example.com');
  const to = ['--url', service.url, '--key', org.ingest.key];
  for (const agent of ['claude-code', 'codex', 'gemini-cli'])
    await laptop.run('setup', agent, '--write', ...to);

  const { code, stdout } = await laptop.run('doctor', ...to);
  expect(code).toBe(0);
  // Logs for three agents and the key given, and Claude Code's metrics and name.
  expect(stdout.match(/^ {2}\w+/gm)).toEqual(Array(6).fill('  ok'));
  expect(stdout).toContain('It is sent as dev-01@example.com');
  expect(stdout).not.toContain(org.ingest.key);
  expect(await org.total('requests cost')).toEqual({ requests: '0', cost: '0.00' });
  expect(await org.spend('breakdown(by: MEMBER) { rows { key } }')).toEqual({ breakdown: { rows: [] } });
});

test('with no agent set up, it fails and names the command', async () => {
  const { code, stdout } = await new Laptop().run('doctor');
  expect([code, stdout]).toEqual([1, expect.stringContaining('tokentab setup claude-code --write')]);
});

test.for(['url', 'grpcUrl'])(
  'at the %s it tells a good key from an unknown one and an admin key',
  async (at) => {
    const org = await service.org();
    const [good, unknown, admin] = await Promise.all(
      [org.ingest.key, 'tt_ingest_unknown', org.key].map((key) => checkup(claude(service[at], key))),
    );
    expect([good.code, unknown.code, admin.code]).toEqual([0, 1, 1]);
    expect(good.stdout.includes('a batch is not sent again')).toBe(at === 'grpcUrl');
    expect(unknown.stdout).toContain('unknown, revoked or rotated');
    expect(admin.stdout).toContain('not an ingest key');
  },
);

test("HTTP sent to gRPC's port is a fault that names both ports", async () => {
  const settings = claude(service.grpcUrl, 'key', { OTEL_EXPORTER_OTLP_PROTOCOL: 'http/protobuf' });
  const { code, stdout } = await checkup(settings);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/can't be reached.*\n.*GRPC_PORT/)]);
});

test.for([
  ['with a web page', 1, (_request, reply) => reply.setHeader('content-type', 'text/html').end('Sign in')],
  ['If it is a Collector', 0, ({ method }, reply) => reply.writeHead(method === 'POST' ? 200 : 404).end()],
  ["can't store exports", 1, ({ method }, reply) => reply.writeHead(method === 'POST' ? 200 : 503).end('{}')],
])('a probe that is answered with 200 is not enough: %s', async ([finding, exitCode, answer]) => {
  const { code, stdout } = await checkup(claude(await standIn(answer), 'key'));
  expect([code, stdout]).toEqual([exitCode, expect.stringContaining(finding)]);
});

test('it names the setting at fault and its file, and managed settings win', async () => {
  const org = await service.org();
  const laptop = new Laptop({
    [CLAUDE]: `\uFEFF${JSON.stringify(claude(service.url, org.ingest.key, { OTEL_LOG_USER_PROMPTS: '1' }))}`,
    'managed/managed-settings.d/10-otel.json': { env: { OTEL_LOGS_EXPORTER: 'none' } },
    [GEMINI]: '{\n"telemetry": }',
  });
  const { code, stdout } = await laptop.run('doctor');
  expect(code).toBe(1);
  expect(stdout).toMatch(/fault +Events are not exported.*\n +Ask whoever manages .*10-otel\.json/);
  expect(stdout).toContain(`(OTEL_LOG_USER_PROMPTS in ${laptop.path(CLAUDE)})`);
  expect(stdout).toContain('byte order mark');
  expect(stdout).toContain(`${laptop.path(GEMINI)}: it is not valid JSON at line 2`);
  expect(stdout).toMatch(/Codex\n +skipped/);
  expect(stdout).toContain('2 faults.');
});

test("a fleet's file passes by itself, and fails when it leads elsewhere or its key is bad", async () => {
  const org = await service.org();
  const laptop = new Laptop();
  const printed = await laptop.run('setup', '--managed', '--url', service.url, '--key', org.ingest.key);
  laptop.write('managed/managed-settings.json', printed.stdout);
  expect((await laptop.run('doctor')).code).toBe(0);
  const { code, stdout } = await laptop.run('doctor', '--url', `${service.url}/new`);
  expect([code, stdout]).toEqual([1, expect.stringContaining(`not to ${service.url}/new`)]);

  laptop.write('managed/managed-settings.json', claude(service.url, 'tt_ingest_unknown'));
  expect((await laptop.run('doctor')).stdout).toMatch(/refuses the key.*\n.*Ask whoever manages/);
});

test("Gemini CLI's key may come from a variable, and it sends prompts unless told not to", async () => {
  const otlpHeaders = { Authorization: 'Bearer ${INGEST_KEY}' };
  const telemetry = { enabled: true, otlpEndpoint: service.url, otlpProtocol: 'http', otlpHeaders };
  const laptop = new Laptop({ [GEMINI]: { telemetry } });
  laptop.env = { INGEST_KEY: (await service.org()).ingest.key };
  const { code, stdout } = await laptop.run('doctor', 'gemini-cli');
  expect([code, stdout]).toEqual([0, expect.stringMatching(/warning +Content is sent/)]);
});

test('it asks the agents for their versions, and setup does too', async () => {
  const { key } = (await service.org()).ingest;
  const laptop = new Laptop({
    [CLAUDE]: claude(service.url, key, { OTEL_EXPORTER_OTLP_PROTOCOL: undefined }),
  })
    .install('claude', '2.1.323 (Claude Code)')
    .install('gemini', '0.61.0');
  const written = await laptop.run('setup', 'gemini-cli', '--write', '--url', service.url, '--key', key);
  expect([written.code, written.stderr]).toEqual([1, expect.stringContaining('sends no key')]);

  const { code, stdout } = await laptop.run('doctor');
  expect([code, stdout.match(/(?<=^ {2})\w+/gm)]).toEqual([1, ['ok', 'ok', 'warning', 'skipped', 'fault']]);
  expect(stdout).toContain('Gemini CLI 0.61.0 ignores otlpHeaders');
});

test('it warns of a variable that is not expanded, and of a missing name or repository', async () => {
  const more = { OTEL_RESOURCE_ATTRIBUTES: 'enduser.id=$USER', OTEL_METRICS_INCLUDE_REPOSITORY: '' };
  const { code, stdout } = await checkup(
    claude(service.url, (await service.org()).ingest.key, more),
    'claude-code',
  );
  expect(code).toBe(0);
  for (const words of [
    'enduser.id is sent as the very text "$USER"',
    'No name is sent',
    'No repository is sent',
  ])
    expect(stdout).toContain(words);
});
