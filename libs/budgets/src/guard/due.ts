import { sql, type Sql, type Tenant } from '@tokentab/platform';
import { CHECK_AFRESH, hasMovedEnough } from '../alerts/check-scope';

/** Over `guards g`. One that has nothing to watch is due at no time, and doesn't follow the ledger. */
export function needsJudging(now: Date): Sql {
  return sql`(checked_change_id IS NULL OR due_at <= ${now} OR (due_at IS NOT NULL AND ${hasMovedEnough(sql`g.org_id`)}))`;
}

/** Call it with any change to what warns or stops. */
export async function judgeAfresh({ orgId, tx }: Tenant): Promise<void> {
  await tx.guard.upsert({ where: { orgId }, create: { orgId }, update: CHECK_AFRESH });
}

/** Call it with a change that moves no request, but may free someone. It does nothing where nothing warns or stops. */
export async function reviewVerdicts({ orgId, tx }: Tenant): Promise<void> {
  await tx.guard.updateMany({ where: { orgId }, data: CHECK_AFRESH });
}
