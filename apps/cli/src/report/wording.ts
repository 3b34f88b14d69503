import { displayPercent } from '@tokentab/pricing';
import { dollars } from '../wording';
import type { Report } from './report';

/** A share that is unknown doesn't read as 0. */
export const percent = (share: number | null): string => (share === null ? 'n/a' : displayPercent(share));

/** Narration is told by its source, so under a filter on sources or categories its share would be all or nothing. */
export const hasShares = ({ filters }: Report): boolean => !filters.categories && !filters.sources;

/** "down 18% from $850.00" */
export function change(now: string, before: string): string {
  if (Number(before) === 0) return 'up from nothing';
  const points = Math.round((Number(now) / Number(before) - 1) * 100);
  if (points === 0) return `level with ${dollars(before)}`;
  return `${points > 0 ? 'up' : 'down'} ${Math.abs(points)}% from ${dollars(before)}`;
}

/** Tokens that are paid for and quota are named apart, never added. */
export function byBilling(tokenBilled: string, subscriptionValue: string, unknownBilling: string): string {
  const parts: [string, string][] = [
    [tokenBilled, 'of token-billed cost'],
    [subscriptionValue, 'of subscription value'],
    [unknownBilling, 'of unknown billing'],
  ];
  const spent = parts.filter(([usd]) => Number(usd) !== 0).map(([usd, kind]) => `${dollars(usd)} ${kind}`);
  return new Intl.ListFormat('en-GB').format(spent) || 'nothing';
}

/** Breaks between words only, so that a setting can be copied. */
export function wrapped(text: string, columns: number, indent = ''): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= columns)
      lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(indent + word);
  }
  return lines;
}
