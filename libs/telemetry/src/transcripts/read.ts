import { z } from 'zod';
import { RECORD_LIMITS } from '../limits';
import { type Chunks, eachLine } from './lines';

/** All that is taken from a transcript of one request. Each text has the shape of an id, and so can hold no content. */
export interface TranscribedRequest {
  id: string;
  sessionId: string;
  /** Set for a subagent's, and empty where the client doesn't name it. */
  agentId?: string;
  atMs: number;
  model: string;
  clientVersion?: string;
  provider?: string;
  effort?: string;
  fast: boolean;
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  reported1hTokens: number | null;
}

/** What the client says that a session cost, with the requests that no line shows. */
export interface SessionTotal {
  sessionId: string;
  atMs: number;
  costNanos: number;
}

export interface Transcript {
  requests: TranscribedRequest[];
  total?: SessionTotal;
  /** Whether a line was skipped whose cost the session's total may hold. */
  lacksLines: boolean;
  /** How many lines were skipped, by cause. */
  skipped: Map<string, number>;
}

/** A line with usage holds one block of a reply. Only a pasted file or an image is longer. */
const MAX_LINE_MIB = 16;
/** A reply that has no stop reason after this long will get none. */
const UNDER_WAY_MS = 60_000;
/** Of the types "assistant" and "cost-state". A search is quick where its first byte is rare, which a quote is not. */
const MARKS = ['assistant"', '-state"'].map((mark) => Buffer.from(mark));
const PROVIDERS = { msg_bdrk_: 'bedrock', msg_vrtx_: 'vertex' };

const id = z.string().regex(/^[\w<][\w.:@/[\]<>-]{0,199}$/);
const mayHave = <Type extends z.ZodType>(type: Type) => type.optional().catch(undefined);
const tokens = z.int().min(0).max(RECORD_LIMITS.tokensPerClass).nullish();

const reply = z.object({
  sessionId: id,
  timestamp: z.iso.datetime({ offset: true }),
  requestId: mayHave(id),
  uuid: mayHave(id),
  agentId: mayHave(id),
  isSidechain: mayHave(z.boolean()),
  version: mayHave(z.string().regex(/^\d[\w.+-]{0,40}$/)),
  effort: mayHave(z.string().regex(/^\w{1,20}$/)),
  message: z.object({
    id: mayHave(id),
    model: id,
    stop_reason: z.unknown().optional(),
    usage: z.object({
      input_tokens: tokens,
      output_tokens: tokens,
      cache_read_input_tokens: tokens,
      cache_creation_input_tokens: tokens,
      cache_creation: z
        .object({ ephemeral_5m_input_tokens: tokens, ephemeral_1h_input_tokens: tokens })
        .nullish(),
      speed: z.unknown().optional(),
    }),
  }),
});

const costState = z.object({
  sessionId: id,
  totalCostUSD: z.number().min(0).max(RECORD_LIMITS.reportedUsd),
  startTime: mayHave(z.number()),
});

/** Reads one file of Claude Code's transcripts. */
export async function readTranscript(chunks: Chunks, nowMs: number): Promise<Transcript> {
  const requests = new Map<string, TranscribedRequest>();
  const skipped = new Map<string, number>();
  const skip = (cause: string): void => void skipped.set(cause, (skipped.get(cause) ?? 0) + 1);
  let lastState: z.output<typeof costState> | undefined;
  let skippedBeforeState = false;
  let unfinished: TranscribedRequest | undefined;

  await eachLine(chunks, MAX_LINE_MIB * 2 ** 20, (bytes) => {
    const line = bytes ? usageIn(bytes) : `it is longer than ${MAX_LINE_MIB} MiB`;
    if (typeof line === 'string') return skip(line);
    if (!line) return;
    unfinished = undefined;
    if ('totalCostUSD' in line) {
      skippedBeforeState = skipped.size > 0;
      return void (lastState = line);
    }
    const request = requestOf(line);
    if (!request) return skip('it has no id for its request');
    // A request has a line for each block of its reply. In older clients, only the last has all of its output.
    if (request.outputTokens > (requests.get(request.id)?.outputTokens ?? -1))
      requests.set(request.id, request);
    if (line.message.stop_reason === null) unfinished = request;
  });

  // What is imported stays as it is, so a count that may yet grow waits for the next run.
  if (unfinished && Math.abs(nowMs - unfinished.atMs) < UNDER_WAY_MS && requests.delete(unfinished.id))
    skip('its reply is still being written');
  const all = [...requests.values()];
  const atMs = all.reduce((latest, request) => Math.max(latest, request.atMs), lastState?.startTime ?? 0);
  const total =
    lastState && atMs > 0
      ? { sessionId: lastState.sessionId, atMs, costNanos: Math.round(lastState.totalCostUSD * 1e9) }
      : undefined;
  return { requests: all, total, skipped, lacksLines: lastState ? skippedBeforeState : skipped.size > 0 };
}

/** Undefined for a line of another kind, and the cause for one that can't be read. */
function usageIn(bytes: Buffer): z.output<typeof reply | typeof costState> | string | undefined {
  // Most lines are content. One that starts with {" and ends with } is not parsed to make sure of the rest.
  const looksWhole =
    bytes[0] === 0x7b && bytes[1] === 0x22 && (bytes.at(-1) === 0x7d || bytes.at(-2) === 0x7d);
  if (looksWhole && !MARKS.some((mark) => bytes.includes(mark))) return undefined;
  let line;
  try {
    const text = bytes.toString().trim();
    line = text === '' ? undefined : JSON.parse(text);
  } catch {
    return bytes.includes(0) ? 'it is not UTF-8 text' : 'it is cut short, or not JSON';
  }
  // The client writes its own errors as replies from "<synthetic>".
  const isReply = line?.type === 'assistant' && line.message?.model !== '<synthetic>';
  if (!isReply && line?.type !== 'cost-state') return undefined;
  const { data, error } = (isReply ? reply : costState).safeParse(line);
  return data ?? `its ${error.issues[0]?.path.join('.')} is missing or unusable`;
}

function requestOf({ message, ...line }: z.output<typeof reply>): TranscribedRequest | undefined {
  const { usage } = message;
  const id = line.requestId ?? message.id ?? line.uuid;
  if (id === undefined) return undefined;
  const written1h = usage.cache_creation?.ephemeral_1h_input_tokens ?? 0;
  const hasSplit = written1h + (usage.cache_creation?.ephemeral_5m_input_tokens ?? 0) > 0;
  return {
    id,
    sessionId: line.sessionId,
    agentId: line.isSidechain ? (line.agentId ?? '') : undefined,
    atMs: Date.parse(line.timestamp),
    model: message.model,
    clientVersion: line.version,
    provider: Object.entries(PROVIDERS).find(([start]) => message.id?.startsWith(start))?.[1],
    effort: line.effort,
    fast: usage.speed === 'fast',
    inputTokens: usage.input_tokens ?? 0,
    outputTokens: usage.output_tokens ?? 0,
    cacheReadTokens: usage.cache_read_input_tokens ?? 0,
    cacheWriteTokens: usage.cache_creation_input_tokens ?? 0,
    reported1hTokens: hasSplit ? written1h : null,
  };
}
