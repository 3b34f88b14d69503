import { EventEmitter } from 'node:events';
import type { Job, Worker } from 'bullmq';

/** Not every job is heard of: one may be shared, fail, or run in a process of its own. */
const UNHEARD_MS = 100;
const DEADLINE_MS = 50_000;
/** While other jobs end, the organisation's is most likely just waiting its turn. */
const NUDGE_AFTER_MS = { quiet: 200, busy: 1500 };

/** Of all services in this process, by organisation. */
const ends = new EventEmitter().setMaxListeners(0);
let lastEndAt = 0;

export function hearJobsOf(worker: Worker): void {
  worker.on('completed', ({ data }: Job<{ id: string }>) => {
    lastEndAt = Date.now();
    ends.emit(String(Number.parseInt(data.id)));
  });
}

/**
 * Asks again after each of the organisation's jobs, which is both sooner and cheaper than by the clock. While none
 * comes, `nudge` stands in for the sweep.
 */
export async function untilJobsHave(
  orgId: string,
  finished: () => Promise<boolean>,
  nudge: () => unknown,
): Promise<void> {
  const deadline = Date.now() + DEADLINE_MS;
  for (let heardAt = Date.now(); Date.now() < deadline;) {
    const ended = nextEnd(orgId);
    if (await finished()) return;
    if (!(await ended)) {
      const now = Date.now();
      if (now < Math.min(lastEndAt + NUDGE_AFTER_MS.quiet, heardAt + NUDGE_AFTER_MS.busy)) continue;
      await nudge();
    }
    heardAt = Date.now();
  }
  throw new Error('The pending work did not finish.');
}

/** False where none was heard of in time. */
function nextEnd(orgId: string): Promise<boolean> {
  return new Promise((resolve) => {
    const end = (wasHeard = true): void => {
      clearTimeout(timer);
      ends.off(orgId, end);
      resolve(wasHeard);
    };
    const timer = setTimeout(end, UNHEARD_MS, false);
    ends.on(orgId, end);
  });
}
