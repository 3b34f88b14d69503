import type { BillingMode } from '@tokentab/orgs';
import type { Category } from '@tokentab/telemetry';
import { describedEnum } from './fields';

export const CategoryEnum = describedEnum<Category>('Category', 'What a request was for, from its source.', {
  MAIN: 'The conversation itself.',
  SUBAGENT: "A subagent's own work.",
  TOOL: 'A call that the work asked for, such as a web search or a side question.',
  NARRATION: "A background agent's status line. Overhead.",
  COMPACTION: 'Shortening a long conversation. Overhead.',
  SUGGESTION: 'A suggested next prompt. Overhead.',
  HOUSEKEEPING: 'Titles, names, recaps, memory upkeep, cache warming and start-up probes. Overhead.',
  CLASSIFIER: 'Auto mode, hooks and other checks. Overhead.',
  OTHER: "A source that Tokentab doesn't know yet. Break down by SOURCE for its name.",
  UNATTRIBUTED: 'No source: Claude Code before 2.1.116, and Codex.',
});

export const BillingModeEnum = describedEnum<BillingMode>('BillingMode', 'How a request was paid for.', {
  TOKEN: 'By the token.',
  SUBSCRIPTION: "From a seat's allowance: quota, not cash.",
  UNKNOWN: 'Nothing says. As a default, it means that there is none.',
});

/** Those that a dimension's declaration can name. */
export const DIMENSION_ENUMS = { Category: CategoryEnum, BillingMode: BillingModeEnum };
