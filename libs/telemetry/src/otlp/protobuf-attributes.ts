import type { AllowList } from './allow-list';
import type { Attributes, AttributeValue } from './items';
import { DELIMITED, FIXED64, tag, VARINT, type Wire } from './wire';

const KEY = tag(1, DELIMITED);
const VALUE = tag(2, DELIMITED);
const STRING = tag(1, DELIMITED);
const BOOL = tag(2, VARINT);
const INT = tag(3, VARINT);
const DOUBLE = tag(4, FIXED64);
/** An array, a map and bytes. */
const NO_SCALAR = [5, 6, 7].map((field) => tag(field, DELIMITED));

/** Reads an `AnyValue`. Arrays and maps are never entered, so nesting costs nothing. */
export function readValue(wire: Wire, start: number, end: number): AttributeValue {
  let value: AttributeValue;
  for (wire.pos = start; wire.pos < end;) {
    const fieldTag = wire.uint(end);
    if (fieldTag === STRING) {
      const stop = wire.enter(end);
      value = wire.text(wire.pos, stop);
      wire.pos = stop;
    } else if (fieldTag === INT) value = wire.int64(end);
    else if (fieldTag === DOUBLE) value = wire.double(end);
    else if (fieldTag === BOOL) value = wire.uint(end) !== 0;
    else {
      wire.skip(fieldTag, end);
      if (NO_SCALAR.includes(fieldTag)) value = null;
    }
  }
  return value;
}

/** Reads a whole `KeyValue`. */
export function readEntry(wire: Wire, start: number, end: number): [string, AttributeValue] {
  const entry: [string, AttributeValue] = ['', undefined];
  wire.each(1, start, end, (from, to) => (entry[0] = wire.bytes.toString('utf8', from, to)));
  wire.each(2, start, end, (from, to) => (entry[1] = readValue(wire, from, to)));
  return entry;
}

/** For names that no allow-list knows beforehand. No other attribute's value is read. */
export function readValuesOf(
  names: readonly string[],
  wire: Wire,
  field: number,
  start: number,
  end: number,
): AttributeValue[] {
  const values = new Map<string, AttributeValue>();
  wire.each(field, start, end, (entryStart, entryEnd) => {
    let key = '';
    wire.each(1, entryStart, entryEnd, (from, to) => (key = wire.text(from, to)));
    if (names.includes(key) && !values.has(key)) values.set(key, readEntry(wire, entryStart, entryEnd)[1]);
  });
  return names.map((name) => values.get(name));
}

/** The allow-listed attributes of one message after another. It reads only as far as the one that is asked for. */
export class ProtobufAttributes implements Attributes {
  /** For each slot, its value's start and end. Messages come in order, so an earlier start is another's. */
  private readonly spans: number[];
  protected start = 0;
  protected end = 0;
  /** Where reading stopped. */
  private next = 0;
  /** By slot, after `loadWhole`. */
  private readonly values: AttributeValue[] = [];

  constructor(
    protected readonly wire: Wire,
    private readonly allowed: AllowList,
    private readonly attributeTag: number,
    private readonly resource?: ProtobufAttributes,
  ) {
    this.spans = allowed.emptySpans.slice();
  }

  load(start: number, end: number): this {
    this.start = this.next = start;
    this.end = end;
    return this;
  }

  /** For a resource: each of its records asks again, and must not pay again for a long or malformed value. */
  loadWhole(start: number, end: number): void {
    this.load(start, end);
    for (let slot = 0; slot * 2 < this.spans.length; slot++) this.values[slot] = this.valueIn(slot);
  }

  get(name: string): AttributeValue {
    const slot = this.allowed.slotOf(name);
    return slot === undefined ? undefined : this.valueIn(slot);
  }

  private valueIn(slot: number): AttributeValue {
    const { spans, wire } = this;
    if ((spans[slot * 2] as number) <= this.start && !(this.next < this.end && this.readUpTo(slot))) {
      return this.resource?.values[slot];
    }
    const start = spans[slot * 2] as number;
    const end = spans[slot * 2 + 1] as number;
    const shortText =
      wire.bytes[start] === STRING && wire.bytes[start + 1] === end - start - 2 && end - start < 0x80;
    return shortText ? wire.text(start + 2, end) : readValue(wire, start, end);
  }

  /** The hot loop. It reads a short key and value, in that order, in place, and leaves all else to `readField`. */
  private readUpTo(wanted: number): boolean {
    const { allowed, attributeTag, end } = this;
    const { bytes, view } = this.wire;
    let at = this.next;
    let slot = -1;
    while (at + 1 < end && slot !== wanted) {
      const length = bytes[at + 1] as number;
      const stop = at + 2 + length;
      if (
        bytes[at] === attributeTag &&
        length < 0x80 &&
        length >= 4 &&
        stop <= end &&
        bytes[at + 2] === KEY
      ) {
        const keyLength = bytes[at + 3] as number;
        const valueAt = at + 6 + keyLength;
        if (valueAt <= stop && bytes[valueAt - 2] === VALUE && bytes[valueAt - 1] === stop - valueAt) {
          slot = this.note(allowed.slotAt(view, at + 4, keyLength), valueAt, stop);
          at = stop;
          continue;
        }
      }
      slot = this.readField(at);
      at = this.wire.pos;
    }
    this.next = slot === wanted ? at : end;
    return slot === wanted;
  }

  /** Reads any one field, and returns its slot if it is a listed attribute. */
  private readField(at: number): number {
    const { wire } = this;
    wire.pos = at;
    const outerTag = wire.uint(this.end);
    if (outerTag !== this.attributeTag) {
      wire.skip(outerTag, this.end);
      return -1;
    }
    const end = wire.enter(this.end);
    let slot = -1;
    let valueStart = end;
    let valueEnd = end;
    while (wire.pos < end) {
      const fieldTag = wire.uint(end);
      if (fieldTag === KEY) {
        const stop = wire.enter(end);
        slot = this.allowed.slotAt(wire.view, wire.pos, stop - wire.pos);
        wire.pos = stop;
      } else if (fieldTag === VALUE) {
        valueEnd = wire.enter(end);
        valueStart = wire.pos;
        wire.pos = valueEnd;
      } else wire.skip(fieldTag, end);
    }
    return this.note(slot, valueStart, valueEnd);
  }

  /** OTLP forbids a repeated key. Where one comes all the same, the first counts. */
  private note(slot: number, start: number, end: number): number {
    if (slot >= 0 && (this.spans[slot * 2] as number) <= this.start) {
      this.spans[slot * 2] = start;
      this.spans[slot * 2 + 1] = end;
    }
    return slot;
  }
}
