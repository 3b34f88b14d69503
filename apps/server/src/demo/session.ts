import { PriceBook } from '@tokentab/pricing';
import { NOTES_MODEL, type SampleEvent, type SampleRequest } from '@tokentab/telemetry';
import type { Dice } from './dice';

/** How one session goes. */
export interface Script {
  startMs: number;
  model: string;
  /** A build machine's session has nobody to narrate to or to suggest prompts for. */
  interactive: boolean;
  agents: number;
  agentMinutes: [shortest: number, longest: number];
  background: boolean;
  /** The model of its short notes, or none where narration forks. */
  notesModel: string | undefined;
  /** How often a fork misses the cache. */
  forkMisses: number;
  fast: boolean;
  /** Whether its client makes a call that Tokentab has no category for. */
  hasNewCall: boolean;
}

type Call = Pick<SampleRequest, 'source' | 'outputTokens'> &
  Partial<SampleRequest> &
  Pick<SampleEvent, 'agent'>;

const SECOND = 1000;
const NARRATION_EVERY_MS = 30 * SECOND;
const COMPACTS_AT_TOKENS = 320_000;
const AGENT_TYPES = ['general-purpose', 'general-purpose', 'Explore', 'Plan'];
const SKILLS = ['code-review', 'write-tests', 'release-notes'];
/** What a client reports for a model that it doesn't know. */
const GUESSED_AS = 'claude-opus-5';

const prices = new PriceBook();

/** Plays a session out turn by turn, so that its contexts grow and its narration follows them as a client's does. */
export class SessionPlay {
  private readonly played: SampleEvent[] = [];

  constructor(
    private readonly script: Script,
    private readonly dice: Dice,
  ) {}

  events(): SampleEvent[] {
    const { dice, script } = this;
    const turns = dice.skewed(8, 50);
    const delegatesAt = dice.between(2, turns - 3);
    const skill = dice.chance(0.25) ? dice.pick(SKILLS) : undefined;
    let atMs = script.startMs;
    let context = 0;

    for (let turn = 0; turn < turns; turn++) {
      const added = turn === 0 ? dice.between(30_000, 90_000) : dice.skewed(3000, 30_000);
      const source = script.interactive ? 'repl_main_thread' : 'sdk';
      this.call(atMs, { source, skill, fast: script.fast, ...this.turn(context, added) });
      context += added;
      if (script.interactive) this.sideCalls(atMs, turn, context);
      if (context > COMPACTS_AT_TOKENS) {
        atMs += 40 * SECOND;
        this.call(atMs, {
          source: 'compact',
          cacheReadTokens: context,
          outputTokens: dice.between(5000, 9000),
        });
        context = 45_000;
      }
      if (turn === delegatesAt) {
        const ends = Array.from({ length: script.agents }, (_, index) =>
          this.agent(atMs + index * dice.between(5, 150) * SECOND),
        );
        atMs = Math.max(atMs, ...ends);
      }
      atMs += dice.skewed(10, 150) * SECOND;
    }
    return this.played.sort((a, b) => a.atMs - b.atMs);
  }

  private sideCalls(atMs: number, turn: number, context: number): void {
    const { dice } = this;
    const small = { model: NOTES_MODEL, inputTokens: dice.between(400, 9000) };
    if (turn === 0)
      this.call(atMs + SECOND, { source: 'generate_session_title', ...small, outputTokens: 14 });
    if (dice.chance(0.14))
      this.call(atMs + 2 * SECOND, {
        source: 'prompt_suggestion',
        cacheReadTokens: context,
        outputTokens: 25,
      });
    if (this.script.hasNewCall && turn % 4 === 3)
      this.call(atMs + 4 * SECOND, {
        source: 'workspace_digest',
        cacheReadTokens: context,
        inputTokens: 9000,
        outputTokens: 700,
      });
    if (dice.chance(0.03))
      this.call(atMs + 3 * SECOND, { source: 'web_search_tool', inputTokens: 22_000, outputTokens: 900 });
  }

  /** Returns when the agent ends. */
  private agent(startMs: number): number {
    const { dice, script } = this;
    const agent = { id: dice.id(17), type: dice.pick(AGENT_TYPES) };
    const durationMs = dice.skewed(script.agentMinutes[0] * 60, script.agentMinutes[1] * 60) * SECOND;
    const endMs = startMs + durationMs;
    let narratesAtMs = script.background ? startMs + NARRATION_EVERY_MS : Infinity;
    let context = 0;

    for (let atMs = startMs + 4 * SECOND; atMs < endMs;) {
      if (context > COMPACTS_AT_TOKENS) context = 60_000;
      const added = context === 0 ? dice.between(25_000, 50_000) : dice.skewed(2000, 16_000);
      this.call(atMs, { source: `agent:builtin:${agent.type}`, agent, ...this.turn(context, added) });
      context += added;
      atMs += dice.skewed(15, 110) * SECOND;
      for (; narratesAtMs < Math.min(atMs, endMs); narratesAtMs += NARRATION_EVERY_MS)
        this.call(narratesAtMs, {
          source: 'agent_summary',
          agent,
          outputTokens: dice.between(8, 20),
          ...this.narration(context),
        });
    }
    this.played.push({ kind: 'agentRun', atMs: endMs, agent, durationMs, background: script.background });
    return endMs;
  }

  private turn(context: number, added: number): Omit<Call, 'source'> {
    return { cacheReadTokens: context, cacheWriteTokens: added, outputTokens: this.dice.skewed(300, 5000) };
  }

  private narration(context: number): Partial<Call> {
    const { dice, script } = this;
    if (script.notesModel) return { model: script.notesModel, inputTokens: dice.between(700, 1900) };
    return {
      inputTokens: 310,
      [dice.chance(script.forkMisses) ? 'cacheWriteTokens' : 'cacheReadTokens']: context,
    };
  }

  private call(atMs: number, call: Call): void {
    const request = {
      model: this.script.model,
      inputTokens: 6,
      cacheReadTokens: 0,
      cacheWriteTokens: 0,
      ...call,
    };
    const usage = { fast: false, ...request, atMs, reported1hTokens: null, reportedNanos: null };
    const listed = prices.price(usage);
    const { costNanos } = listed.rates ? listed : prices.price({ ...usage, model: GUESSED_AS });
    const durationMs = 900 + call.outputTokens * 9;
    this.played.push({ kind: 'request', atMs, ...request, durationMs, costUsd: Number(costNanos) / 1e9 });
  }
}
