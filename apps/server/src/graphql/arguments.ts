import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import { Refusal } from '@tokentab/platform';

const MAX_LIST_LENGTH = 10_000;

export function checkedCount(name: string, count: number, max: number): number {
  if (count < 0) throw new Refusal('BAD_USER_INPUT', `${name} can't be negative.`);
  if (count > max) throw new Refusal('LIMIT_EXCEEDED', `${name} can be ${max} at most.`);
  return count;
}

/** Makes an explicit null the same as leaving an argument out, and refuses what Postgres can't take. */
export class CleanArguments implements PipeTransform {
  transform(value: unknown, { type }: ArgumentMetadata): unknown {
    // Nest calls a resolver's arguments its body.
    return type === 'body' ? clean(value) : value;
  }
}

function clean(value: unknown): unknown {
  if (typeof value === 'string' && (value.includes('\0') || !value.isWellFormed())) {
    throw new Refusal('BAD_USER_INPUT', 'Text must not hold a NUL character or half a surrogate pair.');
  }
  if (value === null) return undefined;
  if (typeof value !== 'object' || value instanceof Date) return value;
  if (!Array.isArray(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, clean(item)]));
  checkedCount("A list's length", value.length, MAX_LIST_LENGTH);
  return value.map(clean);
}
