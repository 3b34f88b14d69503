import type { Rows } from '@tokentab/platform';
import type { Spend, Split } from '@tokentab/reports';

export type BudgetMeasure = Rows.BudgetMeasure;

interface MeasureDefinition {
  /** How a message names it. */
  words: string;
  /** The requests that it counts. Their cost is the figure. */
  part(spend: Spend): Spend;
  /** It counts one billing mode, so spend of unknown billing may belong in it and must be named. */
  byBilling?: 'TOKEN' | 'SUBSCRIPTION';
  /** Which part of a total it is, for aggregate-only mode. */
  split?: Split;
}

export const MEASURES: Record<BudgetMeasure, MeasureDefinition> = {
  TOKEN_BILLED_COST: {
    words: 'token-billed cost',
    part: (spend) => spend.where(({ billingMode }) => billingMode === 'TOKEN'),
    split: 'tokenBilled',
    byBilling: 'TOKEN',
  },
  SUBSCRIPTION_VALUE: {
    words: 'subscription value (quota, not cash)',
    part: (spend) => spend.where(({ billingMode }) => billingMode === 'SUBSCRIPTION'),
    split: 'subscription',
    byBilling: 'SUBSCRIPTION',
  },
  CASH: {
    words: 'cash',
    // Seats and charges are no requests. A standing adds them.
    part: (spend) => spend.where(({ billingMode }) => billingMode === 'TOKEN'),
    split: 'tokenBilled',
    byBilling: 'TOKEN',
  },
  TOTAL_COST: { words: 'total cost', part: (spend) => spend },
  NARRATION_COST: { words: 'narration cost', part: (spend) => spend.narration.spend, split: 'narration' },
  OVERHEAD_COST: { words: 'overhead cost', part: (spend) => spend.overhead.spend, split: 'overhead' },
};
