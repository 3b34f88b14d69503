import type { Profile, RequestRecord, Sender, SequenceRunRecord, UsageRecord } from '@tokentab/telemetry';

// A batch is one or more exports, and an export is pieces. The first is the records, in JSON. The others are senders
// and profiles, which records name by position, so that a worker reads each distinct one once. Text from a client
// never holds these separators, so those pieces need no escaping, which would be a tenth of an export's cost.
export const BETWEEN_BATCHES = '\x1c';
export const BETWEEN_EXPORTS = '\x1d';
const BETWEEN_PIECES = '\x1e';
const BETWEEN_FIELDS = '\x1f';

// Spelt out, since reading fields by a list of their names takes several times as long. An absent one joins as empty text.
// prettier-ignore
const profileTexts = (p: Profile): (string | undefined)[] => [
  p.codingAgent, p.model, p.clientVersion, p.source, p.provider, p.plan, p.seatType, p.authMode, p.speed, p.status,
  p.subagentType, p.skill, p.cacheOutcome, p.cacheMissCause, p.repository, p.team, p.costCenter,
];
const senderTexts = (s: Sender): (string | undefined)[] => [
  s.email,
  s.enduserId,
  s.accountId,
  s.installationId,
];

/** The same fields in the same order, for reading. */
// prettier-ignore
const PROFILE_FIELDS = Object.keys({
  codingAgent: 1, model: 1, clientVersion: 1, source: 1, provider: 1, plan: 1, seatType: 1, authMode: 1, speed: 1,
  status: 1, subagentType: 1, skill: 1, cacheOutcome: 1, cacheMissCause: 1, repository: 1, team: 1, costCenter: 1,
} satisfies Record<keyof Profile, 1>) as (keyof Profile)[];
const SENDER_FIELDS: (keyof Sender)[] = ['email', 'enduserId', 'accountId', 'installationId'];

/** Rows outlive a deploy. A change to this format needs a new version, and a reader for the old one. */
export const INBOX_VERSION = 1;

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
  const place = (texts: (string | undefined)[]): number => pieces.push(texts.join(BETWEEN_FIELDS)) - 1;
  let lastSender: Sender | undefined;
  let lastSenderAt = 0;
  const placeSender = (sender: Sender): number => {
    if (sender !== lastSender) lastSenderAt = place(senderTexts((lastSender = sender)));
    return lastSenderAt;
  };
  const packed = records.map((record) => {
    if (record.type === 'agentRun') return record;
    if (record.type === 'costPoint') return { ...record, sender: placeSender(record.sender) };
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
      placeSender(record.sender), place(profileTexts(record.profile)), record.atMicros,
      record.inputTokens, record.outputTokens, record.cacheReadTokens, record.cacheWriteTokens,
      record.requestId, record.sessionId, record.sequence, record.agentId,
      record.reported1hTokens, record.reportedNanos, record.durationMs,
    ] satisfies PackedRequest;
  });
  pieces[0] = JSON.stringify(packed);
  return pieces.join(BETWEEN_PIECES);
}

/** A reader for the batches of one write. Equal senders and profiles come out as the same object. */
export function recordDecoder(): (version: number, batch: string) => UsageRecord[] {
  const senderIn = pieceReader<Sender>(SENDER_FIELDS);
  const profileIn = pieceReader<Profile>(PROFILE_FIELDS);
  const unpack = (packed: PackedRequest | PackedRun | PackedOther, pieces: string[]): UsageRecord => {
    if (isRun(packed)) return unpackRun(packed, senderIn(pieces[packed[0]]));
    if (Array.isArray(packed))
      return unpackRequest(packed, senderIn(pieces[packed[0]]), profileIn(pieces[packed[1]]));
    if (typeof packed.sender === 'number') packed.sender = senderIn(pieces[packed.sender]);
    return packed as UsageRecord;
  };
  return (version, batch) => {
    if (version !== INBOX_VERSION) throw new Error(`This release can't read a batch of version ${version}.`);
    const records: UsageRecord[] = [];
    for (const text of batch.split(BETWEEN_EXPORTS)) {
      const pieces = text.split(BETWEEN_PIECES);
      for (const packed of parse(pieces[0])) records.push(unpack(packed, pieces));
    }
    return records;
  };
}

function pieceReader<Value>(fields: (keyof Value)[]): (piece?: string) => Value {
  const known = new Map<string, Value>();
  return (piece = '') => {
    let value = known.get(piece);
    if (value === undefined) {
      const texts = piece.split(BETWEEN_FIELDS);
      if (texts.length !== fields.length) throw new Error('The batch is damaged.');
      value = Object.fromEntries(fields.map((field, index) => [field, texts[index] || undefined])) as Value;
      known.set(piece, value);
    }
    return value;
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

function unpackRequest(packed: PackedRequest, sender: Sender, profile: Profile): RequestRecord {
  return {
    type: 'request',
    sender,
    profile,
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

function parse(piece = ''): (PackedRequest | PackedRun | PackedOther)[] {
  try {
    return JSON.parse(piece);
  } catch {
    // The parser's message would quote the text.
    throw new Error('The batch is damaged.');
  }
}
