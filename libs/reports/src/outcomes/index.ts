export type { Outcomes } from './figures';
export { outcomeBreakdown, type OutcomeGrouping, outcomeTrend, totalOutcomes } from './outcomes';
