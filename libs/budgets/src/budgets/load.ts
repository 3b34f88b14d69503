import { loadMerges } from '@tokentab/orgs';
import { jsonRows, notFound, remembered, type Rows, sql, type Tenant } from '@tokentab/platform';
import type { BudgetFilter } from './filter';
import { type Extra, type LimitHistory, readLimits } from './limits';

export interface Budget extends Omit<Rows.Budget, 'filter' | 'groupLimits' | 'pastLimits'>, LimitHistory {
  filter: BudgetFilter;
  destinationIds: number[];
}

interface OfBudget {
  budgetId: number;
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
  const budgets = await tx.budget.findMany({ where: { orgId }, orderBy: { id: 'asc' } });
  if (budgets.length === 0) return [];
  const [exceptions, extras, rules] = await Promise.all([
    jsonRows<OfBudget>(
      tx,
      sql`SELECT budget_id AS "budgetId", member_id AS "memberId", limit_nanos::text AS "limitNanos"
        FROM budget_exceptions WHERE org_id = ${orgId} ORDER BY member_id`,
    ),
    jsonRows<OfBudget & Omit<Extra, 'amountNanos'> & { nanos: string }>(
      tx,
      sql`SELECT budget_id AS "budgetId", id, day, member_id AS "memberId", label_id AS "labelId", amount_nanos::text AS nanos
        FROM budget_extras WHERE org_id = ${orgId} ORDER BY id`,
    ),
    jsonRows<OfBudget & Pick<Budget, 'destinationIds'>>(
      tx,
      sql`SELECT budget_id AS "budgetId", destination_ids AS "destinationIds"
        FROM alert_rules WHERE org_id = ${orgId} AND kind = 'BUDGET_THRESHOLD'`,
    ),
  ]);
  return budgets.map((budget) => {
    const isOwn = ({ budgetId }: OfBudget): boolean => budgetId === budget.id;
    return {
      ...budget,
      filter: budget.filter as BudgetFilter,
      exceptions: readLimits(exceptions.filter(isOwn)),
      groupLimits: readLimits(budget.groupLimits),
      pastLimits: readLimits(budget.pastLimits),
      extras: extras.filter(isOwn).map(({ nanos, ...extra }) => ({ ...extra, amountNanos: BigInt(nanos) })),
      destinationIds: rules.find(isOwn)?.destinationIds ?? [],
    };
  });
}
