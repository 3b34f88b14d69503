import { UnreadableExport } from '../errors';
import type { AllowList } from './allow-list';
import {
  type Attributes,
  type AttributeValue,
  checkEntryCount,
  CUMULATIVE,
  type ExportVisitor,
} from './items';
import { storable } from './storable';

type JsonObject = Record<string, unknown>;

const METRIC_KINDS = ['gauge', 'sum', 'histogram', 'exponentialHistogram', 'summary'];
/** The last two get here only with a value of the wrong type. */
const OTHER_VALUES = ['arrayValue', 'kvlistValue', 'bytesValue', 'stringValue', 'boolValue'];
const SIGNALS = [
  { resources: 'resourceLogs', scopes: 'scopeLogs', items: 'logRecords', visit: visitLogRecord },
  { resources: 'resourceMetrics', scopes: 'scopeMetrics', items: 'metrics', visit: visitMetric },
  { resources: 'resourceSpans', scopes: 'scopeSpans', items: 'spans', visit: visitSpan },
];

export function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    // The parser's own message quotes the input, which may be content.
    throw new UnreadableExport('The body is not valid JSON.');
  }
}

export function namesASignal(message: unknown): boolean {
  return isObject(message) && SIGNALS.some(({ resources }) => resources in message);
}

/** Walks a parsed export of any signal. */
export function walkJson(message: unknown, allowed: AllowList, visitor: ExportVisitor): void {
  if (!isObject(message)) throw new UnreadableExport('The body is not OTLP/JSON: it must be an object.');
  for (const { resources, scopes, items, visit } of SIGNALS) {
    for (const group of groupsIn(message, resources)) {
      const resource = remembered(allowedAttributes(group.resource, allowed));
      if (visitor.tagNames.length > 0) visitor.resource(tagValuesIn(group.resource, visitor.tagNames));
      const attributesOf = (item: JsonObject): Attributes => allowedAttributes(item, allowed, resource);
      for (const scope of groupsIn(group, scopes)) {
        for (const item of listIn(scope, items)) {
          if (isObject(item) && Array.isArray(item.attributes ?? [])) visit(item, attributesOf, visitor);
          else visitor.malformed();
        }
      }
    }
  }
}

type AttributesOf = (item: JsonObject) => Attributes;

function visitLogRecord(record: JsonObject, attributesOf: AttributesOf, visitor: ExportVisitor): void {
  visitor.logEvent({
    get: attributesOf(record).get,
    timeNanos: numberFrom(record.timeUnixNano) || 0,
    observedNanos: numberFrom(record.observedTimeUnixNano) || 0,
    fallbackName() {
      const name = record.eventName || valueFrom(record.body);
      return typeof name === 'string' ? name : undefined;
    },
  });
}

function visitMetric(metric: JsonObject, attributesOf: AttributesOf, visitor: ExportVisitor): void {
  const { name } = metric;
  for (const kind of METRIC_KINDS) {
    const data = metric[kind];
    if (!isObject(data) || !Array.isArray(data.dataPoints)) continue;
    if (kind !== 'sum' || typeof name !== 'string' || !visitor.wantsMetric(name)) {
      visitor.ignored(data.dataPoints.length);
      continue;
    }
    const temporality = data.aggregationTemporality;
    for (const point of data.dataPoints as unknown[]) {
      if (!isObject(point)) {
        visitor.malformed();
        continue;
      }
      visitor.sumPoint({
        get: attributesOf(point).get,
        metric: name,
        // OTLP asks for the number, but a generic protobuf-to-JSON tool writes the name.
        cumulative: temporality === CUMULATIVE || temporality === 'AGGREGATION_TEMPORALITY_CUMULATIVE',
        startNanos: numberFrom(point.startTimeUnixNano) || 0,
        timeNanos: numberFrom(point.timeUnixNano) || 0,
        value: numberFrom(point.asDouble ?? point.asInt ?? 0),
        entries() {
          const entries = keyValuesIn(point);
          checkEntryCount(entries.length);
          return entries.map(({ key, value }) => [key ?? '', valueFrom(value)]);
        },
      });
    }
  }
}

function visitSpan(_span: JsonObject, _attributesOf: AttributesOf, visitor: ExportVisitor): void {
  visitor.ignored(1);
}

function allowedAttributes(holder: unknown, allowed: AllowList, resource?: Attributes): Attributes {
  const values = new Map<string, unknown>();
  for (const { key, value } of keyValuesIn(holder)) {
    if (key && allowed.slotOf(key) !== undefined && !values.has(key)) values.set(key, value);
  }
  return { get: (name) => (values.has(name) ? valueFrom(values.get(name)) : resource?.get(name)) };
}

function tagValuesIn(resource: unknown, names: readonly string[]): AttributeValue[] {
  const entries = keyValuesIn(resource);
  return names.map((name) => valueFrom(entries.find(({ key }) => key === name)?.value));
}

/** Each of a resource's records asks again, and must not pay again for a long value. */
function remembered(resource: Attributes): Attributes {
  const known = new Map<string, AttributeValue>();
  return { get: (name) => (known.has(name) ? known : known.set(name, resource.get(name))).get(name) };
}

/** An empty key is left out, as any default is. */
function keyValuesIn(holder: unknown): { key?: string | null; value?: unknown }[] {
  if (!isObject(holder) || !Array.isArray(holder.attributes)) return [];
  return holder.attributes.filter((entry) => isObject(entry) && typeof (entry.key ?? '') === 'string');
}

function valueFrom(value: unknown): AttributeValue {
  if (value === undefined || value === null) return undefined;
  if (!isObject(value)) return null;
  if (typeof value.stringValue === 'string') return storable(value.stringValue);
  if (typeof value.boolValue === 'boolean') return value.boolValue;
  const number = value.intValue ?? value.doubleValue ?? undefined;
  if (number !== undefined) return numberFrom(number);
  // A field that is null is absent, and so is one that OTLP doesn't have.
  return OTHER_VALUES.some((field) => (value[field] ?? null) !== null) ? null : undefined;
}

/** 64-bit integers come as strings or as numbers. */
function numberFrom(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && value.trim() !== '' ? Number(value) : NaN;
}

function listIn(parent: JsonObject, key: string): unknown[] {
  const list = parent[key] ?? [];
  if (!Array.isArray(list)) throw new UnreadableExport(`The body is not OTLP/JSON: ${key} must be a list.`);
  return list;
}

function groupsIn(parent: JsonObject, key: string): JsonObject[] {
  const groups = listIn(parent, key);
  if (groups.every(isObject)) return groups;
  throw new UnreadableExport(`The body is not OTLP/JSON: ${key} must hold objects.`);
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
