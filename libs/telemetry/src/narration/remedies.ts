import gte from 'semver/functions/gte.js';
import valid from 'semver/functions/valid.js';
import { NOTES_MODEL } from './forms';

export const OFF_SWITCH_SINCE = '2.1.318';
export const NOTES_SINCE = '2.1.328';
export const OFF_SWITCH = 'CLAUDE_CODE_DISABLE_AGENT_PROGRESS_SUMMARIES=1';

export type Action = 'UPGRADE' | 'REMOVE_HAIKU_MAPPING' | 'SWITCH_OFF' | 'DISABLE_BACKGROUND_TASKS';

export interface Step {
  action: Action;
  summary: string;
  setting: string;
  warning: string | null;
  /** The cause is a guess from what the requests look like. */
  inferred: boolean;
}

/** How a client narrated. */
export interface Narrator {
  fork: boolean;
  modelId: string;
  clientVersion: string | null;
  provider: string | null;
  plan: string | null;
}

/** Null where the client's version is missing or unreadable. */
function isAtLeast(version: string | null, least: string): boolean | null {
  return version !== null && valid(version) ? gte(version, least) : null;
}

export function hasShortNotes(clientVersion: string | null): boolean | null {
  return isAtLeast(clientVersion, NOTES_SINCE);
}

/** What to do about this narration. Nothing, where it is already short notes on the cheapest model. */
export function stepFor({ fork, modelId, clientVersion, provider, plan }: Narrator): Step | undefined {
  if (!fork) return modelId === NOTES_MODEL ? undefined : stepToStop([clientVersion]);
  const hasNotes = hasShortNotes(clientVersion);
  if (hasNotes === false) {
    return {
      action: 'UPGRADE',
      summary: `Upgrade Claude Code to ${NOTES_SINCE} or later, which narrates from short notes.`,
      setting: 'claude update',
      warning: null,
      inferred: false,
    };
  }
  // The mapping was seen to bring the fork back only with an API key. A cloud provider may well need it.
  if (hasNotes && (provider ?? 'firstParty') === 'firstParty' && plan === null) {
    return {
      action: 'REMOVE_HAIKU_MAPPING',
      summary:
        'This client has short notes, yet forks. Remove the Haiku mapping, which brings the fork back.',
      setting: 'unset ANTHROPIC_DEFAULT_HAIKU_MODEL',
      warning: 'Titles and other small calls go back to the default Haiku model too.',
      inferred: true,
    };
  }
  return stepToStop([clientVersion]);
}

/** The setting that stops narration on all of these client versions. */
export function stepToStop(clientVersions: (string | null)[]): Step {
  const hasSwitch = clientVersions.map((version) => isAtLeast(version, OFF_SWITCH_SINCE));
  if (hasSwitch.includes(false)) {
    return {
      action: 'DISABLE_BACKGROUND_TASKS',
      summary: `Before ${OFF_SWITCH_SINCE}, narration has no switch of its own. Turn off background tasks.`,
      setting: 'CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1',
      warning: 'This takes the feature along: agents and commands can no longer run in the background.',
      inferred: false,
    };
  }
  return {
    action: 'SWITCH_OFF',
    summary: 'Switch narration off. Background agents keep working, without their status line.',
    setting: OFF_SWITCH,
    warning: hasSwitch.includes(null)
      ? `The client's version is unknown, and this needs ${OFF_SWITCH_SINCE} or later.`
      : null,
    inferred: false,
  };
}
