import type { Tenant } from '@tokentab/platform';

/** One reason to warn or to stop, and whom it binds. It is stored, so it has ids and no person's name. */
export interface Verdict {
  action: 'WARN' | 'STOP';
  cause: 'BUDGET' | 'RUNAWAY' | 'ADMIN';
  /** Tells it from all others, over time too. */
  mark: string;
  budget?: { id: number; name: string; resetsOn: string; endsAtMs: number; willStop: boolean };
  /** All that it binds is paid this way, or is in one of these repositories. */
  billingMode?: 'TOKEN' | 'SUBSCRIPTION';
  repositories?: string[];
  /** Those whose new sessions it binds, each with when it began to. */
  members: [memberId: number, sinceMs: number][];
  /** The sessions that it binds, and those of the same members that it leaves alone. */
  sessions: [sessionId: number, memberId: number][];
  freeSessionIds: number[];
}

export async function storedVerdicts({ orgId, tx }: Tenant): Promise<Verdict[]> {
  return ((await tx.guard.findUnique({ where: { orgId } }))?.verdicts ?? []) as unknown as Verdict[];
}
