import type { ProfileField } from '@tokentab/dimensions';

/** What is kept of an export. Only these shapes leave this lib, so content cannot. */
export type UsageRecord =
  RequestRecord | AgentRunRecord | CostPointRecord | OutcomePointRecord | SequenceRunRecord;

/** Who sent a record, as far as the client said. */
export interface Sender {
  email?: string;
  /** From `enduser.id`, or else from the header that our settings add. */
  enduserId?: string;
  accountId?: string;
  installationId?: string;
}

/** The slow-changing attributes of a request, raw: the text dimensions, and these. Many requests share one. */
export interface Profile extends Partial<Record<ProfileField, string>> {
  codingAgent: string;
  model: string;
  plan?: string;
  seatType?: string;
  authMode?: string;
  /** The start of the id of the Anthropic organisation that was signed in to, or `(none)` where nobody was. */
  account?: string;
  serviceTier?: string;
  speed?: string;
  status?: string;
  cacheOutcome?: string;
  cacheMissCause?: string;
  team?: string;
  costCenter?: string;
}

/** The values of the organisation's tags, by attribute. */
export type Tags = Record<string, string>;

export interface RequestRecord {
  type: 'request';
  atMicros: number;
  sender: Sender;
  profile: Profile;
  tags?: Tags;
  requestId?: string;
  sessionId?: string;
  sequence?: number;
  agentId?: string;
  /** Without cached tokens, whatever the client's own convention. */
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** The one-hour part of the cache write, where the client gave a split. */
  reported1hTokens?: number;
  reportedNanos?: number;
  durationMs?: number;
}

/** A subagent that ran to its end. */
export interface AgentRunRecord {
  type: 'agentRun';
  atMicros: number;
  sessionId: string;
  sequence?: number;
  agentId?: string;
  subagentType?: string;
  background: boolean;
  durationMs: number;
}

/** One point of the client's own cost metric. */
export interface CostPointRecord {
  type: 'costPoint';
  atMicros: number;
  startMicros: number;
  sender: Sender;
  sessionId?: string;
  /** A hash of the point's attributes. */
  series: string;
  cumulative: boolean;
  /** Neither the main thread nor a subagent: narration is somewhere in here. */
  auxiliary: boolean;
  /** No point of the metric, but the session's total in its transcript. */
  imported?: true;
  costNanos: number;
}

/** What an agent did, as its metrics count it. */
export type Outcome =
  'commits' | 'pullRequests' | 'linesAdded' | 'linesRemoved' | 'editsAccepted' | 'editsRejected' | 'activeMs';

/** One point of a metric that counts an outcome. */
export interface OutcomePointRecord extends Pick<Profile, 'repository' | 'team' | 'costCenter'> {
  type: 'outcomePoint';
  atMicros: number;
  sender: Sender;
  sessionId?: string;
  /** A 64-bit hash, in decimal. A session's deltas are one stream, and each cumulative series is one of its own. */
  stream: string;
  /** The same, which tells a delta from the others of its stream. A cumulative point has none. */
  mark?: string;
  outcome: Outcome;
  value: number;
}

/** Events of one session that arrived with consecutive sequence numbers. */
export interface SequenceRunRecord extends SequenceRun {
  type: 'sequenceRun';
  sender: Sender;
  sessionId: string;
}

export interface SequenceRun {
  first: number;
  last: number;
  firstAtMs: number;
  lastAtMs: number;
}
