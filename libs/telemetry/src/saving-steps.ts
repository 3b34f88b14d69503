import type { Category } from './categories';
import { NOTES_SINCE, OFF_SWITCH, OFF_SWITCH_SINCE } from './narration';

/** What to do for a saving. The settings are Claude Code's. */
export interface SavingStep {
  title: string;
  step: string;
  setting: string | null;
}

export const SAVING_STEPS = {
  DISABLE_NARRATION: {
    title: 'Switch narration off',
    step: `Background agents keep working, without their status line. It needs Claude Code ${OFF_SWITCH_SINCE} or later.`,
    setting: OFF_SWITCH,
  },
  SHORT_NOTES_NARRATION: {
    title: 'Narrate from short notes',
    step: `Upgrade to Claude Code ${NOTES_SINCE} or later. The narration page says what else brings the fork back.`,
    setting: 'claude update',
  },
  DISABLE_SUGGESTIONS: {
    title: 'Switch suggested prompts off',
    step: 'Claude Code then offers no next prompt after a reply.',
    setting: 'CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION=false',
  },
  CACHE_MISSES: {
    title: 'Miss the cache less',
    step: 'Keep to one model and one set of tools within a session, and start a new session after a long break.',
    setting: null,
  },
  FAST_MODE: {
    title: 'Switch fast mode off',
    step: 'The same model answers at its standard speed.',
    setting: 'CLAUDE_CODE_DISABLE_FAST_MODE=1',
  },
} satisfies Record<string, SavingStep>;

export function stepToModel(model: string, categories: readonly Category[]): SavingStep {
  const forSubagents = categories.every((category) => category === 'SUBAGENT');
  const variable = forSubagents ? 'CLAUDE_CODE_SUBAGENT_MODEL' : 'ANTHROPIC_MODEL';
  return {
    title: `Run ${forSubagents ? 'subagents' : 'this work'} on ${model}`,
    step: 'Try it with one team first, and compare before and after.',
    setting: model.startsWith('claude-') ? `${variable}=${model}` : null,
  };
}

/** `limit` is where the surcharge starts, on those of the models that Claude Code runs. */
export function stepToShortPrompts(limit: number | undefined): SavingStep {
  return {
    title: 'Stay below the surcharge for long prompts',
    step: 'Compact earlier, or start a new session for a new task. Each compaction has a cost of its own.',
    setting: limit === undefined ? null : `CLAUDE_CODE_AUTO_COMPACT_WINDOW=${limit}`,
  };
}
