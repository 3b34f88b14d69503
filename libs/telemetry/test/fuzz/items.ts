import type { Json } from '@tokentab/testing';
import { AllowList } from '../../src/otlp/allow-list';
import type { Attributes, AttributeValue, ExportVisitor } from '../../src/otlp/items';
import { storable } from '../../src/otlp/storable';
import { COST_METRIC, LISTED_NAMES } from './messages';

/** All that an adapter could see of an export. */
export interface Items {
  logs: object[];
  metrics: object[];
  traces: never[];
  malformed: number;
}

const ALLOWED = new AllowList(LISTED_NAMES);

/** As one of our readers gives them. */
export function itemsWalked(walk: (allowed: AllowList, visitor: ExportVisitor) => void): Items {
  const items: Items = { logs: [], metrics: [], traces: [], malformed: 0 };
  walk(ALLOWED, {
    tagNames: [],
    resource: () => undefined,
    wantsMetric: (name) => name === COST_METRIC,
    logEvent(event) {
      const { timeNanos, observedNanos } = event;
      items.logs.push({ timeNanos, observedNanos, name: event.fallbackName(), ...listedIn(event) });
    },
    sumPoint(point) {
      const { cumulative, startNanos, timeNanos, value } = point;
      items.metrics.push({
        cumulative,
        startNanos,
        timeNanos,
        value,
        all: point.entries(),
        ...listedIn(point),
      });
    },
    ignored: () => undefined,
    malformed: () => void items.malformed++,
  });
  return items;
}

/** As they stand in a message that the library decoded. It shares no code with our readers but `storable`. */
export function itemsDecoded(message: Json): Items {
  const items: Items = { logs: [], metrics: [], traces: [], malformed: 0 };
  for (const { resource, scopeLogs = [] } of message.resourceLogs ?? []) {
    for (const record of scopeLogs.flatMap((scope: Json) => scope.logRecords ?? [])) {
      const body = valueOf(record.body);
      items.logs.push({
        timeNanos: Number(record.timeUnixNano ?? 0),
        observedNanos: Number(record.observedTimeUnixNano ?? 0),
        name: record.eventName || (typeof body === 'string' ? body : undefined),
        ...inherited(record, resource),
      });
    }
  }
  for (const { resource, scopeMetrics = [] } of message.resourceMetrics ?? []) {
    for (const { name, sum } of scopeMetrics.flatMap((scope: Json) => scope.metrics ?? [])) {
      for (const point of name === COST_METRIC ? (sum?.dataPoints ?? []) : []) {
        items.metrics.push({
          cumulative: sum.aggregationTemporality === 2,
          startNanos: Number(point.startTimeUnixNano ?? 0),
          timeNanos: Number(point.timeUnixNano ?? 0),
          value: Number(point.asDouble ?? point.asInt ?? 0),
          all: entriesOf(point),
          ...inherited(point, resource),
        });
      }
    }
  }
  return items;
}

function listedIn(attributes: Attributes): object {
  const entries = LISTED_NAMES.map((name) => [name, attributes.get(name)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** The first of a name counts, and the item's own come before its resource's. */
function inherited(item: Json, resource: Json): object {
  const values = new Map([...entriesOf(item), ...entriesOf(resource)].reverse());
  return listedIn(values);
}

function entriesOf(holder: Json): [string, AttributeValue][] {
  return (holder?.attributes ?? []).map(({ key = '', value }: Json) => [key, valueOf(value)]);
}

function valueOf(value: Json = {}): AttributeValue {
  if ('stringValue' in value) return storable(value.stringValue);
  if ('boolValue' in value) return value.boolValue;
  if ('intValue' in value || 'doubleValue' in value) return Number(value.intValue ?? value.doubleValue);
  return Object.keys(value).length > 0 ? null : undefined;
}
