import { lastChange, movedAfter } from '@tokentab/ledger';
import { orgOf, readerOfEveryone } from '@tokentab/orgs';
import { DELIVERY_WAITS, type DeliveryWaits } from '@tokentab/outbox';
import {
  arrayOf,
  type Clock,
  type Database,
  dayAt,
  isPassingFault,
  type Log,
  type Rows,
  type Tenant,
} from '@tokentab/platform';
import { KINDS } from '../kinds';
import { roomEndsAt } from './check-scope';
import { needsCheck } from './due';

/** Every wait between a trigger and its destination. */
export interface AlertWaits extends DeliveryWaits {
  /** How long a trigger waits for others. */
  gatherMs: number;
  /** The same within a minute of the rule's last message: longer, but still in time. */
  gatherInARunMs: number;
}

export const ALERT_WAITS: AlertWaits = { gatherMs: 1500, gatherInARunMs: 6000, ...DELIVERY_WAITS };

interface Waits extends AlertWaits {
  /** How long a rule that can wait rests after each check, since many organisations want one. */
  crowdedMs?: number;
}

/** A check that takes no longer than this may come again at once. */
const QUICK_MS = 250;
/** After a slower one a rule rests for a multiple of the excess, so that checks can't crowd out the ledger. */
const REST = { urgent: 3, patient: 20 };
const MAX_REST_MS = { urgent: 5000, patient: 300_000 };
const REST_AFTER_FAILURE_MS = 10_000;
const RUN_MS = 60_000;
/** A pass commits after this long, so that its alerts go out and the next organisation gets a turn. */
const PASS_MS = 300;

/**
 * Looks at the organisation's rules that have something new to see, in one pass on one snapshot. One that fails holds
 * up no other. Returns when to come back, if any is left or is gathering.
 */
export async function checkAlerts(
  { database, clock, log }: { database: Database; clock: Clock; log: Log },
  orgId: number,
  waits: Waits = ALERT_WAITS,
): Promise<number | undefined> {
  let ruleId: number | undefined;
  const pass = async (tenant: Tenant): Promise<number | undefined> => {
    const now = clock.now();
    const endMs = performance.now() + PASS_MS;
    const waitsMs: number[] = [];
    for (const rule of await claimRules(tenant, now)) {
      if (performance.now() > endMs && ruleId !== undefined) return 0;
      ruleId = rule.id;
      const waitMs = await checkRule(tenant, rule, now, waits);
      if (waitMs !== undefined) waitsMs.push(waitMs);
    }
    return waitsMs.length > 0 ? Math.min(...waitsMs) : undefined;
  };
  try {
    return await database.forOrg(orgId, pass, { snapshot: true });
  } catch (error) {
    // Such as a rule that was edited just now. It still needs its check, so the sweep comes back to it.
    if (isPassingFault(error)) return undefined;
    const failedId = ruleId;
    if (failedId === undefined) throw error;
    log.error({ error, orgId, ruleId }, 'An alert rule could not be checked');
    await database.forOrg(orgId, (tenant) => rest(tenant, failedId, REST_AFTER_FAILURE_MS));
    return 0;
  }
}

/** Those that have waited longest come first, so that live traffic can't keep the last ones from their turn. */
async function claimRules({ orgId, tx }: Tenant, now: Date): Promise<Rows.AlertRule[]> {
  const urgent = Object.entries(KINDS).flatMap(([kind, { pace }]) => (pace === 'urgent' ? kind : []));
  const claimed = await tx.$queryRaw<{ id: number }[]>`
    SELECT id FROM alert_rules r WHERE org_id = ${orgId} AND ${needsCheck(now)}
    ORDER BY checked_change_id NULLS FIRST, kind <> ALL(${arrayOf('"RuleKind"', urgent)}), kind, id
    FOR NO KEY UPDATE SKIP LOCKED`;
  if (claimed.length === 0) return [];
  const ids = claimed.map(({ id }) => id);
  const rules = await tx.alertRule.findMany({ where: { orgId, id: { in: ids } } });
  return rules.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

async function checkRule(
  tenant: Tenant,
  rule: Rows.AlertRule,
  now: Date,
  waits: Waits,
): Promise<number | undefined> {
  const { orgId, tx } = tenant;
  const startedMs = performance.now();
  const { check, headroom, followsLedger, pace } = KINDS[rule.kind];
  const org = await orgOf(tenant);
  const afterId = followsLedger ? rule.checkedChangeId : null;
  const last = await lastChange(tenant);
  let gathering = false;
  const look = {
    reader: readerOfEveryone(tenant),
    org,
    // `checkedSettings` saw to it that the rule has its kind's settings.
    rule: rule as never,
    now,
    today: dayAt(now, org.timeZone),
    moved: afterId === null ? undefined : await movedAfter(tenant, afterId),
    gather: () => (gathering = !rule.gathering && rule.checkedChangeId !== null),
  };
  const dueAt = await check(look);
  if (gathering) return gather(tenant, rule.id, now, waits);

  const room = await headroom?.(look);
  const nextAt = dueAt ?? (room === undefined ? null : roomEndsAt(now));
  await tx.$executeRaw`
    UPDATE alert_rules SET checked_change_id = ${last.id}, due_at = ${nextAt}, gathering = false,
      quiet_below_nanos = ${room === undefined ? null : String(last.runNanos + room)}::numeric
    WHERE org_id = ${orgId} AND id = ${rule.id}`;

  const restMs = Math.max(
    Math.min((performance.now() - startedMs - QUICK_MS) * REST[pace], MAX_REST_MS[pace]),
    pace === 'patient' ? (waits.crowdedMs ?? 0) : 0,
  );
  if (restMs > 0 && afterId !== null) await rest(tenant, rule.id, restMs);
  return undefined;
}

/** The rule keeps its place in the ledger, so its next check finds the same again, and whatever came since. */
async function gather(tenant: Tenant, id: number, now: Date, waits: AlertWaits): Promise<number> {
  const { orgId, tx } = tenant;
  const last = await tx.alertMessage.findFirst({
    where: { orgId, ruleId: id },
    orderBy: { id: 'desc' },
    select: { createdAt: true },
  });
  const waitMs =
    last && now.getTime() - last.createdAt.getTime() < RUN_MS ? waits.gatherInARunMs : waits.gatherMs;
  await tx.alertRule.updateMany({ where: { orgId, id }, data: { gathering: true } });
  await rest(tenant, id, waitMs);
  return waitMs;
}

async function rest({ orgId, tx }: Tenant, id: number, ms: number): Promise<void> {
  await tx.$executeRaw`
    UPDATE alert_rules SET rests_until = clock_timestamp() + ${Math.round(ms)}::int * interval '1 millisecond'
    WHERE org_id = ${orgId} AND id = ${id}`;
}
