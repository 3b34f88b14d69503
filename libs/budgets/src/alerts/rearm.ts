import { orgOf, readerOfEveryone } from '@tokentab/orgs';
import { dayAt, lockFor, type Rows, type Tenant } from '@tokentab/platform';
import { deleteStops } from '../guard/stops';
import { reviewVerdicts } from '../guard/due';
import { KINDS } from '../kinds';
import { idInKey, subjectKey } from '../subjects';
import { CHECK_AFRESH } from './check-scope';
import type { Trigger } from './raised';
import { withdrawStale } from './withdraw';

/** Call it where spend was taken back. What only that spend had passed, in the current periods, can alert again. */
export async function rearmAlerts(tenant: Tenant, now: Date): Promise<void> {
  const { orgId, tx } = tenant;
  await lockFor(tenant, 'alert settings');
  // This also waits for a check that is under way, which may still see the spend.
  const all = await tx.alertRule.updateManyAndReturn({ where: { orgId }, data: CHECK_AFRESH });
  const rules = all.filter(({ kind }) => KINDS[kind].followsLedger);
  await tx.usualRate.deleteMany({ where: { orgId } });
  await withdrawStale(tenant, rules);
  for (const rule of rules) await forgetUntrue(tenant, rule, now);
}

/** Call it where the periods themselves have moved. */
export async function checkAllAfresh(tenant: Tenant): Promise<void> {
  const { orgId, tx } = tenant;
  await tx.alertRule.updateMany({ where: { orgId, budgetId: { not: null } }, data: CHECK_AFRESH });
  await reviewVerdicts(tenant);
}

async function forgetUntrue(tenant: Tenant, rule: Rows.AlertRule, now: Date): Promise<void> {
  const { orgId, tx } = tenant;
  const org = await orgOf(tenant);
  const today = dayAt(now, org.timeZone);
  // A period is stored as its day, or as its first and its last.
  const alerts = await tx.$queryRaw<Pick<Rows.Alert, 'id' | 'subject' | 'threshold'>[]>`
    SELECT id, subject, threshold FROM alerts
    WHERE org_id = ${orgId} AND rule_id = ${rule.id} AND ${today} BETWEEN left(period, 10) AND right(period, 10)`;
  if (alerts.length === 0) return;

  const holding = new Map<string, Trigger>();
  await KINDS[rule.kind].check({
    reader: readerOfEveryone(tenant),
    org,
    rule: rule as never,
    now,
    today,
    gather: () => false,
    collect: (triggers) => triggers.forEach((trigger) => holding.set(subjectKey(trigger.subject), trigger)),
  });
  const untrue = alerts.filter(
    ({ subject, threshold }) => threshold > (holding.get(subject)?.threshold ?? -1),
  );
  await tx.alert.deleteMany({ where: { orgId, id: { in: untrue.map(({ id }) => id) } } });
  const sessionIds = untrue.flatMap(({ subject }) => idInKey('session', subject) ?? []);
  if (sessionIds.length > 0) await deleteStops(tenant, { ruleId: rule.id, sessionId: { in: sessionIds } });
}
