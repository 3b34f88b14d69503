import type { OrgGroup } from '@tokentab/platform';

/** Most of what a small job costs is the same for one export as for hundreds, so each organisation slows the pace by this. */
const MS_PER_ORG = 12;
const GROUPS = 32;
/** From here on, a group's job saves more than its look-up costs. */
const CROWDED = 2 * GROUPS;

const GROUP_ID = /^group-(\d+)$/;

/** Undefined for the id of any other job. */
export function groupOf(jobId: string): OrgGroup | undefined {
  const found = GROUP_ID.exec(jobId);
  return found ? { remainder: Number(found[1]), of: GROUPS } : undefined;
}

/**
 * The organisations that have lately woken one queue. Queueing a job costs about half of what a small turn does, so
 * while there are many, they share the jobs of a few groups.
 */
export class Crowd {
  /** Oldest first. */
  private readonly seenAt = new Map<string, number>();
  private readonly dueGroups = new Set<number>();

  constructor(
    private readonly longestMs: number,
    private readonly queueJob: (id: string) => void,
  ) {}

  /** How long one organisation's wake-ups are gathered. */
  get paceMs(): number {
    return Math.min(this.seenAt.size * MS_PER_ORG, this.longestMs);
  }

  /** Counts these in, and counts out those that have been quiet for longer than the pace. */
  note(orgIds: string[], leastPaceMs: number): void {
    const now = performance.now();
    for (const orgId of orgIds) {
      this.seenAt.delete(orgId);
      this.seenAt.set(orgId, now);
    }
    for (const [orgId, at] of this.seenAt) {
      if (now - at <= Math.max(this.paceMs, leastPaceMs)) break;
      this.seenAt.delete(orgId);
    }
  }

  /** False where there is no crowd, and the organisation needs a job of its own. */
  wakeGroupOf(orgId: string): boolean {
    if (this.seenAt.size <= CROWDED) return false;
    const remainder = Number(orgId) % GROUPS;
    if (this.dueGroups.has(remainder)) return true;

    // Each group has its moment by the clock. So they don't all come at once, and several processes ask for one job.
    const roundMs = Math.round(this.paceMs / 1000) * 1000;
    const waitMs = roundMs - ((Date.now() + (roundMs * remainder) / GROUPS) % roundMs);
    this.dueGroups.add(remainder);
    setTimeout(() => {
      this.dueGroups.delete(remainder);
      this.queueJob(`group-${remainder}`);
    }, Math.ceil(waitMs)).unref();
    return true;
  }
}
