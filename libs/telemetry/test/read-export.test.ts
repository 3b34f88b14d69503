import { allCaptures, event, logs, messageOf, NOON, request, toProtobuf } from '@tokentab/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { categoryOf, readExport, UnreadableExport } from '@tokentab/telemetry';

const NOW = Date.parse('2026-12-25T18:00:00Z');
const ENCODERS = { json: (message) => Buffer.from(JSON.stringify(message)), protobuf: toProtobuf };

describe.each(['json', 'protobuf'] as const)('%s', (encoding) => {
  const read = (...records) => readExport(ENCODERS[encoding](logs(records)), encoding, { nowMs: NOW });

  test.each([{ intValue: '25' }, { intValue: 25 }, { stringValue: '25' }, { doubleValue: 25 }])(
    'reads %j as 25',
    (value) => {
      expect(read(request({ input_tokens: value })).records[0]).toMatchObject({ inputTokens: 25 });
    },
  );

  test.each([
    [{ model: undefined }, 'A request has no model.'],
    [{ model: ' ' }, 'A request has no model.'],
    [{ output_tokens: -1 }, 'output_tokens is negative.'],
    [{ output_tokens: 'many' }, 'output_tokens is not a number.'],
    [{ output_tokens: '0x10' }, 'output_tokens is not a number.'],
    [{ output_tokens: true }, 'output_tokens is not a number.'],
    [{ output_tokens: { arrayValue: { values: [] } } }, 'output_tokens is not a number.'],
    [
      { cache_read_tokens: { intValue: '9000000000000000000' } },
      'cache_read_tokens is over the limit of 1000000000.',
    ],
  ])('rejects %j and keeps its neighbours', (attributes, cause) => {
    expect(read(request(), request(attributes), request())).toMatchObject({
      taken: 2,
      rejected: 1,
      causes: [cause],
    });
  });

  test('takes the time from the record, then the attribute, then its observation', () => {
    const timeOf = (fields, attributes = {}) => read({ ...request(attributes), ...fields });
    const attribute = { 'event.timestamp': '2026-12-01T00:00:00.250Z' };
    expect(timeOf({}, attribute).records[0]).toMatchObject({ atMicros: Date.parse(NOON) * 1000 });
    expect(timeOf({ timeUnixNano: '0' }, attribute).records[0]).toMatchObject({
      atMicros: 1_796_083_200_250_000,
    });
    expect(timeOf({ timeUnixNano: '0' }).records[0]).toMatchObject({ atMicros: Date.parse(NOON) * 1000 });
    expect(timeOf({ timeUnixNano: '0', observedTimeUnixNano: '0' }).causes).toEqual([
      'A record has no time.',
    ]);
  });

  test.each(['1999-01-01', '2030-01-01'])('rejects a request dated %s', (at) => {
    expect(read(request({}, at)).causes[0]).toContain("check the sender's clock");
  });

  test('needs nothing but a model and a time', () => {
    const { records } = read(event('api_request', { model: 'm', cost_usd: 'free', duration_ms: -4 }));
    expect(JSON.parse(JSON.stringify(records))).toEqual([
      {
        type: 'request',
        atMicros: Date.parse(NOON) * 1000,
        sender: {},
        profile: { codingAgent: 'claude-code', model: 'm', clientVersion: '2.1.358', account: '(none)' },
        inputTokens: 0,
        outputTokens: 0,
        cacheReadTokens: 0,
        cacheWriteTokens: 0,
      },
    ]);
  });

  test('knows a request by a prefixed name or by its body, and no other event', () => {
    const named = (name) => request({ 'event.name': name });
    expect(read(named('claude_code.api_request'), named(undefined))).toMatchObject({ taken: 2 });
    expect(
      read(named('codex.api_request'), named('gemini_cli.api_request'), named('api_error')),
    ).toMatchObject({ taken: 0, ignored: 3 });
  });

  test("prefers a record's attribute to its resource's", () => {
    const message = logs([request({ 'team.id': 'own' }), request()], { 'team.id': 'inherited' });
    const { records } = readExport(ENCODERS[encoding](message), encoding, { nowMs: NOW });
    expect(records).toMatchObject([{ profile: { team: 'own' } }, { profile: { team: 'inherited' } }]);
  });

  test('a damaged body is refused or read, and never throws anything else', () => {
    const body = ENCODERS[encoding](logs([request({ 'event.sequence': 1 }), request({ input_tokens: 300 })]));
    const damage = fc.array(fc.tuple(fc.nat(body.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(damage, (changes) => {
        const damaged = Buffer.from(body);
        for (const [at, byte] of changes) damaged[at] = byte;
        try {
          expect(readExport(damaged, encoding, { nowMs: NOW }).taken).toBeLessThanOrEqual(2);
        } catch (error) {
          expect(error).toBeInstanceOf(UnreadableExport);
        }
      }),
      { seed: 2, numRuns: 2000 },
    );
  });
});

test('every captured export reads the same from protobuf as from JSON', () => {
  for (const message of allCaptures().flatMap(({ posts }) => posts.map(messageOf))) {
    expect(readExport(toProtobuf(message), 'protobuf', { nowMs: NOW })).toEqual(
      readExport(ENCODERS.json(message), 'json', { nowMs: NOW }),
    );
  }
});

test('a time written as a JSON number is the same moment as in a string', () => {
  const text = JSON.stringify(logs([request({}, '2026-12-25T17:19:45.607Z')])).replace(/"(\d{19})"/g, '$1');
  expect(readExport(Buffer.from(text), 'json', { nowMs: NOW }).records[0]).toMatchObject({
    atMicros: 1_798_219_185_607_000,
  });
});

test.each([
  ['repl_main_thread:outputStyle:Concise', 'MAIN'],
  ['sdk', 'MAIN'],
  ['agent:builtin:Plan', 'SUBAGENT'],
  ['agent_summary', 'NARRATION'],
  ['agent_classifier', 'CLASSIFIER'],
  ['agent_namer', 'HOUSEKEEPING'],
  ['auto_mode_critique', 'CLASSIFIER'],
  ['auto_dream', 'HOUSEKEEPING'],
  ['hook_prompt', 'CLASSIFIER'],
  ['extract_memories_first_look', 'HOUSEKEEPING'],
  ['compact_fab_check', 'COMPACTION'],
  ['prompt_suggestion', 'SUGGESTION'],
  ['side_question', 'TOOL'],
  ['agent_summary_v2', 'OTHER'],
  [undefined, 'UNATTRIBUTED'],
])('the source %s is %s', (source, category) =>
  expect(categoryOf({ codingAgent: 'claude-code', source })).toBe(category),
);
