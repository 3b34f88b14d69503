import { ID, Parent, Resolver } from '@nestjs/graphql';
import { budgetStatus, cashOutlook } from '@tokentab/budgets';
import type { FiscalPeriod } from '@tokentab/platform';
import { Allow, type Call, CurrentCall, OVERSEERS, READERS } from '../access';
import { Arg, CountArg, OptionalArg, Reads } from '../graphql/fields';
import { LocalDay } from '../graphql/scalars';
import { optionalIdFrom } from '../ids';
import { OrgType } from '../orgs/org.types';
import { BudgetPeriodEnum, BudgetType } from './budget.types';
import { BudgetStatusType, CashOutlookType } from './status.types';
import { idsOf } from './subject-ids';

@Resolver(() => BudgetType)
@Allow(READERS)
export class BudgetStatusResolver {
  @Reads(() => BudgetStatusType, 'What is spent, what remains and what is forecast.', { rows: 'top' })
  async status(
    @CurrentCall() call: Call,
    @Parent() { budget }: BudgetType,
    @CountArg('top', 10, 500) top: number,
    @OptionalArg('day', () => LocalDay, 'Any day of the period. Left out, today.') day?: string,
    @OptionalArg('memberId', () => ID, 'Of an EACH_MEMBER budget, this member alone.') memberId?: string,
    @OptionalArg('teamId', () => ID, 'Of an EACH_TEAM budget, this team alone.') teamId?: string,
    @OptionalArg('costCenterId', () => ID, 'Of an EACH_COST_CENTER budget, this one alone.')
    costCenterId?: string,
  ): Promise<BudgetStatusType> {
    const status = await call.read((reader) =>
      budgetStatus(reader, budget, {
        now: call.now,
        day,
        top,
        memberId: optionalIdFrom(memberId),
        teamId: optionalIdFrom(teamId),
        costCenterId: optionalIdFrom(costCenterId),
      }),
    );
    return {
      ...status,
      standings: status.standings.map((standing) => ({
        ...standing,
        ...idsOf(standing.subject),
        remaining: standing.limit - standing.spent,
        ofLimit: Number(standing.spent) / Number(standing.limit),
      })),
    };
  }
}

@Resolver(() => OrgType)
@Allow(OVERSEERS)
export class CashOutlookResolver {
  @Reads(() => CashOutlookType, 'Cash so far and its forecast, with no budget.')
  cashOutlook(
    @CurrentCall() call: Call,
    @Arg('period', () => BudgetPeriodEnum, 'Which current period.', 'MONTH') period: FiscalPeriod,
  ): Promise<CashOutlookType> {
    return call.read((reader) => cashOutlook(reader, period, call.now));
  }
}
