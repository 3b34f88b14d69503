import type { Outcome } from '../records';

/** A made-up session of Claude Code. */
export interface SampleSession {
  id: string;
  installationId: string;
  email: string | undefined;
  team: string | undefined;
  clientVersion: string;
  provider: string;
  plan: string | undefined;
  effort: string;
  /** More of the resource's attributes. */
  tags: Record<string, string>;
  repository: [owner: string, name: string];
  /** Oldest first. */
  events: SampleEvent[];
  /** None where its client sends no metrics at all. */
  outcomes: Record<Outcome, number> | undefined;
}

export type SampleEvent = (SampleRequest | SampleAgentRun) & {
  atMs: number;
  agent?: { id: string; type: string } | undefined;
  /** It is numbered and counts in the cost metric, but never sent. */
  lost?: boolean;
};

export interface SampleRequest {
  kind: 'request';
  source: string;
  model: string;
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  costUsd: number;
  durationMs: number;
  fast?: boolean;
  skill?: string | undefined;
}

export interface SampleAgentRun {
  kind: 'agentRun';
  durationMs: number;
  background: boolean;
}
