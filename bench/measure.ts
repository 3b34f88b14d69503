import { readFileSync } from 'node:fs';
import { childrenOf, holdsWithin } from '@tokentab/testing';

/** `BENCH_SCALE=0.1` tries the large benchmarks at a tenth of their size. The targets are for the full one. */
export const scaled = (size: number): number => Math.ceil(size * Number(process.env.BENCH_SCALE ?? 1));

/** Linux counts CPU time in hundredths of a second. */
const TICK_MICROS = 10_000;

/** User and system time of a process and all its descendants, living or ended. */
export function treeCpuMicros(pid: number): number {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)?.split(' ') ?? [];
    const own = fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) * TICK_MICROS;
    return childrenOf(pid).reduce((sum, child) => sum + treeCpuMicros(child), own);
  } catch {
    // It ended just now, and its time has passed to its parent.
    return 0;
  }
}

export const MB = 1e6;

/** The most that was ever resident. */
export function peakMegabytes(pid: number): number {
  return (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) * 1024) / MB;
}

export function ownCpuMicros(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** How much each meter rose during the work. */
export async function metered<Name extends string>(
  meters: Record<Name, () => number>,
  work: () => unknown,
): Promise<Record<Name, number>> {
  const entries = Object.entries(meters) as [Name, () => number][];
  const before = entries.map(([, read]) => read());
  await work();
  return Object.fromEntries(
    entries.map(([name, read], index) => [name, read() - (before[index] as number)]),
  ) as Record<Name, number>;
}

export function quantile(values: number[], fraction: number): number {
  return (
    values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * fraction))] ?? NaN
  );
}

export const median = (values: number[]): number => quantile(values, 0.5);

/**
 * The median milliseconds of each. They take turns, so that a slow spell of the machine falls on all alike.
 * A turn of several runs lets each fill the processor's caches again after the other.
 */
export async function race<Name extends string>(
  runners: Record<Name, () => unknown>,
  rounds: number,
  runsInATurn = 1,
): Promise<Record<Name, number>> {
  const lanes = Object.entries<() => unknown>(runners).map(([name, run]) => ({
    name,
    run,
    ms: [] as number[],
  }));
  for (let round = 0; round < rounds; round++) {
    for (const { run, ms } of lanes) {
      for (let count = 0; count < runsInATurn; count++)
        ms.push((await metered({ wall: () => performance.now() }, run)).wall);
    }
  }
  return Object.fromEntries(lanes.map(({ name, ms }) => [name, median(ms)])) as Record<Name, number>;
}

const PATIENCE_MS = 1_800_000;

export async function until(holds: () => Promise<boolean> | boolean, everyMs = 500): Promise<void> {
  if (!(await holdsWithin(PATIENCE_MS, holds, everyMs))) throw new Error('The service did not finish.');
}
