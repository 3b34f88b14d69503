import { event, logs, request } from '@tokentab/testing';
import fc from 'fast-check';
import { allRuns, DAY_MS, distinct, everything, isNarration, START } from './rows';

export const SEED = 20_261_225;
export const one = fc.constantFrom;
export const between = (min, max) => fc.noBias(fc.integer({ min, max }));

const SOURCES = [
  'repl_main_thread',
  'repl_main_thread:outputStyle:x',
  'sdk',
  'compact',
  'prompt_suggestion',
  'side_question',
  'web_search_tool',
  'mapped_later',
  'unknown',
  undefined,
];

const anyRequest = fc.record({
  minute: between(0, 1800),
  agent: one('a', 'b', 'c'),
  query_source: fc.oneof(one(...SOURCES), one('agent:custom'), one('agent_summary')),
  model: one('claude-opus-5-5', 'claude-opus-5-5[1m]', 'claude-haiku-5-5', 'acme-1'),
  input_tokens: between(1, 3000),
  output_tokens: between(0, 900),
  cache: fc.oneof(
    one({}),
    fc.record({
      cache_read_tokens: between(0, 90_000),
      cache_creation_tokens: between(500, 60_000),
      cache_creation_1h_tokens: between(0, 500),
      cache_outcome: one(undefined, undefined, 'hit', 'miss'),
      cache_miss_cause: one(undefined, 'ttl_expired'),
    }),
  ),
  cost_usd: between(1, 99_999).map((amount) => amount / 1e6),
  'skill.name': one(undefined, 'review'),
});

const anySession = fc.record({
  startMs: between(START, START + 16 * DAY_MS),
  version: one('2.1.308', '2.1.321', '2.1.358', '2.1.358'),
  attributes: fc.record({
    'user.email': between(1, 6).map((number) => `dev-0${number}@example.com`),
    'team.id': one(undefined, 'platform', 'web'),
    cost_center: one(undefined, 'r&d'),
    'anthropic.provider': one(undefined, 'firstParty', 'bedrock'),
    'anthropic.plan': one(undefined, 'max'),
    'vcs.repository.name': one(undefined, 'api', 'site'),
  }),
  requests: fc.array(anyRequest, { minLength: 3, maxLength: 25, size: 'max' }),
  runs: fc.array(
    fc.record({
      agent: one('a', 'b', 'c'),
      minute: between(0, 1800),
      duration_ms: one(1, 5, 200).chain((minutes) => between(1000, minutes * 60_000)),
      is_async: one(true, true, false),
    }),
    { maxLength: 4 },
  ),
});

function exportOf({ startMs, version, attributes, requests, runs }, index) {
  const session = { ...attributes, 'session.id': index === 0 ? undefined : `session-${index}` };
  const id = (agent) => (version === '2.1.308' ? undefined : agent);
  const type = (agent) => (agent === 'c' ? 'Plan' : 'Explore');
  return logs(
    [
      ...requests.map(({ minute, agent, cache, ...rest }) => {
        const ofAgent = {
          'agent:custom': { agent_id: id(agent), 'agent.name': type(agent) },
          agent_summary: { agent_id: id(agent) },
        };
        return request(
          { ...session, ...rest, ...cache, ...ofAgent[rest.query_source] },
          startMs + minute * 60_000,
        );
      }),
      ...runs.map(({ minute, agent, ...rest }) =>
        event(
          'subagent_completed',
          { ...session, ...rest, agent_id: id(agent), agent_type: type(agent) },
          startMs + minute * 60_000,
        ),
      ),
    ],
    { 'service.version': version },
  );
}

/** Fills a new organisation, and loads its single requests. */
export async function makeHistory(service) {
  const org = await service.org();
  const exports = fc.sample(anySession, { seed: SEED, numRuns: 60 }).map(exportOf);
  const gemini = event(
    'gemini_cli.api_response',
    {
      'session.id': 'gemini',
      model: 'gemini-2.5-pro',
      role: 'utility_compressor',
      input_token_count: 70_001,
    },
    START + 8 * DAY_MS,
  );
  await org.sendTogether(...exports.slice(0, 40), logs([gemini]));
  // History is rewritten in three ways while more arrives, some of it a second time.
  const days = { from: '2026-11-01', to: '2026-12-31' };
  const [kept, merged] = [
    await org.memberId('dev-01@example.com', days),
    await org.memberId('dev-02@example.com', days),
  ];
  await org.data('mutation { mapSource(source: "mapped_later", category: CLASSIFIER) { source } }');
  await org.data(`mutation { mergeMember(id: ${merged}, intoId: ${kept}) { id } }`);
  await org.mutate('updateOrg', { timeZone: 'Asia/Kathmandu' });
  await org.send(...exports.slice(30));
  await org.settled();
  // As autovacuum would, which the tests' Postgres runs without.
  await service.sql('ANALYZE session_days, profiles');

  const rowsOf = async (query) =>
    (await service.sql(`SELECT to_json(found) AS row FROM (${query}) found`, [org.id])).map(({ row }) => row);
  allRuns.push(...(await rowsOf('SELECT * FROM agent_runs WHERE org_id = $1')));
  everything.push(
    ...(await rowsOf(`
    SELECT r.*, l.name AS model, source, client_version, coding_agent, repository, skill, subagent_type, provider, plan, cache_outcome, cache_miss_cause
    FROM requests r JOIN profiles p ON p.id = profile_id JOIN labels l ON l.id = model_id WHERE r.org_id = $1 ORDER BY at, r.id`)),
  );
  for (const row of everything.filter(isNarration)) {
    const types = distinct(
      everything.filter(
        (own) =>
          own.category === 'SUBAGENT' &&
          row.session_id &&
          own.session_id === row.session_id &&
          own.agent_id === row.agent_id,
      ),
      (own) => own.subagent_type,
    );
    row.subagent_type = types.length === 1 ? types[0] : null;
  }
  return { org, memberId: kept };
}
