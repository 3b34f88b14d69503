import { loadMerges, orgOf, readerOfEveryone } from '@tokentab/orgs';
import {
  type DayRange,
  fiscalPeriodAround,
  groupedBy,
  momentsOf,
  type Rows,
  type Tenant,
} from '@tokentab/platform';
import { type Budget, loadBudgets } from '../budgets/load';
import { hasReached, type Standing, standingsIn } from '../budgets/standings';
import { pricedAt } from '../priced-models';
import { idInKey, subjectKey } from '../subjects';
import { firstDayOf, periodKey } from './raised';

export type Origin = Pick<Rows.AlertMessage, 'id' | 'ruleId' | 'budgetId'>;

const REASONS = {
  budgetDeleted: 'The budget was deleted.',
  budgetPaused: 'The budget was paused.',
  ruleDeleted: 'The rule was deleted.',
  rulePaused: 'The rule was paused.',
  counts: 'What the budget counts was changed.',
  period: "The budget's period was changed.",
  subject: "The budget doesn't cover this spend any more.",
  limit: 'The limit was changed.',
  threshold: 'The threshold was taken off the budget.',
  spend: 'The spend was corrected, and is below the threshold.',
  priced: 'The model was given a price.',
};

/**
 * Why a message should not go out as it was worded, if there is a reason. It goes by how things stand, and not by
 * the edits that were seen, so it also knows of corrected spend. `memberId` asks about that member's part alone.
 */
export async function whyStale(
  tenant: Tenant,
  { id: messageId, budgetId }: Origin,
  rule: Rows.AlertRule | null,
  memberId?: number,
): Promise<string | undefined> {
  const [budget] = budgetId === null ? [] : await loadBudgets(tenant, budgetId);
  if (budgetId !== null && !budget) return REASONS.budgetDeleted;
  if (!rule) return REASONS.ruleDeleted;
  if (rule.paused) return REASONS.rulePaused;
  if (rule.kind === 'UNPRICED_MODEL') return whyPriced(tenant, messageId);
  if (!budget) return undefined;
  if (budget.paused) return REASONS.budgetPaused;

  const subject = memberId === undefined ? undefined : subjectKey({ kind: 'member', id: memberId });
  const alerts = await tenant.tx.alert.findMany({
    where: { orgId: tenant.orgId, ruleId: rule.id, messageId, subject },
  });
  if (alerts.length === 0) return REASONS.counts;
  for (const [period, inPeriod] of groupedBy(alerts, (alert) => alert.period)) {
    const reason = await whyUntrue(tenant, budget, rule, period, inPeriod);
    if (reason) return reason;
  }
  return undefined;
}

async function whyPriced(tenant: Tenant, messageId: number): Promise<string | undefined> {
  const { createdAt, alerts } = await tenant.tx.alertMessage.findFirstOrThrow({
    where: { orgId: tenant.orgId, id: messageId },
    select: { createdAt: true, alerts: { select: { subject: true } } },
  });
  const isPriced = await pricedAt(tenant, createdAt);
  return alerts.flatMap(({ subject }) => idInKey('model', subject) ?? []).some(isPriced)
    ? REASONS.priced
    : undefined;
}

async function whyUntrue(
  tenant: Tenant,
  budget: Budget,
  { kind }: Rows.AlertRule,
  period: string,
  alerts: Rows.Alert[],
): Promise<string | undefined> {
  const days = fiscalPeriodAround(firstDayOf(period), budget.period, await orgOf(tenant));
  if (periodKey(days) !== period) return REASONS.period;

  const standingOf = await standingsOf(tenant, budget, days, alerts);
  for (const alert of alerts) {
    const standing = standingOf(alert);
    if (!standing) return REASONS.subject;
    if (standing.limit !== alert.limit) return REASONS.limit;
    if (kind !== 'BUDGET_THRESHOLD') continue;
    if (!budget.thresholdPercents.includes(alert.threshold)) return REASONS.threshold;
    if (!hasReached(standing, alert.threshold)) return REASONS.spend;
  }
  return undefined;
}

/** A member who has since been merged stands as the one that they count as. */
async function standingsOf(
  tenant: Tenant,
  budget: Budget,
  days: DayRange,
  alerts: Rows.Alert[],
): Promise<(alert: Rows.Alert) => Standing | undefined> {
  const merges = await loadMerges(tenant);
  const memberIds = alerts
    .flatMap(({ subject }) => idInKey('member', subject) ?? [])
    .map((id) => merges.personOf(id));
  const only = memberIds.length > 0 ? memberIds : undefined;
  // As of the period's end, since a seat's cost only grows until then.
  const { before: end } = momentsOf(days, (await orgOf(tenant)).timeZone);
  const standings = await standingsIn(readerOfEveryone(tenant), budget, days, end, only);
  const bySubject = new Map(standings.map((standing) => [subjectKey(standing.subject), standing]));
  return ({ subject }) => {
    const memberId = idInKey('member', subject);
    return bySubject.get(
      memberId === undefined ? subject : subjectKey({ kind: 'member', id: merges.personOf(memberId) }),
    );
  };
}
