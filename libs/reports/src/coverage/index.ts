export { type Coverage, coverage } from './coverage';
export { type FindingKind, isMissingCost } from './findings';
