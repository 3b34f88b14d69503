import { definitionOf } from '@tokentab/dimensions';
import { labelNames, listMembers } from '@tokentab/orgs';
import { checkedName, notFound, Refusal, type Tenant } from '@tokentab/platform';
import { checkScope, SUBJECT_AXES, SUBJECT_KINDS, watchesMembers } from '../scope';
import { checkedDestinationIds } from '../destinations';
import type { BudgetRequest } from './budgets';
import { checkedFilter, conditionsOf } from './filter';
import { CASH_LISTS } from './fixed';

const MAX_THRESHOLDS = 20;
const MAX_PERCENT = 1000;

export async function checkedBudget(tenant: Tenant, request: BudgetRequest): Promise<BudgetRequest> {
  if (request.limitNanos <= 0n)
    throw new Refusal('BAD_USER_INPUT', 'The limit must be more than 0.', 'limit');
  await checkScope(tenant, request);
  await checkExceptions(tenant, request);
  await checkGroupLimits(tenant, request);
  const filter = checkedFilter(request.filter);
  checkFits({ ...request, filter });
  // A stop is always told of.
  const percents =
    request.onLimit === 'STOP' ? [...request.thresholdPercents, 100] : request.thresholdPercents;
  return {
    ...request,
    name: checkedName(request.name),
    thresholdPercents: checkedPercents([...new Set(percents)]),
    filter,
    destinationIds: await checkedDestinationIds(
      tenant,
      request.destinationIds,
      watchesMembers(request.scope),
    ),
  };
}

async function checkExceptions(tenant: Tenant, { scope, exceptions }: BudgetRequest): Promise<void> {
  if (exceptions.length === 0) return;
  const refusal = (message: string): Refusal => new Refusal('BAD_USER_INPUT', message, 'exceptions');
  if (scope !== 'EACH_MEMBER') throw refusal('exceptions go with the scope EACH_MEMBER.');
  if (exceptions.some(({ limitNanos }) => limitNanos !== null && limitNanos <= 0n))
    throw refusal("A member's own limit must be more than 0. Leave it out for no limit.");
  const ids = [...new Set(exceptions.map(({ memberId }) => memberId))];
  if ((await listMembers(tenant, ids)).length < ids.length) notFound('member');
  if (ids.length < exceptions.length) throw refusal('The list of exceptions names a member twice.');
}

async function checkGroupLimits(tenant: Tenant, { scope, groupLimits }: BudgetRequest): Promise<void> {
  if (groupLimits.length === 0) return;
  const refusal = (message: string): Refusal => new Refusal('BAD_USER_INPUT', message, 'groupLimits');
  if (scope !== 'EACH_TEAM' && scope !== 'EACH_COST_CENTER')
    throw refusal('groupLimits go with the scope EACH_TEAM or EACH_COST_CENTER.');
  if (groupLimits.some(({ limitNanos }) => limitNanos !== null && limitNanos <= 0n))
    throw refusal("A group's own limit must be more than 0. Leave it out for no limit.");
  const known = await labelNames(tenant, scope === 'EACH_TEAM' ? 'TEAM' : 'COST_CENTER');
  if (groupLimits.some(({ labelId }) => !known.has(labelId)))
    notFound(scope === 'EACH_TEAM' ? 'team' : 'cost centre');
  if (new Set(groupLimits.map(({ labelId }) => labelId)).size < groupLimits.length)
    throw refusal('The list names a group twice.');
}

/** Whether the filter, the scope, the measure and what happens at the limit go together. */
function checkFits({ filter, scope, measure, onLimit }: BudgetRequest): void {
  const refuse = (field: string, message: string): never => {
    throw new Refusal('BAD_USER_INPUT', message, field);
  };
  const kind = SUBJECT_KINDS[scope];
  for (const { dimension } of conditionsOf(filter)) {
    if (dimension === 'MEMBER' || (kind !== 'org' && dimension === SUBJECT_AXES[kind].axis))
      refuse('filter', `A budget can't be narrowed by ${dimension} here. Its scope says whose spend counts.`);
    if (measure === 'CASH' && !(definitionOf(dimension).list in CASH_LISTS))
      refuse(
        'filter',
        `A seat has no ${definitionOf(dimension).noun[0]}, so a budget on cash can be narrowed only by vendor, team and cost centre.`,
      );
    if (onLimit === 'STOP' && dimension !== 'REPOSITORY')
      refuse(
        'onLimit',
        `A budget that stops work can be narrowed only by repository, since a hook can't tell the ${definitionOf(dimension).noun[0]} of the next request.`,
      );
  }
  if (onLimit === 'STOP' && measure === 'CASH')
    refuse(
      'onLimit',
      "A budget on cash can't stop work, since that would save no seat fee. Use TOKEN_BILLED_COST.",
    );
}

function checkedPercents(percents: number[]): number[] {
  if (percents.length > MAX_THRESHOLDS || percents.some((percent) => percent < 1 || percent > MAX_PERCENT)) {
    throw new Refusal(
      'BAD_USER_INPUT',
      `Give up to ${MAX_THRESHOLDS} thresholds, each from 1% to ${MAX_PERCENT}%.`,
      'thresholdPercents',
    );
  }
  return [...new Set(percents)].sort((a, b) => a - b);
}
