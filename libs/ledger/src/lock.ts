import { lockFor, type Tenant, tryLockFor } from '@tokentab/platform';

/** An organisation's ledger has one writer at a time, so writers never deadlock or decide on stale facts. */
export function lockLedger(tenant: Tenant): Promise<void> {
  return lockFor(tenant, 'ledger');
}

/** Someone else has the ledger, perhaps for a long change to the roster. */
export class LedgerInUse extends Error {}

/** For a worker, which has other organisations to serve meanwhile. */
export async function takeLedgerIfFree(tenant: Tenant): Promise<void> {
  if (!(await tryLockFor(tenant, 'ledger'))) throw new LedgerInUse();
}
