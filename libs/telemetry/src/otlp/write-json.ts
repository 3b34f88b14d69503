export type PlainAttributes = Record<string, string | number | boolean | undefined>;

export const nanosAt = (ms: number): string => `${Math.round(ms)}000000`;

export function keyValues(attributes: PlainAttributes): object[] {
  return Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : { key, value: anyValue(value) },
  );
}

function anyValue(value: string | number | boolean): object {
  if (typeof value === 'number')
    return Number.isInteger(value) ? { intValue: value } : { doubleValue: value };
  return typeof value === 'string' ? { stringValue: value } : { boolValue: value };
}
