export {
  forgetOldChanges,
  lastChange,
  lastChangeOf,
  type Moved,
  movedAfter,
  noteChange,
  noteMerge,
} from './changes';
export { currentPrices, loadPriceBooks } from './current-prices';
export { Inbox } from './inbox/inbox';
export {
  type Backlog,
  backlogIn,
  type FailedBatch,
  listFailedBatches,
  retryFailedBatches,
  inboxState,
  tryInbox,
} from './inbox/state';
export { LedgerInUse, lockLedger } from './lock';
export { NameLimits, type Screened } from './names/name-limits';
export { orgSummaries, RECENT_DAYS } from './org-summaries';
export { localDayOf, OUTCOME_COLUMNS, voidedSessionDays } from './outcomes';
export { providePartitionsAhead } from './partitions';
export { REFUSAL_CAUSES, type RefusalCause, RefusalLog } from './refusals';
export * from './exclusions';
export * from './restating';
export { OutdatedRules } from './rules/apply';
export { adoptRules, registerRules, RULES } from './rules/version';
export { checkRollups } from './verify/check';
export { rebuildRollups } from './verify/rebuild';
export {
  changeRequests,
  type Measure,
  MEASURES,
  MEMBER_DAYS,
  MEMBER_MONTHS,
  type Rollup,
  ROLLUP_TABLES,
  ROLLUPS,
} from './rollups';
export { countPendingWork, hasLedgerWork, orgsWithLedgerWork, takeLedgerTurn } from './worker';
export * from './uploads';
export * from './sources';
export * from './tags';
export * from './terms';
export { eraseMember } from './forget/erase-member';
export { orgsToPurge, purgeOldRequests } from './forget/retention';
