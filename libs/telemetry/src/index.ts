export {
  CLAUDE_CODE,
  EVENTS_SETTING,
  REPOSITORY_SETTING,
  SESSION_ID_SETTING,
  SOURCE_SINCE_VERSION,
} from './agents/claude-code';
export { type Category, OVERHEAD_CATEGORIES } from './categories';
export { billingEvidenceOf, categoryOf, countsInShares, isFastMode } from './classify';
export * from './client-settings';
export * from './files';
export { ExportTooLarge, UnreadableExport } from './errors';
export { EXPORT_LIMITS } from './limits';
export { isUnexpanded, NAME_HEADER } from './naming';
export { encodeExportReply, encodeStatus, type Encoding, type Signal } from './otlp/replies';
export { readExport } from './read-export';
export type * from './records';
export * from './narration';
export { holesIn, mergeRuns } from './sequence';
export * from './sample';
export * from './transcripts';
export { accountKey } from './agents/claude-code';
export { SAVING_STEPS, type SavingStep, stepToModel, stepToShortPrompts } from './saving-steps';
export { compareVersions } from './versions';
