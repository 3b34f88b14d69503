import type {
  Profile,
  RequestRecord,
  Sender,
  SequenceRunRecord,
  Tags,
  UsageRecord,
} from '@tokentab/telemetry';
import { profilePiece, profileReader, remembering, senderPiece, senderReader } from './pieces';

// A batch is one or more exports, and an export is pieces. The first is the records, in JSON. The others are senders,
// profiles and tags, which records name by position, so that a worker reads each distinct one once. Text from a client
// never holds these separators, so those pieces need no escaping, which would be a tenth of an export's cost.
export const BETWEEN_BATCHES = '\x1c';
export const BETWEEN_EXPORTS = '\x1d';
const BETWEEN_PIECES = '\x1e';

/** Rows outlive a deploy. A change to this format, or a profile's new field, needs a new version that also reads the old. */
export const INBOX_VERSION = 2;

/** Requests and sequence runs are nearly all of the records, so they go without field names. JSON makes an absent field null. */
type PackedRequest = [
  sender: number,
  profile: number,
  atMicros: number,
  inputTokens: number,
  outputTokens: number,
  cacheReadTokens: number,
  cacheWriteTokens: number,
  requestId?: string | null,
  sessionId?: string | null,
  sequence?: number | null,
  agentId?: string | null,
  reported1hTokens?: number | null,
  reportedNanos?: number | null,
  durationMs?: number | null,
  tags?: number | null,
];
type PackedRun = [
  sender: number,
  sessionId: string,
  first: number,
  last: number,
  firstAtMs: number,
  spanMs: number,
];
type PackedOther = { type: string; sender?: unknown };

export function encodeRecords(records: UsageRecord[]): string {
  const pieces = [''];
  const place = (piece: string): number => {
    pieces.push(piece);
    return pieces.length - 1;
  };
  // Records in a row nearly always share these.
  const placer = <Value>(pieceOf: (value: Value) => string): ((value: Value) => number) => {
    let last: Value | undefined;
    let lastAt = 0;
    return (value) => {
      if (value !== last) lastAt = place(pieceOf(value));
      last = value;
      return lastAt;
    };
  };
  const placeSender = placer(senderPiece);
  const placeTags = placer<Tags>(JSON.stringify);
  const packed = records.map((record) => {
    if (record.type === 'agentRun') return record;
    if (record.type === 'costPoint' || record.type === 'outcomePoint')
      return { ...record, sender: placeSender(record.sender) };
    if (record.type === 'sequenceRun') {
      const { sender, sessionId, first, last, firstAtMs, lastAtMs } = record;
      return [
        placeSender(sender),
        sessionId,
        first,
        last,
        firstAtMs,
        lastAtMs - firstAtMs,
      ] satisfies PackedRun;
    }
    // prettier-ignore
    return [
      placeSender(record.sender), place(profilePiece(record.profile)), record.atMicros,
      record.inputTokens, record.outputTokens, record.cacheReadTokens, record.cacheWriteTokens,
      record.requestId, record.sessionId, record.sequence, record.agentId,
      record.reported1hTokens, record.reportedNanos, record.durationMs, record.tags && placeTags(record.tags),
    ] satisfies PackedRequest;
  });
  pieces[0] = JSON.stringify(packed);
  return pieces.join(BETWEEN_PIECES);
}

/** A reader for the batches of one write. Equal senders, profiles and tags come out as the same object. */
export function recordDecoder(): (version: number, batch: string) => UsageRecord[] {
  const senderIn = senderReader();
  const profileIn = profileReader();
  const tagsIn = remembering(parse<Tags>);
  const unpack = (packed: PackedRequest | PackedRun | PackedOther, pieces: string[]): UsageRecord => {
    if (isRun(packed)) return unpackRun(packed, senderIn(pieces[packed[0]]));
    if (Array.isArray(packed)) {
      const tags = packed[14] ? tagsIn(pieces[packed[14]] as string) : undefined;
      return unpackRequest(packed, senderIn(pieces[packed[0]]), profileIn(pieces[packed[1]]), tags);
    }
    if (typeof packed.sender === 'number') packed.sender = senderIn(pieces[packed.sender]);
    return packed as UsageRecord;
  };
  return (version, batch) => {
    if (version > INBOX_VERSION) throw new Error(`This release can't read a batch of version ${version}.`);
    const records: UsageRecord[] = [];
    for (const text of batch.split(BETWEEN_EXPORTS)) {
      const pieces = text.split(BETWEEN_PIECES);
      for (const packed of parse<(PackedRequest | PackedRun | PackedOther)[]>(pieces[0]))
        records.push(unpack(packed, pieces));
    }
    return records;
  };
}

function isRun(packed: PackedRequest | PackedRun | PackedOther): packed is PackedRun {
  return Array.isArray(packed) && typeof packed[1] === 'string';
}

function unpackRun(
  [, sessionId, first, last, firstAtMs, spanMs]: PackedRun,
  sender: Sender,
): SequenceRunRecord {
  return { type: 'sequenceRun', sender, sessionId, first, last, firstAtMs, lastAtMs: firstAtMs + spanMs };
}

function unpackRequest(packed: PackedRequest, sender: Sender, profile: Profile, tags?: Tags): RequestRecord {
  return {
    type: 'request',
    sender,
    profile,
    tags,
    atMicros: packed[2],
    inputTokens: packed[3],
    outputTokens: packed[4],
    cacheReadTokens: packed[5],
    cacheWriteTokens: packed[6],
    requestId: packed[7] ?? undefined,
    sessionId: packed[8] ?? undefined,
    sequence: packed[9] ?? undefined,
    agentId: packed[10] ?? undefined,
    reported1hTokens: packed[11] ?? undefined,
    reportedNanos: packed[12] ?? undefined,
    durationMs: packed[13] ?? undefined,
  };
}

function parse<Value>(piece = ''): Value {
  try {
    return JSON.parse(piece);
  } catch {
    // The parser's message would quote the text.
    throw new Error('The batch is damaged.');
  }
}
