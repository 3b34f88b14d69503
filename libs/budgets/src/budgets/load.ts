import { loadMerges } from '@tokentab/orgs';
import { dayFromDate, notFound, remembered, type Rows, type Tenant } from '@tokentab/platform';
import type { BudgetFilter } from './filter';
import { type LimitHistory, readLimits } from './limits';

export interface Budget extends Omit<Rows.Budget, 'filter' | 'groupLimits' | 'pastLimits'>, LimitHistory {
  filter: BudgetFilter;
  destinationIds: number[];
}

/** A budget or a rule as it applies today: `memberId` is the one that its member counts as. */
export async function afterMerges<Scoped extends { memberId: number | null }>(
  tenant: Tenant,
  scoped: Scoped,
): Promise<Scoped> {
  return scoped.memberId === null
    ? scoped
    : { ...scoped, memberId: (await loadMerges(tenant)).personOf(scoped.memberId) };
}

export async function budgetById(tenant: Tenant, id: number): Promise<Budget> {
  return (await loadBudgets(tenant, id))[0] ?? notFound('budget');
}

/** Whoever asks. What a caller may see is in `visible.ts`. */
export async function loadBudgets(tenant: Tenant, id?: number): Promise<Budget[]> {
  const budgets = await remembered(tenant, 'budgets', () => readBudgets(tenant));
  return budgets.filter((budget) => budget.id === (id ?? budget.id));
}

async function readBudgets({ orgId, tx }: Tenant): Promise<Budget[]> {
  const where = { orgId };
  const budgets = await tx.budget.findMany({ where, orderBy: { id: 'asc' } });
  const exceptions = await tx.budgetException.findMany({ where, orderBy: { memberId: 'asc' } });
  const extras = await tx.budgetExtra.findMany({ where, orderBy: { id: 'asc' } });
  const rules = await tx.alertRule.findMany({ where: { ...where, kind: 'BUDGET_THRESHOLD' } });
  return budgets.map((budget) => ({
    ...budget,
    filter: budget.filter as BudgetFilter,
    exceptions: exceptions.filter(({ budgetId }) => budgetId === budget.id),
    groupLimits: readLimits(budget.groupLimits),
    pastLimits: readLimits(budget.pastLimits),
    extras: extras
      .filter(({ budgetId }) => budgetId === budget.id)
      .map((extra) => ({ ...extra, day: dayFromDate(extra.day) })),
    destinationIds: rules.find(({ budgetId }) => budgetId === budget.id)?.destinationIds ?? [],
  }));
}
