export * from './calendar';
export { connectAtStart } from './database/connect';
export {
  Database,
  enterOrg,
  JobDatabase,
  lockFor,
  tryLockFor,
  type Tenant,
  type Transaction,
} from './database/database';
export { endsTransaction, isOverflow, isOverTimeLimit, isPassingFault } from './database/faults';
export { internRows } from './database/intern';
export { jsonRows } from './database/json-rows';
export { migrate } from './database/migrate';
export { remembered } from './database/remember';
export * from './database/sql';
export * from './errors';
export { fingerprint } from './fingerprint';
export type * as Rows from './generated/client';
export { RefusalCause } from './generated/enums';
export { GroupCommit } from './group-commit';
export * from './lists';
export { createLog, type Log } from './log';
export { packagePath } from './package-files';
export { freePort, PrivatePostgres } from './private-postgres/private-postgres';
export { QueueBackend } from './queues/backend';
export { RateLimit } from './rate-limit';
export { randomSecret, storedSecret } from './secrets';
export { Semaphores } from './semaphores';
export { PROCESS_ROLES, readSettings, SETTING_NAMES, type Settings } from './settings';
export * from './slices';
export { checkedName, countOf, refuseAll } from './text';
export { Vault } from './vault';
