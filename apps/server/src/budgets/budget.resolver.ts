import { ID, Mutation, Resolver } from '@nestjs/graphql';
import {
  type Budget,
  type BudgetFilter,
  type BudgetRequest,
  conditionsOf,
  createBudget,
  deleteBudget,
  grantExtra,
  listBudgets,
  updateBudget,
} from '@tokentab/budgets';
import { definitionOf, DEFINITIONS, keyedBy } from '@tokentab/dimensions';
import { labelNames, memberLabels, type Reader } from '@tokentab/orgs';
import { notFound, type Tenant } from '@tokentab/platform';
import { unknownNames } from '@tokentab/reports';
import { ADMINS, Allow, type Call, CurrentCall, READERS } from '../access';
import { deadDestinationWarnings, loadReach } from '../alerts/reach';
import { Arg, IdArg, Reads } from '../graphql/fields';
import { idFrom, optionalIdFrom } from '../ids';
import { OrgType } from '../orgs/org.types';
import { BudgetType, CreateBudgetInput, GrantExtraInput, UpdateBudgetInput } from './budget.types';

@Resolver(() => OrgType)
export class BudgetResolver {
  @Reads(
    () => [BudgetType],
    'The budgets, oldest first. A MEMBER gets those on themselves, and a TEAM_LEAD those on the team and its members.',
    { rows: 50 },
  )
  @Allow(READERS)
  budgets(@CurrentCall() call: Call): Promise<BudgetType[]> {
    return call.read(async (reader) => shown(reader, await listBudgets(reader)));
  }

  @Reads(() => BudgetType, 'One budget.')
  @Allow(READERS)
  budget(@CurrentCall() call: Call, @IdArg('id', 'The budget.') id: number): Promise<BudgetType> {
    return call.read(async (reader) =>
      shownOne(reader, (await listBudgets(reader, id))[0] ?? notFound('budget')),
    );
  }

  @Mutation(() => BudgetType, { description: 'Creates a budget, which is checked at once.' })
  @Allow(ADMINS)
  createBudget(
    @CurrentCall() call: Call,
    @Arg('input', () => CreateBudgetInput, 'The budget.') input: CreateBudgetInput,
  ): Promise<BudgetType> {
    const { teamId = null, memberId = null, costCenterId = null, ...rest } = requestFrom(input);
    return save(call, input, (tenant) =>
      createBudget(tenant, { ...rest, teamId, memberId, costCenterId } as BudgetRequest),
    );
  }

  @Mutation(() => BudgetType, { description: 'Edits, pauses or resumes a budget, and checks it at once.' })
  @Allow(ADMINS)
  updateBudget(
    @CurrentCall() call: Call,
    @IdArg('id', 'The budget.') id: number,
    @Arg('input', () => UpdateBudgetInput, 'The change.') input: UpdateBudgetInput,
  ): Promise<BudgetType> {
    return save(call, input, (tenant) => updateBudget(tenant, id, requestFrom(input), call.now));
  }

  @Mutation(() => BudgetType, {
    description: 'Raises a limit for the current period alone. A stop is lifted within seconds.',
  })
  @Allow(ADMINS)
  grantExtra(
    @CurrentCall() call: Call,
    @Arg('input', () => GrantExtraInput, 'The extra.') input: GrantExtraInput,
  ): Promise<BudgetType> {
    const grant = {
      budgetId: idFrom(input.budgetId),
      amountNanos: input.amount,
      memberId: optionalIdFrom(input.memberId),
      teamId: optionalIdFrom(input.teamId),
      costCenterId: optionalIdFrom(input.costCenterId),
    };
    return call.write(async (reader) => shownOne(reader, await grantExtra(reader, grant, call.now)));
  }

  @Mutation(() => ID, {
    description:
      'Deletes a budget and its rules, and returns its id. Its alerts stay in the history, and those that wait are withdrawn.',
  })
  @Allow(ADMINS)
  async deleteBudget(@CurrentCall() call: Call, @IdArg('id', 'The budget.') id: number): Promise<number> {
    await call.write((tenant) => deleteBudget(tenant, id));
    return id;
  }
}

/** Makes a change, and warns of what in it will count nothing or reach nobody. */
function save(
  call: Call,
  input: UpdateBudgetInput,
  change: (tenant: Tenant) => Promise<Budget>,
): Promise<BudgetType> {
  return call.write(async (reader) => {
    const budget = await shownOne(reader, await change(reader));
    const typed = filterFrom(input);
    const saved = keyedBy('list', DEFINITIONS, ({ list }) => typed[list] && budget.budget.filter[list]);
    call.warn(
      ...(await unknownNames(reader, saved)),
      ...(input.destinationIds ? deadDestinationWarnings(budget) : []),
    );
    return budget;
  });
}

function requestFrom({
  limit,
  destinationIds,
  teamId,
  memberId,
  costCenterId,
  exceptions,
  groupLimits,
  filter,
  models,
  repositories,
  ...rest
}: UpdateBudgetInput): Partial<BudgetRequest> {
  return {
    ...rest,
    filter: filterFrom({ filter, models, repositories }),
    limitNanos: limit,
    destinationIds: destinationIds?.map(idFrom),
    teamId: optionalIdFrom(teamId),
    memberId: optionalIdFrom(memberId),
    costCenterId: optionalIdFrom(costCenterId),
    groupLimits: groupLimits?.map((own) => ({ labelId: idFrom(own.id), limitNanos: own.limit ?? null })),
    exceptions: exceptions?.map((own) => ({ memberId: idFrom(own.memberId), limitNanos: own.limit ?? null })),
  };
}

/** The lists that an input sets. `filter` sets them all, and `models` and `repositories` add to it. */
function filterFrom({ filter, models, repositories }: UpdateBudgetInput): BudgetFilter {
  const lists: BudgetFilter = filter ? keyedBy('list', DEFINITIONS, () => []) : {};
  if (models) lists.models = models;
  if (repositories) lists.repositories = repositories;
  for (const { dimension, names } of filter ?? []) {
    const { list } = definitionOf(dimension);
    lists[list] = lists[list]?.concat(names);
  }
  return lists;
}

async function shown(reader: Reader, budgets: Budget[]): Promise<BudgetType[]> {
  const memberIds = budgets.flatMap((budget) =>
    [budget, ...budget.exceptions].flatMap(({ memberId }) => memberId ?? []),
  );
  const members = await memberLabels(reader, memberIds);
  const groups = new Map([
    ...(await labelNames(reader, 'TEAM')),
    ...(await labelNames(reader, 'COST_CENTER')),
  ]);
  const reach = await loadReach(reader);
  return budgets.map((budget) => ({
    ...budget,
    ...reach(budget.destinationIds),
    budget,
    limit: budget.limitNanos,
    filter: conditionsOf(budget.filter),
    models: budget.filter.models ?? [],
    repositories: budget.filter.repositories ?? [],
    subjectLabel:
      members.get(budget.memberId ?? 0) ?? groups.get(budget.teamId ?? budget.costCenterId ?? 0) ?? null,
    groupLimits: budget.groupLimits.map(({ labelId: id, limitNanos }) => ({
      id,
      label: groups.get(id) ?? '',
      limit: limitNanos,
    })),
    exceptions: budget.exceptions.map(({ memberId, limitNanos }) => ({
      memberId,
      label: members.get(memberId) ?? '',
      limit: limitNanos,
    })),
  }));
}

const shownOne = async (reader: Reader, budget: Budget): Promise<BudgetType> =>
  (await shown(reader, [budget]))[0] as BudgetType;
