import { ADAPTERS } from './agents';
import { text } from './agents/values';
import { ExportTooLarge, overLimit, RejectedRecord } from './errors';
import { EXPORT_LIMITS, RECORD_LIMITS } from './limits';
import { named } from './naming';
import { AllowList } from './otlp/allow-list';
import type { AttributeValue, ExportVisitor, LogEvent, SumPoint } from './otlp/items';
import { parseJson, walkJson } from './otlp/json';
import { checkJsonShape } from './otlp/json-shape';
import { walkProtobuf } from './otlp/protobuf';
import type { Encoding } from './otlp/replies';
import type { Sender, SequenceRunRecord, Tags, UsageRecord } from './records';

export interface ExportContents {
  records: UsageRecord[];
  /** Log records and data points that became a request, an agent run, a cost point or an outcome. */
  taken: number;
  /** Those that carry no usage, and spans. */
  ignored: number;
  rejected: number;
  /** Why the first few were rejected. */
  causes: string[];
}

/** What is known of an export beside its body. */
export interface Circumstances {
  nowMs: number;
  /** A record from before this is rejected, since nothing is left to tell whether it was counted. */
  sealedBeforeMs?: number;
  /** The resource attributes that the organisation has named. */
  tagNames?: readonly string[];
  /** The value of `NAME_HEADER`. */
  senderName?: string;
}

const MAX_CAUSES = 10;
const DAY_MS = 86_400_000;

const ALLOWED = new AllowList(ADAPTERS.flatMap(({ attributes }) => attributes));
const EVENT_READERS = new Map(ADAPTERS.flatMap(({ events }) => Object.entries(events)));
const SUM_READERS = new Map(ADAPTERS.flatMap(({ sums = {} }) => Object.entries(sums)));
const SEQUENCES = ADAPTERS.flatMap(({ sequence }) => sequence ?? []);

/** Reads one OTLP export of any signal. Throws `UnreadableExport` where the body as a whole is not one. */
export function readExport(body: Buffer, encoding: Encoding, circumstances: Circumstances): ExportContents {
  if (encoding === 'json') {
    checkJsonShape(body);
    return readParsedExport(body.length > 0 ? parseJson(body) : {}, circumstances);
  }
  const collector = new RecordCollector(circumstances);
  walkProtobuf(body, ALLOWED, collector);
  return collector.contents;
}

export function readParsedExport(message: unknown, circumstances: Circumstances): ExportContents {
  const collector = new RecordCollector(circumstances);
  walkJson(message, ALLOWED, collector);
  return collector.contents;
}

class RecordCollector implements ExportVisitor {
  readonly contents: ExportContents = { records: [], taken: 0, ignored: 0, rejected: 0, causes: [] };
  readonly tagNames: readonly string[];
  private readonly sealedBeforeMs: number;
  private readonly senderName?: string;
  private readonly latestMs: number;
  private recordsSeen = 0;
  private last?: { sent: Sender; named: Sender };
  private tags?: Tags;
  private readonly openRuns = new Map<string, SequenceRunRecord>();

  constructor({ nowMs, sealedBeforeMs = 0, tagNames = [], senderName }: Circumstances) {
    this.latestMs = nowMs + RECORD_LIMITS.futureDays * DAY_MS;
    this.sealedBeforeMs = sealedBeforeMs;
    this.tagNames = tagNames;
    this.senderName = senderName;
  }

  resource(tagValues: AttributeValue[]): void {
    const entries = this.tagNames
      .map((name, place) => [name, String(tagValues[place] ?? '')])
      .filter(([, value]) => value !== '');
    this.tags = entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }

  wantsMetric(name: string): boolean {
    return SUM_READERS.has(name);
  }

  logEvent(event: LogEvent): void {
    this.countRecord();
    this.noteSequence(event);
    const read = EVENT_READERS.get(text(event, 'event.name') ?? event.fallbackName() ?? '');
    if (read) this.take(() => read(event, () => this.checkedTime(microsOf(event))));
    else this.ignored(1);
  }

  sumPoint(point: SumPoint): void {
    this.countRecord();
    const read = SUM_READERS.get(point.metric);
    this.take(() => read?.(point, this.checkedTime(Math.round(point.timeNanos / 1000))));
  }

  ignored(count: number): void {
    this.contents.ignored += count;
  }

  malformed(): void {
    this.countRecord();
    this.reject('A record is malformed.');
  }

  private countRecord(): void {
    if (++this.recordsSeen > EXPORT_LIMITS.records)
      throw new ExportTooLarge(overLimit(EXPORT_LIMITS.records, 'records'));
  }

  private take(read: () => UsageRecord | undefined): void {
    try {
      const record = read();
      if (!record) return this.ignored(1);
      if (record.type !== 'agentRun') record.sender = this.shared(record.sender);
      if (record.type === 'request' && this.tags) record.tags = this.tags;
      this.contents.records.push(record);
      this.contents.taken++;
    } catch (error) {
      if (!(error instanceof RejectedRecord)) throw error;
      this.reject(error.cause);
    }
  }

  /** An export nearly always has one sender. As one object, it is stored once. */
  private shared(sender: Sender): Sender {
    if (!this.last || !isSame(sender, this.last.sent))
      this.last = { sent: sender, named: named(sender, this.senderName) };
    return this.last.named;
  }

  private reject(cause: string): void {
    if (this.contents.rejected++ < MAX_CAUSES) this.contents.causes.push(cause);
  }

  private isPlausible(atMs: number): boolean {
    return atMs >= RECORD_LIMITS.earliestMs && atMs <= this.latestMs;
  }

  private checkedTime(atMicros: number): number {
    if (atMicros === 0) throw new RejectedRecord('A record has no time.');
    if (!this.isPlausible(atMicros / 1000)) {
      throw new RejectedRecord(
        `A record is dated before 2020 or more than ${RECORD_LIMITS.futureDays} days ahead: check the sender's clock.`,
      );
    }
    if (atMicros / 1000 < this.sealedBeforeMs) {
      const sealedBefore = new Date(this.sealedBeforeMs).toISOString();
      throw new RejectedRecord(
        `A record is too old: requests before ${sealedBefore} were purged, and their days are sealed.`,
      );
    }
    return atMicros;
  }

  private noteSequence(event: LogEvent): void {
    for (const { numberOf, sessionOf, senderOf } of SEQUENCES) {
      const number = numberOf(event);
      const sessionId = number === undefined ? undefined : sessionOf(event);
      if (number === undefined || sessionId === undefined) continue;
      const atMs = Math.floor(microsOf(event) / 1000);
      if (!this.isPlausible(atMs) || atMs < this.sealedBeforeMs) return;

      const open = this.openRuns.get(sessionId);
      if (open?.last === number - 1) {
        open.last = number;
        open.lastAtMs = atMs;
        return;
      }
      const run: SequenceRunRecord = {
        type: 'sequenceRun',
        sender: this.shared(senderOf(event)),
        sessionId,
        first: number,
        last: number,
        firstAtMs: atMs,
        lastAtMs: atMs,
      };
      this.openRuns.set(sessionId, run);
      this.contents.records.push(run);
      return;
    }
  }
}

const isSame = (a: Sender, b: Sender): boolean =>
  a.email === b.email &&
  a.enduserId === b.enduserId &&
  a.accountId === b.accountId &&
  a.installationId === b.installationId;

/** Codex leaves the record's own time at 0. The observed time may be a relay's, so it comes last. */
function microsOf(event: LogEvent): number {
  return (
    Math.round(event.timeNanos / 1000) ||
    Date.parse(text(event, 'event.timestamp') ?? '') * 1000 ||
    Math.round(event.observedNanos / 1000)
  );
}
