import type { Schema } from '../api';

export const CATEGORY_NAMES: Record<Schema<'Category'>, string> = {
  MAIN: 'Main thread',
  SUBAGENT: 'Subagents',
  TOOL: 'Tools',
  NARRATION: 'Narration',
  COMPACTION: 'Compaction',
  SUGGESTION: 'Suggestions',
  HOUSEKEEPING: 'Housekeeping',
  CLASSIFIER: 'Classifiers',
  OTHER: 'Unknown source',
  UNATTRIBUTED: 'No source',
};

export const BILLING_NAMES: Record<Schema<'BillingMode'>, string> = {
  TOKEN: 'By the token',
  SUBSCRIPTION: 'Subscription',
  UNKNOWN: 'Unknown billing',
};

/** What cash is the sum of, by the API's fields. */
export const CASH_PARTS = [
  { key: 'seatFee', name: 'Seat fees', onlyIfAny: false },
  { key: 'tokenBilled', name: 'Token-billed cost', onlyIfAny: false },
  { key: 'seatBillDifference', name: 'Seat bill difference', onlyIfAny: true },
  { key: 'tokenBillDifference', name: 'Token bill difference', onlyIfAny: true },
  { key: 'otherCharges', name: 'Other charges', onlyIfAny: true },
] as const;

export const FORM_NAMES: Record<Schema<'NarrationForm'>, string> = {
  FORK: 'Fork',
  SHORT_NOTES: 'Short notes',
};

/** "TEAM_LEAD" as "Team lead", for an enum whose values explain themselves. */
export const words = (value: string): string =>
  value.charAt(0) + value.slice(1).toLowerCase().replaceAll('_', ' ');

/** Overhead has the warm colours and the work itself the cool ones. */
export const categoryColor = (category: string): string => `var(--${category.toLowerCase()})`;

export const PLAN_NAMES: Record<Schema<'Plan'>, string> = {
  API: 'API',
  PRO: 'Pro',
  MAX_5X: 'Max 5x',
  MAX_20X: 'Max 20x',
  TEAM_STANDARD: 'Team Standard',
  TEAM_PREMIUM: 'Team Premium',
  ENTERPRISE: 'Enterprise',
};

export const PERIOD_NAMES: Record<Schema<'BudgetPeriod'>, string> = {
  MONTH: 'Month',
  WEEK: 'Week',
  DAY: 'Day',
  QUARTER: 'Quarter',
  YEAR: 'Year',
};

/** Some causes refuse single records of an export that was accepted. */
export const refusedNoun = (cause: Schema<'RefusalCause'>): string =>
  cause === 'BAD_RECORDS' || cause === 'TOO_MANY_NAMES' ? 'record' : 'export';
