export { type Coverage, coverage, membersMissingCost } from './coverage';
export { type FindingKind, isMissingCost } from './findings';
export { type Lack, type Unattributed, unattributed } from './attribution';
