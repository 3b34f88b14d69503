export type PlainAttributes = Record<string, string | number | boolean | undefined>;

export const nanosAt = (ms: number): string => `${Math.round(ms)}000000`;

export function keyValues(attributes: PlainAttributes): object[] {
  const list: object[] = [];
  for (const key in attributes) {
    const value = attributes[key];
    if (value !== undefined) list.push({ key, value: anyValue(value) });
  }
  return list;
}

function anyValue(value: string | number | boolean): object {
  if (typeof value === 'number')
    return Number.isInteger(value) ? { intValue: value } : { doubleValue: value };
  return typeof value === 'string' ? { stringValue: value } : { boolValue: value };
}
