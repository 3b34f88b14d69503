import type { z } from 'zod';
import { MEASURES } from '../budgets/measures';
import type { costs } from '../payload/parts';
import type { Encoded } from './figures';

type Costs = z.input<typeof costs>;

/** Whether the reader is told the fact with this label. */
export type IsTold = (label: string) => boolean;

/**
 * Each total is null unless the fact that puts it into words is told. The stored totals hold more than the facts
 * tell, and nothing has judged who may see the rest, so these are picked by name.
 */
export function publishedTotals(payload: Encoded, isTold: IsTold): object | null {
  if (!('totals' in payload)) return null;
  const { totals } = payload;
  const { counted } = totals;
  const whole = 'whole' in totals ? totals.whole : counted;
  const byBilling = 'budget' in payload && MEASURES[payload.budget.measure].byBilling;
  const { narrationCost, sourcedCost } = byBilling ? counted : whole;
  // A fact with nothing to tell is left out. Its zero is then known to whoever is told the others.
  const ifTold = <Figure>(label: string, figure: Figure): Figure | null =>
    isTold(label) || (Number(figure) === 0 && isTold('Time zone')) ? figure : null;
  return {
    billing: isTold('Billing') ? billingOf(counted) : null,
    narration: isTold('Narration') ? { narrationCost, sourcedCost } : null,
    unpricedRequests: ifTold('Unpriced', counted.unpricedRequests),
    ...(byBilling && { uncountedUnknownBilling: ifTold('Not counted', whole.unknownBillingCost) }),
    ...('weekBefore' in totals && {
      weekBefore: isTold('The week before') ? billingOf(totals.weekBefore) : null,
      paid: (isTold('What we paid') && totals.answers?.paid) || null,
      got: (isTold('What we got') && totals.answers?.got) || null,
      change: (isTold('What to change') && totals.answers?.change) || null,
    }),
  };
}

const billingOf = ({ tokenBilledCost, subscriptionValue, unknownBillingCost }: Costs): object => ({
  tokenBilledCost,
  subscriptionValue,
  unknownBillingCost,
});
