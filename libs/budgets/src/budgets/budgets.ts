import { orgOf } from '@tokentab/orgs';
import { dayAt, fiscalPeriodAround, lockFor, Refusal, type Tenant } from '@tokentab/platform';
import { CHECK_AFRESH } from '../alerts/check-scope';
import { withdrawStale } from '../alerts/withdraw';
import { judgeAfresh } from '../guard/due';
import { forgetAlerts } from '../rules/rules';
import { onlyIdIn, watchesMembers } from '../scope';
import { checkedDestinationIds } from '../destinations';
import { checkedBudget } from './checks';
import { conditionsOf } from './filter';
import { type Exception, limitsKey, storedLimits, withLimitsPast } from './limits';
import { type Budget, budgetById } from './load';
import { carryThresholds } from './new-limits';

export type BudgetRequest = Omit<Budget, 'id' | 'orgId' | 'pastLimits' | 'extras'>;

const MAX_BUDGETS = 200;

export async function createBudget(tenant: Tenant, request: BudgetRequest): Promise<Budget> {
  const { orgId, tx } = tenant;
  await lockFor(tenant, 'alert settings');
  if ((await tx.budget.count({ where: { orgId } })) >= MAX_BUDGETS)
    throw new Refusal('LIMIT_EXCEEDED', `An organisation can have ${MAX_BUDGETS} budgets at most.`);
  const { exceptions, destinationIds, groupLimits, ...columns } = await checkedBudget(tenant, request);
  const { id } = await tx.budget.create({
    data: { ...columns, groupLimits: storedLimits(groupLimits), orgId },
  });
  await tx.alertRule.create({ data: { orgId, kind: 'BUDGET_THRESHOLD', budgetId: id, destinationIds } });
  await setExceptions(tenant, id, exceptions);
  if (columns.onLimit !== 'ALERT') await judgeAfresh(tenant);
  return budgetById(tenant, id);
}

/** What is left undefined stays, in the filter too. A new scope drops the old one's team, member and exceptions. */
export async function updateBudget(
  tenant: Tenant,
  id: number,
  change: Partial<BudgetRequest>,
  now: Date,
): Promise<Budget> {
  const { orgId, tx } = tenant;
  await lockFor(tenant, 'alert settings');
  const before = await budgetById(tenant, id);
  const rescoped = change.scope !== undefined && change.scope !== before.scope;
  const { pastLimits, extras, ...standing } = before;
  const request = await checkedBudget(tenant, {
    ...standing,
    ...(rescoped && { teamId: null, memberId: null, costCenterId: null, exceptions: [], groupLimits: [] }),
    ...Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined)),
    filter: { ...before.filter, ...change.filter },
  });
  const { exceptions, destinationIds, groupLimits, ...columns } = request;
  const rules = await tx.alertRule.findMany({ where: { orgId, budgetId: id } });
  for (const rule of rules.filter(({ kind }) => kind !== 'BUDGET_THRESHOLD'))
    await checkedDestinationIds(tenant, rule.destinationIds, watchesMembers(columns.scope));

  const org = await orgOf(tenant);
  const { from } = fiscalPeriodAround(dayAt(now, org.timeZone), before.period, org);
  // Limits for other periods or other subjects say nothing of these.
  const isAnother = whomAndWhen(request) !== whomAndWhen(before);
  const history = isAnother
    ? []
    : limitsKey(request) === limitsKey(before)
      ? pastLimits
      : withLimitsPast(before, from);
  if (isAnother && extras.length > 0) await tx.budgetExtra.deleteMany({ where: { orgId, budgetId: id } });
  await tx.budget.update({
    where: { orgId, id },
    data: { ...columns, groupLimits: storedLimits(groupLimits), pastLimits: storedLimits(history) },
  });
  await setExceptions(tenant, id, exceptions);
  await tx.alertRule.updateMany({
    where: { orgId, budgetId: id, kind: 'BUDGET_THRESHOLD' },
    data: { destinationIds },
  });
  return followChange(tenant, before, now);
}

/** Has the budget's alerts and verdicts follow an edit. The caller has the lock on alert settings. */
export async function followChange(tenant: Tenant, before: Budget, now: Date): Promise<Budget> {
  const { orgId, tx } = tenant;
  const rules = await tx.alertRule.updateManyAndReturn({
    where: { orgId, budgetId: before.id },
    data: CHECK_AFRESH,
  });
  const after = await budgetById(tenant, before.id);
  // What was said about other spend says nothing about this.
  if (whatItCounts(after) !== whatItCounts(before)) await forgetAlerts(tenant, rules);
  await withdrawStale(tenant, rules);
  await carryThresholds(tenant, before, after, now);
  if (before.onLimit !== 'ALERT' || after.onLimit !== 'ALERT') await judgeAfresh(tenant);
  return after;
}

/** Its rules go with it. Its messages stay in the history. */
export async function deleteBudget(tenant: Tenant, id: number): Promise<void> {
  const { orgId, tx } = tenant;
  await lockFor(tenant, 'alert settings');
  const { onLimit } = await budgetById(tenant, id);
  const rules = await tx.alertRule.findMany({ where: { orgId, budgetId: id } });
  // Before the budget, in the order in which a check locks them.
  await tx.alertRule.deleteMany({ where: { orgId, budgetId: id } });
  await tx.budget.delete({ where: { orgId, id } });
  await withdrawStale(tenant, rules);
  if (onLimit !== 'ALERT') await judgeAfresh(tenant);
}

const whomAndWhen = (budget: BudgetRequest): string => [budget.scope, onlyIdIn(budget), budget.period].join();

const whatItCounts = ({ measure, filter }: Budget): string =>
  JSON.stringify([
    measure,
    conditionsOf(filter).map(({ dimension, names }) => [dimension, names.toSorted()]),
  ]);

async function setExceptions(
  { orgId, tx }: Tenant,
  budgetId: number,
  exceptions: Exception[],
): Promise<void> {
  await tx.budgetException.deleteMany({ where: { orgId, budgetId } });
  await tx.budgetException.createMany({
    data: exceptions.map(({ memberId, limitNanos }) => ({ orgId, budgetId, memberId, limitNanos })),
  });
}
