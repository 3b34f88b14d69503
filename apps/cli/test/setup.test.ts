import { lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { CLAUDE, CODEX, GEMINI, Laptop } from './laptop';

// `setup` calls no service. doctor.test.ts tries what it writes on a real one.
const ADDRESS = 'https://tokentab.example.com';
const OTHER = 'https://other.example.com';
const TO = ['--url', ADDRESS, '--key', 'tt_ingest_abc'];
const BEARER = { Authorization: 'Bearer tt_ingest_abc' };

const CLAUDE_ENV = {
  CLAUDE_CODE_ENABLE_TELEMETRY: '1',
  OTEL_LOGS_EXPORTER: 'otlp',
  OTEL_METRICS_EXPORTER: 'otlp',
  OTEL_EXPORTER_OTLP_PROTOCOL: 'http/protobuf',
  OTEL_EXPORTER_OTLP_ENDPOINT: ADDRESS,
  OTEL_EXPORTER_OTLP_HEADERS: 'Authorization=Bearer tt_ingest_abc',
  OTEL_METRICS_INCLUDE_REPOSITORY: '1',
  OTEL_LOG_USER_PROMPTS: '0',
  OTEL_LOG_ASSISTANT_RESPONSES: '0',
  OTEL_LOG_SYSTEM_PROMPTS: '0',
  OTEL_LOG_TOOL_DETAILS: '0',
  OTEL_LOG_TOOL_CONTENT: '0',
  OTEL_LOG_RAW_API_BODIES: '0',
};
const NAMING = { otelHeadersHelper: expect.stringContaining('git config user.email') };
const CODEX_OTEL = {
  log_user_prompt: false,
  log_agent_responses: false,
  log_guardian_assessments: false,
  tool_result: { max_bytes: 0 },
  exporter: { 'otlp-http': { endpoint: `${ADDRESS}/v1/logs`, protocol: 'binary', headers: BEARER } },
};
const GEMINI_TELEMETRY = {
  enabled: true,
  target: 'local',
  otlpEndpoint: ADDRESS,
  otlpProtocol: 'http',
  otlpHeaders: BEARER,
  logPrompts: false,
};

test.for([
  ['claude-code', JSON.parse, { env: CLAUDE_ENV, ...NAMING }, '/etc/claude-code'],
  ['codex', parseToml, { otel: CODEX_OTEL }, '/etc/codex'],
  ['gemini-cli', JSON.parse, { telemetry: GEMINI_TELEMETRY }, '/etc/gemini-cli'],
])("a fleet's settings for %s are all that goes to stdout", async ([agent, parse, settings, folder]) => {
  const { stdout, stderr } = await new Laptop().run('setup', agent, '--managed', ...TO);
  expect(parse(stdout)).toEqual(settings);
  expect(stderr).toContain(folder);
});

test('only --write changes the file: it keeps the rest and a backup, and a second run does nothing', async () => {
  const env = { EDITOR: 'vi', OTEL_LOG_USER_PROMPTS: '1', OTEL_METRICS_EXPORTER: 'prometheus' };
  const laptop = new Laptop({ [CLAUDE]: { model: 'opus', env } });
  const before = laptop.read(CLAUDE);
  expect(JSON.parse((await laptop.run('setup', ...TO)).stdout)).toEqual({ env: CLAUDE_ENV, ...NAMING });
  expect(laptop.read(CLAUDE)).toBe(before);

  expect(await laptop.run('setup', '--write', ...TO)).toMatchObject({ code: 0, stderr: '' });
  expect(JSON.parse(laptop.read(CLAUDE))).toEqual({
    model: 'opus',
    ...NAMING,
    env: { ...CLAUDE_ENV, EDITOR: 'vi', OTEL_METRICS_EXPORTER: 'prometheus,otlp' },
  });
  expect(statSync(laptop.path(CLAUDE)).mode & 0o777).toBe(0o600);
  expect((await laptop.run('setup', '--write', ...TO)).stdout).toContain('already has these settings');
  expect(laptop.backupsOf(CLAUDE)).toEqual([before]);
});

test('an empty file is filled, through the link that leads to it', async () => {
  const laptop = new Laptop({ 'dotfiles/claude.json': '', 'elsewhere/other': '' });
  laptop.env = { CLAUDE_CONFIG_DIR: laptop.path('elsewhere') };
  symlinkSync(laptop.path('dotfiles/claude.json'), laptop.path('elsewhere/settings.json'));
  await laptop.run('setup', '--write', ...TO);
  expect(JSON.parse(laptop.read('dotfiles/claude.json'))).toEqual({ env: CLAUDE_ENV, ...NAMING });
  expect(lstatSync(laptop.path('elsewhere/settings.json')).isSymbolicLink()).toBe(true);
});

test("Gemini CLI's file keeps its comments, tabs, numbers and CRLF, and loses its byte order mark", async () => {
  const own = '\t// Mine\r\n\t"seed": 12345678901234567890,\r\n\t"ui": { "theme": "Zoë" } // dark\r\n}\r\n';
  const laptop = new Laptop({ [GEMINI]: `\uFEFF{\r\n${own}` });
  await laptop.run('setup', 'gemini-cli', '--write', ...TO);
  const added = JSON.stringify({ telemetry: GEMINI_TELEMETRY }, null, '\t').slice(0, -2);
  expect(laptop.read(GEMINI)).toBe(`${added.replaceAll('\n', '\r\n')},\r\n${own}`);
});

test("Codex's file keeps its comments, other tables and CRLF", async () => {
  const top = '# Mine\r\nmodel = "gpt-5" # fast\r\n';
  const bottom = '# Tools\r\n[mcp_servers.docs]\r\nargs = [\r\n  "a", # first\r\n]\r\n';
  const otel = '[otel]\r\nenvironment = "prod"\r\nlog_user_prompt = true\r\nexporter = "none"\r\n';
  const laptop = new Laptop({ [CODEX]: `\uFEFF${top}${otel}${bottom}` });
  await laptop.run('setup', 'codex', '--write', ...TO);
  const text = laptop.read(CODEX);
  expect(text.startsWith(top + bottom)).toBe(true);
  expect(text).not.toMatch(/[^\r]\n/);
  expect(parseToml(text).otel).toEqual({ ...CODEX_OTEL, environment: 'prod' });
});

test.for([
  ['line 2 has a comment', 'claude-code', CLAUDE, '{\n// mine\n}'],
  ['line 3 (a comma before a closing bracket)', 'gemini-cli', GEMINI, '{\n"a": 1,\n}'],
  ['not saved as UTF-8', 'claude-code', CLAUDE, Buffer.from('\uFEFF{}', 'utf16le')],
  ['"env" is not a group', 'claude-code', CLAUDE, '{"env": []}'],
  ['twice', 'claude-code', CLAUDE, '{"env": {}, "env": {"A": "1"}}'],
  ['not valid TOML at line 2', 'codex', CODEX, 'a = 1\nb = secret'],
  ['not all under a [otel] heading', 'codex', CODEX, 'otel.environment = "prod"'],
])('a file is left alone, and the message says: %s', async ([cause, agent, file, content]) => {
  const laptop = new Laptop({ [file]: content });
  const { code, stderr } = await laptop.run('setup', agent, '--write', ...TO);
  expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
  expect(stderr).not.toContain('secret');
  expect(readFileSync(laptop.path(file))).toEqual(Buffer.from(content));
});

test.for([
  [
    'claude-code',
    CLAUDE,
    { env: { OTEL_EXPORTER_OTLP_LOGS_ENDPOINT: `${OTHER}/v1/logs`, OTEL_EXPORTER_OTLP_HEADERS: 'k=theirs' } },
  ],
  ['codex', CODEX, `[otel.exporter.otlp-grpc]\nendpoint = "${OTHER}"\nheaders = { k = "theirs" }\n`],
  ['gemini-cli', GEMINI, { telemetry: { otlpEndpoint: OTHER, otlpHeaders: { k: 'theirs' } } }],
])("%s's other destination goes only with --yes, and its headers with it", async ([agent, file, content]) => {
  const laptop = new Laptop({ [file]: content });
  const before = laptop.read(file);
  const { code, stderr } = await laptop.run('setup', agent, '--write', ...TO);
  expect([code, stderr]).toEqual([1, expect.stringContaining(`send to ${OTHER}. Nothing was changed`)]);
  expect(laptop.read(file)).toBe(before);

  expect((await laptop.run('setup', agent, '--write', '--yes', ...TO)).code).toBe(0);
  expect(laptop.read(file)).toContain(ADDRESS);
  expect(laptop.read(file)).not.toMatch(/other\.example|theirs/);
});

test.for([
  ['y\n', ADDRESS],
  ['\n', OTHER],
])('at a terminal it asks, and after %j telemetry goes to %s', async ([answer, endpoint]) => {
  const laptop = new Laptop({ [CLAUDE]: { env: { OTEL_EXPORTER_OTLP_ENDPOINT: OTHER } } });
  const asTerminal = ['--import', 'data:text/javascript,process.stdin.isTTY=true'];
  const program = laptop.start(['setup', '--write', ...TO], asTerminal);
  await expect.poll(() => program.stderr).toContain('Replace that? [y/N]');
  program.child.stdin.write(answer);
  await program.exited;
  expect(JSON.parse(laptop.read(CLAUDE)).env.OTEL_EXPORTER_OTLP_ENDPOINT).toBe(endpoint);
});

test('it says when the shell overrides what it wrote', async () => {
  const laptop = new Laptop();
  laptop.env = { OTEL_EXPORTER_OTLP_LOGS_ENDPOINT: `${OTHER}/v1/logs` };
  const { code, stderr } = await laptop.run('setup', '--write', ...TO);
  expect([code, stderr]).toEqual([1, expect.stringContaining('LOGS_ENDPOINT in the environment')]);
});

test.for([
  ['not an ingest key', ADDRESS, 'tt_admin_abc'],
  ["can't go into a header", ADDRESS, 'tt_ingest_abc,x=y'],
  ["the service's own address", `${ADDRESS}/v1/logs`, 'tt_ingest_abc'],
])('bad options print no settings: %s', async ([cause, url, key]) => {
  const result = await new Laptop().run('setup', '--url', url, '--key', key);
  expect(result).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(cause) });
});
