import { labelById, memberById, NONE, orgOf } from '@tokentab/orgs';
import { dateFromDay, dayAt, lockFor, Refusal, type Tenant } from '@tokentab/platform';
import { SUBJECT_KINDS } from '../scope';
import { followChange } from './budgets';
import { type Budget, budgetById } from './load';

export interface Grant {
  budgetId: number;
  amountNanos: bigint;
  /** In a budget on each, whose limit it raises. */
  memberId?: number;
  teamId?: number;
  costCenterId?: number;
}

/** Raises a limit for the current period alone. */
export async function grantExtra(
  tenant: Tenant,
  { budgetId, amountNanos, ...ids }: Grant,
  now: Date,
): Promise<Budget> {
  const { orgId, tx } = tenant;
  if (amountNanos <= 0n) throw new Refusal('BAD_USER_INPUT', 'An extra must be more than 0.', 'amount');
  await lockFor(tenant, 'alert settings');
  const budget = await budgetById(tenant, budgetId);
  const kind = SUBJECT_KINDS[budget.scope];
  const needed = kind !== 'org' && budget.scope.startsWith('EACH') ? (`${kind}Id` as const) : undefined;
  for (const field of ['memberId', 'teamId', 'costCenterId'] as const) {
    if (field === needed && ids[field] === undefined)
      throw new Refusal(
        'BAD_USER_INPUT',
        `This budget's scope is ${budget.scope}, so an extra needs a ${field}.`,
        field,
      );
    if (field !== needed && ids[field] !== undefined && ids[field] !== budget[field])
      throw new Refusal(
        'BAD_USER_INPUT',
        `This budget's scope is ${budget.scope}, which has no limit for that ${field}.`,
        field,
      );
  }
  const id = (needed && ids[needed]) ?? NONE;
  if (needed)
    await (kind === 'member'
      ? memberById(tenant, id)
      : labelById(tenant, kind === 'team' ? 'TEAM' : 'COST_CENTER', id));
  const day = dateFromDay(dayAt(now, (await orgOf(tenant)).timeZone));
  await tx.budgetExtra.create({
    data: { orgId, budgetId, day, amountNanos, [kind === 'member' ? 'memberId' : 'labelId']: id },
  });
  return followChange(tenant, budget, now);
}
