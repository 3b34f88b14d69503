import { setTimeout as sleep } from 'node:timers/promises';

/** Whether the condition came to hold in time. A fault in asking counts as "not yet". */
export async function holdsWithin(
  ms: number,
  condition: () => Promise<boolean> | boolean,
  everyMs = 100,
): Promise<boolean> {
  const deadline = performance.now() + ms;
  while (!(await Promise.resolve(condition()).catch(() => false))) {
    if (performance.now() > deadline) return false;
    await sleep(everyMs);
  }
  return true;
}
