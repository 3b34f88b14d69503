import { type Attributes, costMetric, event, logs, toProtobuf } from '@tokentab/testing';
import { Random } from './random';

/** In about the proportions of a captured session with two background agents. */
const SOURCES = [
  ...Array<string>(12).fill('agent:builtin:general-purpose'),
  ...Array<string>(4).fill('agent_summary'),
  ...Array<string>(3).fill('repl_main_thread'),
  'prompt_suggestion',
];
export const EXPORT_INTERVAL_MS = 5000;

/** What a fleet that is `tagged` has on its resources. The last has a value for each session. */
export const TAG_NAMES = ['project', 'deployment.environment', 'ci.job'];

interface Developer {
  identity: Attributes;
  agentIds: string[];
  model: string;
  sequence: number;
}

/**
 * Developers who are all at work, each exporting every five seconds, with the attributes of Claude Code 2.1.358.
 * As in the captures with background agents, an export has nine log records on average, and one in four is a request.
 */
export class Fleet {
  requests = 0;
  records = 0;
  tagged = false;
  private readonly random: Random;
  private readonly developers: Developer[];
  private exports = 0;

  constructor(
    size: number,
    private readonly startMs = Date.parse('2026-12-10T09:00:00Z'),
    seed = 1,
  ) {
    const random = (this.random = new Random(seed));
    this.developers = Array.from({ length: size }, (_, index) => ({
      identity: {
        'user.id': random.hex(64),
        'session.id': random.uuid(),
        'organization.id': 'bbbbbbbb-2222-4222-8222-bbbbbbbbbbbb',
        'user.email': `dev-${index}@example.com`,
        'user.account_uuid': random.uuid(),
        'user.account_id': `user_${random.hex(24)}`,
        'anthropic.provider': 'firstParty',
        'anthropic.plan': random.pick(['max', 'team', 'enterprise']),
        'terminal.type': 'xterm-256color',
      },
      agentIds: [random.hex(17), random.hex(17)],
      model: random.pick(['claude-opus-5-6', 'claude-opus-5-5', 'claude-sonnet-5-6']),
      sequence: 0,
    }));
  }

  /** The next developer's export, as OTLP/JSON. */
  nextExport(): object {
    const { developers, random } = this;
    const place = this.exports % developers.length;
    const developer = developers[place] as Developer;
    const startMs = this.startMs + Math.floor((this.exports++ * EXPORT_INTERVAL_MS) / developers.length);
    const records = Array.from({ length: random.between(4, 14) }, (_, index) => {
      const atMs = startMs + index * 100;
      const sequence = developer.sequence++;
      const common = {
        ...developer.identity,
        'event.timestamp': new Date(atMs).toISOString(),
        'event.sequence': sequence,
        'prompt.id': developer.identity['session.id'],
      };
      if (sequence % 4 === 3)
        return event(
          'assistant_response',
          {
            ...common,
            response_length: 80,
            response: '<REDACTED>',
            model: developer.model,
            request_id: `req_${sequence}`,
            query_source: 'sdk',
          },
          atMs,
        );
      if (sequence % 4 === 0) return event('api_request', { ...common, ...this.request(developer) }, atMs);
      const tool = {
        tool_name: 'Bash',
        tool_use_id: `toolu_${sequence}`,
        decision: 'accept',
        source: 'config',
      };
      const result = {
        success: 'true',
        duration_ms: random.between(5, 9000),
        tool_result_size_bytes: random.between(10, 9000),
      };
      return sequence % 4 === 1
        ? event('tool_decision', { ...common, ...tool }, atMs)
        : event('tool_result', { ...common, ...tool, ...result }, atMs);
    });
    this.records += records.length;
    const values = [`project-${place % 20}`, 'production', `job-${place}`];
    const tags = this.tagged && Object.fromEntries(TAG_NAMES.map((name, index) => [name, values[index]]));
    return logs(records, { 'host.arch': 'amd64', 'os.type': 'linux', 'os.version': '6.12.0', ...tags });
  }

  /** The cost metric of the developer who exported last, over the minute before. */
  lastMetrics(): object {
    const { identity, model } = this.developers[(this.exports - 1) % this.developers.length] as Developer;
    const at = this.startMs + Math.floor((this.exports * EXPORT_INTERVAL_MS) / this.developers.length);
    return costMetric(
      ['main', 'subagent', 'auxiliary'].map((query_source) => ({
        dollars: this.random.between(1, 40) / 100,
        start: at - 60_000,
        at,
        attributes: { ...identity, model, query_source },
      })),
    );
  }

  /** The next exports, as protobuf. */
  bodies(count: number): Buffer[] {
    return Array.from({ length: count }, () => toProtobuf(this.nextExport()));
  }

  private request({ model, agentIds }: Developer): Attributes {
    const { random } = this;
    const source = random.pick(SOURCES);
    const written = random.between(0, 6000);
    const costMicros = random.between(1000, 90_000);
    return {
      model,
      canonical_model: model,
      input_tokens: random.between(2, 400),
      output_tokens: random.between(10, 900),
      cache_read_tokens: random.between(10_000, 150_000),
      cache_creation_tokens: written,
      cache_creation_5m_tokens: written,
      cache_creation_1h_tokens: 0,
      cost_usd: costMicros / 1e6,
      cost_usd_micros: costMicros,
      duration_ms: random.between(300, 20_000),
      ttft_ms: random.between(200, 2000),
      request_id: `req_${random.hex(8)}${String(this.requests++).padStart(14, '0')}`,
      context_window_size: 1_000_000,
      speed: 'normal',
      query_source: source,
      effort: 'medium',
      ...(source.startsWith('agent')
        ? { agent_id: random.pick(agentIds) }
        : { cache_outcome: 'hit', cache_ttl: '5m' }),
      ...(source.startsWith('agent:') && { 'agent.name': 'general-purpose' }),
    };
  }
}
