import { graphql } from '../api';

export const TOTALS = graphql(`
  query Totals($filter: SpendFilter!) {
    org { spend(filter: $filter) { total {
      requests cost tokenBilledCost: tokenBilledCostOrNull
      subscriptionValue: subscriptionValueOrNull unknownBillingCost: unknownBillingCostOrNull
      overhead { cost: costOrNull ofCost: ofCostOrNull }
      narration { cost: costOrNull ofCost: ofCostOrNull }
    } } }
  }
`);
