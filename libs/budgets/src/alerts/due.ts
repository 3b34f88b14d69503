import { lastChangeOf } from '@tokentab/ledger';
import {
  arrayOf,
  inGroup,
  type OrgGroup,
  sql,
  type Sql,
  type Tenant,
  type Transaction,
} from '@tokentab/platform';
import { needsJudging } from '../guard/due';
import { KINDS } from '../kinds';
import { hasMovedEnough } from './check-scope';

/** A budget with less than this left to a threshold doesn't wait its turn. */
const NEAR_NANOS = 5e9;

const LEDGER_KINDS = Object.entries(KINDS).flatMap(([kind, { followsLedger }]) =>
  followsLedger ? kind : [],
);

/** Over `alert_rules r`. A budget is passed over while all that was spent since its check can't have reached a threshold. */
export function needsCheck(now: Date): Sql {
  return sql`NOT paused AND (rests_until IS NULL OR rests_until <= clock_timestamp()) AND (
    checked_change_id IS NULL OR due_at <= ${now} OR kind = ANY(${arrayOf('"RuleKind"', LEDGER_KINDS)})
      AND ${hasMovedEnough(sql`r.org_id`)})`;
}

export async function hasUncheckedRules({ orgId, tx }: Tenant, now: Date): Promise<boolean> {
  const found = await tx.$executeRaw`
    SELECT FROM alert_rules r WHERE org_id = ${orgId} AND ${needsCheck(now)}
    UNION ALL SELECT FROM guards g WHERE org_id = ${orgId} AND ${needsJudging(now)} LIMIT 1`;
  return found > 0;
}

/** Whether the ledger's last write alone added enough to take a budget from far off to its threshold. */
export async function hadBurst({ orgId, tx }: Tenant): Promise<boolean> {
  const found = await tx.$executeRaw`
    SELECT FROM (
      SELECT run_nanos - coalesce(lead(run_nanos) OVER (ORDER BY id DESC), 0) AS added FROM ledger_changes
      WHERE org_id = ${orgId} ORDER BY id DESC LIMIT 1) last
    WHERE added >= ${NEAR_NANOS}::float8`;
  return found > 0;
}

export async function orgsWithUncheckedRules(
  tx: Transaction,
  now: Date,
  group?: OrgGroup,
): Promise<number[]> {
  const among = inGroup(sql`org_id`, group);
  const orgs = await tx.$queryRaw<{ org_id: number }[]>`
    SELECT org_id FROM alert_rules r WHERE ${among} AND ${needsCheck(now)}
    UNION SELECT org_id FROM guards g WHERE ${among} AND ${needsJudging(now)}`;
  return orgs.map(({ org_id }) => org_id);
}

/** Those of some organisations in which a little more spend may pass a threshold: the nearest, and then any whose room is unknown. */
export async function orgsNearThresholds(tx: Transaction, orgIds: number[], most: number): Promise<number[]> {
  const orgs = await tx.$queryRaw<{ org_id: number }[]>`
    SELECT org_id FROM (
      SELECT org_id, quiet_below_nanos - (SELECT coalesce(run_nanos, 0) FROM (${lastChangeOf(sql`r.org_id`)}) last) AS room
      FROM alert_rules r WHERE org_id = ANY(${arrayOf('int', orgIds)}) AND kind = 'BUDGET_THRESHOLD' AND NOT paused
      OFFSET 0) rules
    WHERE (room >= ${NEAR_NANOS}::float8) IS NOT TRUE
    GROUP BY org_id ORDER BY min(room), random() LIMIT ${most}`;
  return orgs.map(({ org_id }) => org_id);
}
