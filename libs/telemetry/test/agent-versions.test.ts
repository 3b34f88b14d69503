import { expect, test } from 'vitest';
import { categoryOf, CLIENTS, nameHelper } from '@tokentab/telemetry';

const inspect = (agent, settings, version, env = {}) =>
  CLIENTS.find(({ id }) => id === agent).inspect([{ origin: 'a file', settings }], env, version);
const levelsOf = ({ problems }) => problems.map(({ level }) => level);

test.for([
  ['2.1.322', ['fault', 'fault'], []],
  ['2.1.323', [], ['http/protobuf', 'http/protobuf']],
  ['2.2.0', [], ['http/protobuf', 'http/protobuf']],
  [undefined, ['warning'], ['http/protobuf', 'http/protobuf']],
])('Claude Code %s with no protocol set', ([version, levels, protocols]) => {
  const env = {
    CLAUDE_CODE_ENABLE_TELEMETRY: '1',
    OTEL_LOGS_EXPORTER: 'otlp',
    OTEL_METRICS_EXPORTER: 'otlp',
    OTEL_METRICS_INCLUDE_REPOSITORY: '1',
  };
  const found = inspect('claude-code', { env }, version);
  expect([levelsOf(found), found.routes.map(({ protocol }) => protocol)]).toEqual([levels, protocols]);
});

test.for([
  ['0.61.0', {}, ['fault'], []],
  ['0.61.3', { GEMINI_TELEMETRY_OTLP_HEADERS: 'Authorization=Bearer shell' }, ['fault'], []],
  ['0.61.0', { OTEL_EXPORTER_OTLP_HEADERS: 'Authorization=Bearer shell' }, [], ['Bearer shell']],
  ['0.65.0', {}, ['warning'], ['Bearer file']],
  [undefined, {}, ['warning'], ['Bearer file']],
  ['0.72.0', {}, [], ['Bearer file']],
])('Gemini CLI %s with a key in its file, and %j', ([version, env, levels, keys]) => {
  const telemetry = { enabled: true, logPrompts: false, otlpHeaders: { Authorization: 'Bearer file' } };
  const found = inspect('gemini-cli', { telemetry }, version, env);
  expect([levelsOf(found), found.routes.map(({ headers }) => headers.authorization)]).toEqual([levels, keys]);
});

test.for([
  ['main', 'MAIN'],
  ['subagent', 'SUBAGENT'],
  ['utility_tool', 'TOOL'],
  ['utility_edit_corrector', 'TOOL'],
  ['utility_compressor', 'COMPACTION'],
  ['utility_state_snapshot_processor', 'COMPACTION'],
  ['utility_autocomplete', 'SUGGESTION'],
  ['utility_summarizer', 'HOUSEKEEPING'],
  ['utility_fast_ack_helper', 'HOUSEKEEPING'],
  ['utility_router', 'CLASSIFIER'],
  ['utility_loop_detector', 'CLASSIFIER'],
  ['utility_next_speaker', 'CLASSIFIER'],
  // A utility can be work or overhead, so a new one is left for an admin to place.
  ['utility_of_a_later_version', 'OTHER'],
])("Gemini CLI's role %s is %s", ([source, category]) => {
  expect(categoryOf({ codingAgent: 'gemini-cli', source })).toBe(category);
});

test.for([
  ['none', undefined, undefined, /git config/],
  ['none', undefined, null, undefined],
  ['ours', nameHelper('whoami'), undefined, /whoami/],
  ['ours', nameHelper('whoami'), 'id -un', /id -un/],
  ["a proxy's", '/bin/token', undefined, /^.bin.token$/],
])('the helper that replaces %s', ([, otelHeadersHelper, nameCommand, wanted]) => {
  const endpoint = 'https://tokentab.example.com';
  const settings = { env: { OTEL_EXPORTER_OTLP_ENDPOINT: endpoint }, otelHeadersHelper };
  const after = CLIENTS[0].configure(settings, { endpoint, ingestKey: 'k', nameCommand });
  expect(after.otelHeadersHelper).toEqual(wanted && expect.stringMatching(wanted));
});
