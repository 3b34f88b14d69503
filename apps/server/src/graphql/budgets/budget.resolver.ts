import { ID, Mutation, Resolver } from '@nestjs/graphql';
import {
  type Budget,
  type BudgetRequest,
  createBudget,
  deleteBudget,
  listBudgets,
  updateBudget,
} from '@tokentab/budgets';
import { labelNames, memberLabels } from '@tokentab/orgs';
import { notFound, type Tenant } from '@tokentab/platform';
import { ADMINS, READERS } from '../../access';
import { idFrom, optionalIdFrom } from '../../ids';
import { Allow, CurrentCall } from '../allow';
import type { Call } from '../call';
import { Arg, IdArg, Reads } from '../fields';
import { OrgType } from '../orgs/org.types';
import { BudgetType, CreateBudgetInput, UpdateBudgetInput } from './budget.types';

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
    const { teamId = null, memberId = null, ...rest } = requestFrom(input);
    return call.write(async (tenant) =>
      shownOne(tenant, await createBudget(tenant, { ...rest, teamId, memberId } as BudgetRequest)),
    );
  }

  @Mutation(() => BudgetType, { description: 'Edits, pauses or resumes a budget, and checks it at once.' })
  @Allow(ADMINS)
  updateBudget(
    @CurrentCall() call: Call,
    @IdArg('id', 'The budget.') id: number,
    @Arg('input', () => UpdateBudgetInput, 'The change.') input: UpdateBudgetInput,
  ): Promise<BudgetType> {
    return call.write(async (tenant) => shownOne(tenant, await updateBudget(tenant, id, requestFrom(input))));
  }

  @Mutation(() => ID, {
    description: 'Deletes a budget and its rules, and returns its id. Its alerts stay in the history.',
  })
  @Allow(ADMINS)
  async deleteBudget(@CurrentCall() call: Call, @IdArg('id', 'The budget.') id: number): Promise<number> {
    await call.write((tenant) => deleteBudget(tenant, id));
    return id;
  }
}

function requestFrom({
  limit,
  destinationIds,
  teamId,
  memberId,
  exceptions,
  ...rest
}: UpdateBudgetInput): Partial<BudgetRequest> {
  return {
    ...rest,
    limitNanos: limit,
    destinationIds: destinationIds?.map(idFrom),
    teamId: optionalIdFrom(teamId),
    memberId: optionalIdFrom(memberId),
    exceptions: exceptions?.map((own) => ({ memberId: idFrom(own.memberId), limitNanos: own.limit ?? null })),
  };
}

async function shown(tenant: Tenant, budgets: Budget[]): Promise<BudgetType[]> {
  const memberIds = budgets.flatMap((budget) =>
    [budget, ...budget.exceptions].flatMap(({ memberId }) => memberId ?? []),
  );
  const [members, teams] = [await memberLabels(tenant, memberIds), await labelNames(tenant, 'TEAM')];
  return budgets.map((budget) => ({
    ...budget,
    budget,
    limit: budget.limitNanos,
    subjectLabel: members.get(budget.memberId ?? 0) ?? teams.get(budget.teamId ?? 0) ?? null,
    exceptions: budget.exceptions.map(({ memberId, limitNanos }) => ({
      memberId,
      label: members.get(memberId) ?? '',
      limit: limitNanos,
    })),
  }));
}

const shownOne = async (tenant: Tenant, budget: Budget): Promise<BudgetType> =>
  (await shown(tenant, [budget]))[0] as BudgetType;
