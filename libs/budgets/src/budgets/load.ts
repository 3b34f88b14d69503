import { loadMerges } from '@tokentab/orgs';
import { notFound, remembered, type Rows, type Tenant } from '@tokentab/platform';
import type { BudgetFilter } from './filter';

/** A member's own limit under an each-member budget. Null is no limit. */
export type Exception = Pick<Rows.BudgetException, 'memberId' | 'limitNanos'>;

export interface Budget extends Omit<Rows.Budget, 'filter'> {
  filter: BudgetFilter;
  exceptions: Exception[];
  destinationIds: number[];
}

/** A budget or a rule as it applies today: `memberId` is the one that its member counts as, and so are those of the exceptions. */
export async function afterMerges<Scoped extends { memberId: number | null; exceptions?: Exception[] }>(
  tenant: Tenant,
  scoped: Scoped,
): Promise<Scoped> {
  const { memberId, exceptions = [] } = scoped;
  if (memberId === null && exceptions.length === 0) return scoped;
  const merges = await loadMerges(tenant);
  const isOwn = (each: Exception): number => Number(merges.personOf(each.memberId) === each.memberId);
  return {
    ...scoped,
    memberId: memberId && merges.personOf(memberId),
    // A member's own exception comes last, and so wins over one that a merge brought.
    exceptions: exceptions
      .toSorted((a, b) => isOwn(a) - isOwn(b))
      .map((each) => ({ ...each, memberId: merges.personOf(each.memberId) })),
  };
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
  const rules = await tx.alertRule.findMany({ where: { ...where, kind: 'BUDGET_THRESHOLD' } });
  return budgets.map((budget) => ({
    ...budget,
    filter: budget.filter as BudgetFilter,
    exceptions: exceptions.filter(({ budgetId }) => budgetId === budget.id),
    destinationIds: rules.find(({ budgetId }) => budgetId === budget.id)?.destinationIds ?? [],
  }));
}
