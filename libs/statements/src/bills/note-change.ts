import { noteChange } from '@tokentab/ledger';
import { orgOf } from '@tokentab/orgs';
import { addDays, type DayRange, type Tenant } from '@tokentab/platform';

/** Outside UTC, a bill's first or last day reaches into the month beside it, which is then worked out again too. */
export async function noteBillChange(tenant: Tenant, utcDays: DayRange[]): Promise<void> {
  const reach = (await orgOf(tenant)).timeZone === 'UTC' ? 0 : 1;
  await noteChange(
    tenant,
    'BILL',
    utcDays.map(({ from, to }) => ({ from: addDays(from, -reach), to: addDays(to, reach) })),
  );
}
