import { ExportTooLarge, overLimit, UnreadableExport } from '../errors';
import { EXPORT_LIMITS } from '../limits';
import type { AllowList } from './allow-list';
import { CUMULATIVE, type ExportVisitor } from './items';
import { ProtobufAttributes, readValuesOf } from './protobuf-attributes';
import { LOG_ATTRIBUTE, LOG_TIME, ProtobufLogEvent, ProtobufSumPoint } from './protobuf-items';
import { DELIMITED, FIXED64, MalformedMessage, tag, VARINT, Wire } from './wire';

// The three signals share their outer shape: request > resource group > scope group > item.
const RESOURCE_GROUPS = 1;
const RESOURCE = 1;
const RESOURCE_ATTRIBUTES = 1;
const SCOPE_GROUPS = 2;
const ITEMS = 2;

const METRIC_NAME = 1;
const METRIC_SUM = 7;
/** Gauge, sum, histogram, exponential histogram and summary. */
const METRIC_KINDS = [5, METRIC_SUM, 9, 10, 11];
const DATA_POINTS = 1;
const TEMPORALITY = tag(2, VARINT);

/** A metric's name or a span's trace id. A log record's field 1 is a time. */
const NAME_OR_TRACE_ID = tag(1, DELIMITED);
/** A span's kind and times. In a metric these fields are messages. */
const SPAN_ONLY = [tag(6, VARINT), tag(7, FIXED64), tag(8, FIXED64)];

/** Walks an export of any signal, without building the message. */
export function walkProtobuf(bytes: Buffer, allowed: AllowList, visitor: ExportVisitor): void {
  try {
    new ExportWalk(new Wire(bytes), allowed, visitor).run();
  } catch (error) {
    if (!(error instanceof MalformedMessage)) throw error;
    throw new UnreadableExport(`The body is not OTLP protobuf: ${error.message}.`);
  }
}

class ExportWalk {
  private readonly resource: ProtobufAttributes;
  private event?: ProtobufLogEvent;
  private point?: ProtobufSumPoint;
  private parts = 0;

  constructor(
    private readonly wire: Wire,
    private readonly allowed: AllowList,
    private readonly visitor: ExportVisitor,
  ) {
    this.resource = new ProtobufAttributes(wire, allowed, tag(RESOURCE_ATTRIBUTES, DELIMITED));
  }

  run(): void {
    const { wire } = this;
    const groups = wire.each(RESOURCE_GROUPS, 0, wire.bytes.length, (start, end) => {
      this.countPart();
      // Fields may come in any order, so the resource gets a pass of its own.
      let span: [number, number] | undefined = [end, end];
      wire.each(RESOURCE, start, end, (from, to) => (span = [from, to]));
      wire.each(SCOPE_GROUPS, start, end, (from, to) => {
        if (span) this.loadResource(...span);
        span = undefined;
        this.scopeGroup(from, to);
      });
    });
    if (groups === 0 && wire.bytes.length > 0) throw new MalformedMessage('it has no resource');
  }

  private loadResource(start: number, end: number): void {
    const { wire, visitor } = this;
    this.resource.loadWhole(start, end);
    if (visitor.tagNames.length > 0)
      visitor.resource(readValuesOf(visitor.tagNames, wire, RESOURCE_ATTRIBUTES, start, end));
  }

  private scopeGroup(start: number, end: number): void {
    this.countPart();
    this.wire.each(ITEMS, start, end, (from, to) => {
      this.countPart();
      try {
        const signal = this.signalOf(from, to);
        if (signal === 'logs') this.logRecord(from, to);
        else if (signal === 'metrics') this.metric(from, to);
        else this.visitor.ignored(1);
      } catch (error) {
        this.rejectMalformed(error);
      }
    });
  }

  private countPart(): void {
    if (++this.parts > EXPORT_LIMITS.parts)
      throw new ExportTooLarge(overLimit(EXPORT_LIMITS.parts, 'resources, scopes and items'));
  }

  /** The item's length was right, so the message goes on after it. */
  private rejectMalformed(error: unknown): void {
    if (!(error instanceof MalformedMessage)) throw error;
    this.visitor.malformed();
  }

  /** A message in a file doesn't name its signal, but the wire types of an item give it away. */
  private signalOf(start: number, end: number): 'logs' | 'metrics' | 'traces' {
    const { wire } = this;
    let named = false;
    for (wire.pos = start; wire.pos < end;) {
      const fieldTag = wire.uint(end);
      if (fieldTag === LOG_TIME || fieldTag === LOG_ATTRIBUTE) return 'logs';
      if (SPAN_ONLY.includes(fieldTag)) return 'traces';
      named ||= fieldTag === NAME_OR_TRACE_ID;
      wire.skip(fieldTag, end);
    }
    return named ? 'metrics' : 'logs';
  }

  private logRecord(start: number, end: number): void {
    this.event ??= new ProtobufLogEvent(this.wire, this.allowed, this.resource);
    this.visitor.logEvent(this.event.load(start, end));
  }

  private metric(start: number, end: number): void {
    const { wire, visitor } = this;
    let name = '';
    wire.each(METRIC_NAME, start, end, (from, to) => (name = wire.bytes.toString('utf8', from, to)));
    for (const kind of METRIC_KINDS) {
      wire.each(kind, start, end, (from, to) => {
        if (kind === METRIC_SUM && visitor.wantsMetric(name)) this.sum(name, from, to);
        else visitor.ignored(wire.each(DATA_POINTS, from, to));
      });
    }
  }

  private sum(metric: string, start: number, end: number): void {
    const { wire } = this;
    const point = (this.point ??= new ProtobufSumPoint(wire, this.allowed, this.resource));
    point.metric = metric;
    point.cumulative = wire.find(TEMPORALITY, start, end) && wire.uint(end) === CUMULATIVE;
    wire.each(DATA_POINTS, start, end, (from, to) => {
      try {
        this.visitor.sumPoint(point.load(from, to));
      } catch (error) {
        this.rejectMalformed(error);
      }
    });
  }
}
