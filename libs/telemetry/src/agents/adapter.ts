import type { Category } from '../categories';
import type { LogEvent, SumPoint } from '../otlp/items';
import type { Sender, UsageRecord } from '../records';

/** All that Tokentab knows about one coding agent. `Name` is the attributes that it may read. */
export interface AgentAdapter<Name extends string = string> {
  /** Stored with each request, and shown as the coding agent. */
  id: string;
  attributes: readonly Name[];
  /** By event name. A reader returns nothing for an event that turns out to carry no usage. */
  events: Record<string, EventReader<Name>>;
  /** By metric name. A reader returns nothing for a point of a kind that it doesn't know. */
  sums?: Record<string, (point: SumPoint<Name>, atMicros: number) => UsageRecord | undefined>;
  /** For an agent that numbers all its events, so that a hole shows a lost batch. */
  sequence?: {
    numberOf(event: LogEvent<Name>): number | undefined;
    sessionOf(event: LogEvent<Name>): string | undefined;
    senderOf(event: LogEvent<Name>): Sender;
  };
  categoryOf(source: string): Category;
}

/** `atMicros` rejects the record where it has no usable time. */
export type EventReader<Name extends string> = (
  event: LogEvent<Name>,
  atMicros: () => number,
) => UsageRecord | undefined;
