export type { Cause } from './invoice/cause';
export { likelyCauses } from './invoice/causes';
export { compareInvoices, type Comparison } from './invoice/compare';
export { totalGap } from './invoice/gaps';
export { readReport } from './invoice/read-report';
export { groupingsOf, type InvoiceGrouping, type InvoiceRow, invoiceRows } from './invoice/rows';
export { type InvoiceSource, removeInvoice, setInvoiceTotal, storeReport } from './invoice/store';
export { checkedMonth } from './months';
export { previewSeatFees, type SeatFeePreview } from './roster-preview';
export { type SeatAdvice, seatAdvice } from './seats/advice';
export type { Verdict } from './seats/verdict';
export type { Caveat } from './statement/caveats';
export type { Disclosed } from './statement/disclose';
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
