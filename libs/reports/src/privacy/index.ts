export { admit, type Admitted, groupTooSmall, namesWorkloads, splitsSafely, unlessTooFew } from './admit';
export { type Cuts, shownCuts, shownCutsOfRows } from './cuts';
export * from './disclose';
export * from './head-count';
export { firstMembers, headCountAxis, isPersonIn, peopleBy, sidesOf } from './people';
export { BILLING_CUTS, type BillingSplit, fewestBehindSplit, type SpendPortion, type Split } from './splits';
export { visibleFilter } from './visible-filter';
export * from './withheld';
export { withheldOf } from './withheld-rows';
