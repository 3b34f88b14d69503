import { RejectedRecord } from '../errors';
import { RECORD_LIMITS } from '../limits';

/** Undefined is absent. Null is present but no scalar: an array, a map or bytes. Text is `storable`. */
export type AttributeValue = string | number | boolean | null | undefined;

/** The allow-listed attributes of a record, and of its resource where the record lacks one. */
export interface Attributes<Name extends string = string> {
  get(name: Name): AttributeValue;
}

/** Times are doubles in every encoding, so that one record reads the same in each. 0 is absent. */
export interface LogEvent<Name extends string = string> extends Attributes<Name> {
  timeNanos: number;
  observedNanos: number;
  /** For records without an `event.name` attribute: the event name field, or else a text body. */
  fallbackName(): string | undefined;
}

export interface SumPoint<Name extends string = string> extends Attributes<Name> {
  metric: string;
  cumulative: boolean;
  startNanos: number;
  timeNanos: number;
  value: number;
  /** Every attribute of the point itself, listed or not. They tell one series from another. */
  entries(): [string, AttributeValue][];
}

/** Receives an export's items in order. An item is valid only during the call. */
export interface ExportVisitor {
  /** Read from a resource, and from nothing else. */
  tagNames: readonly string[];
  /** Comes before a resource's items where there are tag names, with the value of each. */
  resource(tagValues: AttributeValue[]): void;
  wantsMetric(name: string): boolean;
  logEvent(event: LogEvent): void;
  sumPoint(point: SumPoint): void;
  ignored(count: number): void;
  malformed(): void;
}

export const CUMULATIVE = 2;

export function checkEntryCount(count: number): void {
  if (count <= RECORD_LIMITS.pointAttributes) return;
  throw new RejectedRecord(
    `A point has over ${RECORD_LIMITS.pointAttributes} attributes, which is the limit.`,
  );
}
