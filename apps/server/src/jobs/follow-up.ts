import { hasUncheckedRules } from '@tokentab/budgets';
import { hasLedgerWork } from '@tokentab/ledger';
import { waitingOutboxes } from '@tokentab/outbox';
import type { Tenant } from '@tokentab/platform';
import type { QueueName } from './jobs';

/** A change can leave history to restate, a rule to check or a message to send. Asking costs a fraction of a job. */
export async function queuesToWake(tenant: Tenant, now: Date): Promise<QueueName[]> {
  const queues: QueueName[] = [];
  if (await hasLedgerWork(tenant)) queues.push('ledger');
  if ((await hasUncheckedRules(tenant, now)) || (await waitingOutboxes(tenant.tx, tenant.orgId)).length > 0)
    queues.push('alerts');
  return queues;
}
