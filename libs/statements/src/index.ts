export * from './bills';
export { type Cash, cashIn, type FixedCost, fixedCosts } from './cash';
export { type SeatDoubt, seatDoubts } from './doubts';
export type { Cause } from './invoice/cause';
export { explainGap, type Explanation } from './invoice/causes';
export { compareInvoices, type Comparison } from './invoice/compare';
export { totalGap } from './invoice/gaps';
export { groupingsOf, type InvoiceGrouping, type InvoiceRow, invoiceRows } from './invoice/rows';
export { ALL_MONTHS, checkedMonth, daysOf } from './months';
export { previewSeatFees, type SeatFeePreview } from './roster-preview';
export { type SeatAdvice, seatAdvice } from './seats/advice';
export type { Verdict } from './seats/verdict';
export type { Caveat } from './statement/caveats';
export type { Disclosed } from './statement/disclose';
export { entriesOf, type Entry } from './statement/entries';
export { type ClosedMonth, closedMonths } from './statement/frozen';
export {
  adjustmentRows,
  groupingsFor,
  type StatementGrouping,
  type StatementRow,
  statementRows,
  statementTotals,
  type Totals,
} from './statement/rows';
export { type Asked, awaitStatement, checkWhole } from './statement/pending';
export { closeMonth, statementOf } from './statement/statement';
export { type UnpricedModel, unpricedModels } from './unpriced-models';
export { type Adoption, adoption, type Standing } from './adoption/adoption';
export { type ModelChoice, USUAL_CHOICE } from './savings/on-tokens';
export type { OpportunityKind } from './savings/opportunity';
export { type RankedOpportunity, rankedSavings } from './savings/ranked';
