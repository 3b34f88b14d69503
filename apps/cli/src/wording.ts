import { displayUsd, parseUsd } from '@tokentab/pricing';

/** A file's name or a setting can hold anything, escape sequences too. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Cf}]/gu, '\uFFFD');

/** The API gives large counts as strings. */
export const thousands = (count: number | string): string => BigInt(count).toLocaleString('en-US');

export const countOf = (count: number | string, one: string, many = `${one}s`): string =>
  `${thousands(count)} ${Number(count) === 1 ? one : many}`;

export function dollars(usd: string): string {
  const nanos = parseUsd(usd);
  if (nanos === undefined) throw new Error(`The service sent "${usd}" as an amount.`);
  return displayUsd(nanos);
}

export const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
