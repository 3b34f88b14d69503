export type { Amount } from './amount';
export { type Breakdown, breakdown, type BreakdownRow } from './breakdown';
export { cacheEfficiency } from './cache';
export type { Part } from './cell';
export { crossBreakdown } from './cross-breakdown';
export { type Named, SMALL_GROUPS } from './namer';
export { ALL_TIME, checkRange, inCategory, narrowingsOf, type SpendFilter } from './filter';
export { type Freshness, freshnessOf } from './freshness';
export { membersInView } from './members';
export { sumColumns } from './sums';
export { pickRequests } from './picked-requests';
export {
  BILLING_CUTS,
  type Cuts,
  fewestBehindSplit,
  groupTooSmall,
  shownCuts,
  shownCutsOfRows,
  type SpendPortion,
  type Split,
  unlessTooFew,
  withheldOf,
} from './privacy';
export * from './privacy/head-count';
export * from './privacy/withheld';
export { type RefusedExports, refusedExports } from './refused-exports';
export { partsFor } from './parts';
export { Share, Spend } from './spend';
export { spendBy, totalSpend } from './spend-by';
export { splitTrend, trend, type TrendPoint } from './trend';
export * from './compare';
export * from './drill-down';
export * from './coverage';
export * from './narration';
export * from './outcomes';
export * from './remedies';
export * from './moments';
export * from './billing';
export { activeDays, latestVersions, membersSeenIn } from './presence';
export * from './names';
export { unknownSources } from './unknown-sources';
