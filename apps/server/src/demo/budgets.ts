import { addDays, type Day, periodAround } from '@tokentab/platform';
import { VERDICT_PATH } from '@tokentab/telemetry';
import type { DemoApi } from './api';

interface Totals {
  total: { tokenBilledCost: string; narration: { cost: string } };
}

const SO_FAR = `query ($month: SpendFilter!, $recent: SpendFilter!) {
  org { month: spend(filter: $month) { ...totals } recent: spend(filter: $recent) { ...totals } }
}
fragment totals on SpendReport { total { tokenBilledCost narration { cost } } }`;

const roundedUp = (dollars: number, step: number): string =>
  String(Math.max(Math.ceil(dollars / step), 1) * step);

/** The limits follow the spend, so that whatever the day, one budget is on course and another has raised alerts. */
export async function setBudgets(api: DemoApi, ci: DemoApi, today: Day): Promise<void> {
  const { org } = await api.ask<{
    org: { month: Totals; recent: Totals };
  }>(SO_FAR, {
    month: periodAround(today, 'MONTH'),
    recent: { from: addDays(today, -30), to: today },
  });
  const usualCost = Number(org.recent.total.tokenBilledCost);

  const budgetId = await api.create('createBudget', {
    name: 'Token bill',
    measure: 'TOKEN_BILLED_COST',
    limit: roundedUp(usualCost * 1.15, 100),
    thresholdPercents: [50, 80, 100],
  });
  await api.create('createBudget', {
    name: 'Narration',
    measure: 'NARRATION_COST',
    limit: roundedUp(Number(org.month.total.narration.cost) * 0.85, 5),
  });
  await api.create('createBudget', {
    name: 'Each developer, by the week',
    measure: 'TOTAL_COST',
    scope: 'EACH_MEMBER',
    period: 'WEEK',
    limit: '100',
  });
  await api.create('createBudget', {
    name: 'Each team',
    measure: 'TOTAL_COST',
    scope: 'EACH_TEAM',
    limit: '1500',
  });
  await budgetCostCenters(api);
  await stopWorkload(api, ci, today);

  // None has a destination, so the demo sends nothing anywhere: its alerts are only in the history.
  for (const rule of [
    { kind: 'BUDGET_FORECAST', settings: { budgetId } },
    { kind: 'NARRATION_SHARE', settings: { percent: 10, scope: 'EACH_MEMBER', period: 'MONTH' } },
    { kind: 'RUNAWAY_SESSION', settings: { hourlyLimit: '40' } },
    { kind: 'NEW_SOURCE', settings: { minimumSpend: '5' } },
  ])
    await api.create('createAlertRule', rule);
}

/** The cost centre that is heading for the most has a limit of its own, and the other has the common one. */
async function budgetCostCenters(api: DemoApi): Promise<void> {
  const id = await api.create('createBudget', {
    name: 'Cost centres, by the quarter',
    measure: 'CASH',
    scope: 'EACH_COST_CENTER',
    period: 'QUARTER',
    limit: '1000000',
  });
  const { org } = await api.ask<{
    org: {
      budget: { status: { standings: { costCenterId: string; spent: string; forecast: string | null }[] } };
    };
  }>(
    'query ($id: ID!) { org { budget(id: $id) { status { standings { costCenterId spent forecast } } } } }',
    { id },
  );
  const limits = org.budget.status.standings.map(({ costCenterId, spent, forecast }) => ({
    id: costCenterId,
    limit: roundedUp(Number(forecast ?? spent) * 1.1, 500),
  }));
  await api.ask(
    'mutation ($id: ID!, $input: UpdateBudgetInput!) { updateBudget(id: $id, input: $input) { id } }',
    { id, input: { limit: limits.at(-1)?.limit ?? '5000', groupLimits: limits.slice(0, -1) } },
  );
}

/** The workload has used up its month's limit and an extra on top, once it has spent a few dollars in that month. */
async function stopWorkload(api: DemoApi, ci: DemoApi, today: Day): Promise<void> {
  const { org: named } = await api.ask<{ org: { members: [{ id: string }] } }>(
    '{ org { members(kinds: [WORKLOAD]) { id } } }',
  );
  const memberId = named.members[0].id;
  const { org } = await api.ask<{ org: { spend: { total: { tokenBilledCost: string } } } }>(
    'query ($filter: SpendFilter!) { org { spend(filter: $filter) { total { tokenBilledCost } } } }',
    { filter: { ...periodAround(today, 'MONTH'), memberIds: [memberId] } },
  );
  const spent = Math.max(Math.floor(Number(org.spend.total.tokenBilledCost)), 2);
  const extra = Math.ceil(spent / 5);
  const budgetId = await api.create('createBudget', {
    name: 'CI pipeline',
    measure: 'TOKEN_BILLED_COST',
    scope: 'MEMBER',
    memberId,
    limit: String(spent - extra),
    onLimit: 'STOP',
  });
  await api.create('grantExtra', { budgetId, amount: String(extra) });
  // As its hook would, so that the budget's page has it among those who ask.
  await ci.post(VERDICT_PATH, {});
}
