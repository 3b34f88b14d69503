import { lockFor, type Tenant } from '@tokentab/platform';

/** An organisation's ledger has one writer at a time, so writers never deadlock or decide on stale facts. */
export function lockLedger(tenant: Tenant): Promise<void> {
  return lockFor(tenant, 'ledger');
}
