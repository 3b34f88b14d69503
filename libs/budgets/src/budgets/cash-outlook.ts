import type { Reader } from '@tokentab/orgs';
import type { DayRange, FiscalPeriod } from '@tokentab/platform';
import type { Budget } from './load';
import { budgetStatus } from './status';

/** Null where privacy withholds it, and the forecast also with under a week of history. */
export interface CashOutlook extends DayRange {
  spent: bigint | null;
  forecast: bigint | null;
}

/** The organisation's cash in the current period, as a budget on all of it would have it. */
export async function cashOutlook(reader: Reader, period: FiscalPeriod, now: Date): Promise<CashOutlook> {
  const limits = { limitNanos: 1n, exceptions: [], groupLimits: [], pastLimits: [], extras: [] };
  const budget = {
    ...limits,
    measure: 'CASH',
    scope: 'ORG',
    period,
    filter: {},
    teamId: null,
    memberId: null,
  };
  const { from, to, standings } = await budgetStatus(reader, budget as unknown as Budget, { now, top: 1 });
  return { from, to, spent: standings[0]?.spent ?? null, forecast: standings[0]?.forecast ?? null };
}
