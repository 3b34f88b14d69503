import { Refusal, type Tenant } from '@tokentab/platform';
import { orgOf } from './orgs';

export const SUSPENDED = "The service's operator has suspended this organisation.";

/** With null it is resumed. Its data stays, and what was acknowledged is still counted. */
export async function suspendOrg(tenant: Tenant, since: Date | null): Promise<void> {
  const { name, suspendedAt } = await orgOf(tenant);
  if ((suspendedAt === null) === (since === null))
    throw new Refusal('CONFLICT', `"${name}" is ${since ? 'already' : 'not'} suspended.`);
  await tenant.tx.org.update({ where: { id: tenant.orgId }, data: { suspendedAt: since } });
}
