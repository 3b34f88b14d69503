import { addDays, type Day, periodAround } from '@tokentab/platform';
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
export async function setBudgets(api: DemoApi, today: Day): Promise<void> {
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

  // None has a destination, so the demo sends nothing anywhere: its alerts are only in the history.
  for (const rule of [
    { kind: 'BUDGET_FORECAST', settings: { budgetId } },
    { kind: 'NARRATION_SHARE', settings: { percent: 10, scope: 'EACH_MEMBER', period: 'MONTH' } },
    { kind: 'RUNAWAY_SESSION', settings: { hourlyLimit: '40' } },
  ])
    await api.create('createAlertRule', rule);
}
