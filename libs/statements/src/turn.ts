import { lockFor, type Tenant } from '@tokentab/platform';

/** A large organisation's statement takes a hundred megabytes, so it has one worked out at a time, until its answer is made. */
export const takeTurn = (tenant: Tenant): Promise<void> => lockFor(tenant, 'statements');
