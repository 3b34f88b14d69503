import { dollars } from '../wording';
import type { Figures } from './cache';
import { type Readings, WINDOW_NAMES, WINDOWS } from './readings';

const MINUTE_MS = 60_000;
const STALE_MS = 10 * MINUTE_MS;

export function lineOf(
  { figures, problem }: { figures?: Figures; problem?: string },
  readings: Readings,
  nowMs: number,
): string {
  const quota = WINDOW_NAMES.flatMap((name) => {
    const reading = readings[name];
    if (!reading) return [];
    return `${WINDOWS[name].label} ${Math.floor(reading.usedPercent)}% (resets in ${span(Date.parse(reading.resetsAt) - nowMs)})`;
  });
  const trouble = problem ?? (figures ? undefined : 'fetching your spend');
  return [...(figures ? spendOf(figures, nowMs) : []), ...quota, ...(trouble ? [`Tokentab: ${trouble}`] : [])]
    .join(' · ')
    .replace(/\p{Cc}/gu, ' ');
}

/** Token-billed cost and subscription value are never added up. */
function spendOf({ atMs, today, budget }: Figures, nowMs: number): string[] {
  const parts = [
    [today.tokenBilledCost, 'token-billed'],
    [today.subscriptionValue, 'subscription value'],
    [today.unknownBillingCost, 'unknown billing'],
  ] as const;
  const spent = parts.flatMap(([amount, words]) => (Number(amount) > 0 ? `${dollars(amount)} ${words}` : []));
  const age = nowMs - atMs > STALE_MS ? `, as of ${span(nowMs - atMs)} ago` : '';
  return [
    `today ${spent.join(', ') || '$0.00'}${age}`,
    ...(budget ? [`${budget.name} ${dollars(budget.spent)} of ${dollars(budget.limit)}`] : []),
  ];
}

function span(ms: number): string {
  const minutes = Math.round(ms / MINUTE_MS);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return hours > 0 ? `${hours}h ${minutes % 60}m` : `${minutes}m`;
}
