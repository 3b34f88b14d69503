import { ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import type { Budget, BudgetMeasure } from '@tokentab/budgets';
import type { Dimension } from '@tokentab/dimensions';
import type { FiscalPeriod as Period } from '@tokentab/platform';
import { ReachType } from '../alerts/destination.types';
import { describedEnum, Has, MayHave } from '../graphql/fields';
import { Usd } from '../graphql/scalars';
import { DimensionEnum } from '../spend/spend.types';

const BudgetMeasureEnum = describedEnum<BudgetMeasure>('BudgetMeasure', 'What a budget counts.', {
  TOKEN_BILLED_COST: 'Use that is billed by the token, without seats.',
  SUBSCRIPTION_VALUE: 'Use under subscriptions, at token prices: quota, not cash.',
  TOTAL_COST: 'Every request, however it was paid.',
  NARRATION_COST: 'Narration, however it was paid.',
  OVERHEAD_COST: 'All overhead, however it was paid.',
  CASH: 'What vendors charge: token-billed cost, with seats and other charges day by day.',
});

const OnLimitEnum = describedEnum<Budget['onLimit']>(
  'OnLimit',
  'What a budget does beside its alerts. WARN and STOP need `tokentab setup --guard`.',
  {
    ALERT: 'Nothing.',
    WARN: 'Past a threshold, it tells each developer in their terminal, once.',
    STOP: 'The same, and at the limit it stops the work that it counts. It takes no filter but repositories, and not CASH.',
  },
);

export const BudgetScopeEnum = describedEnum<Budget['scope']>('BudgetScope', 'Whom a limit applies to.', {
  ORG: 'The organisation as a whole.',
  TEAM: 'One team as a whole.',
  EACH_TEAM: 'Every team, one by one.',
  MEMBER: 'One member.',
  EACH_MEMBER: 'Every member, one by one.',
  COST_CENTER: 'One cost centre as a whole. For a budget alone.',
  EACH_COST_CENTER: 'Every cost centre, one by one.',
});

export const BudgetPeriodEnum = describedEnum<Period>(
  'BudgetPeriod',
  "When a budget starts again, in the organisation's time zone.",
  {
    DAY: 'At midnight.',
    WEEK: 'On Monday.',
    MONTH: 'On the first of the month.',
    QUARTER: 'Every three months, from `org.fiscalYearStart`.',
    YEAR: 'On the first of the month `org.fiscalYearStart`.',
  },
);

const THRESHOLDS = 'Reaching each of these percentages of the limit raises one alert a period.';

const TEAM = 'The team, where the scope is TEAM.';
const MEMBER = 'The member, where the scope is MEMBER.';
const MODELS =
  'Count only these models, in any spelling, or those of a pattern such as claude-opus-*. Empty counts all.';
const REPOSITORIES =
  'Count only these repositories, as the REPOSITORY breakdown names them. Empty counts all.';
const FILTER =
  'Count only the requests that meet each of these. It holds `models` and `repositories` too. Empty counts all.';
const EXCEPTIONS = 'Members with a limit of their own, where the scope is EACH_MEMBER.';
const GROUP_LIMITS = 'Teams or cost centres with a limit of their own, where the scope is each of them.';
const COST_CENTER = 'The cost centre, where the scope is COST_CENTER.';
const ON_LIMIT = 'Whether it also warns or stops.';
const PAUSED = 'A paused budget shows its figures, raises no alert and stops nobody.';

@InputType('BudgetConditionInput', { description: 'Narrows a budget by one dimension.' })
@ObjectType('BudgetCondition', { description: 'Narrows a budget by one dimension.' })
export class BudgetConditionType {
  @Has(() => DimensionEnum, 'Any but MEMBER, and but that of the scope.') dimension!: Dimension;
  @Has(() => [String], 'A request must have one of these, as a filter takes them.') names!: string[];
}

@InputType({ description: "One member's own limit." })
export class BudgetExceptionInput {
  @Has(() => ID, 'The member.') memberId!: string;
  @MayHave(() => Usd, 'Left out, the member has no limit.') limit?: bigint;
}

@InputType({ description: "One team's or cost centre's own limit." })
export class GroupLimitInput {
  @Has(() => ID, 'The team or the cost centre.') id!: string;
  @MayHave(() => Usd, 'Left out, it has no limit.') limit?: bigint;
}

@ObjectType('GroupLimit', { description: "One team's or cost centre's own limit." })
export class GroupLimitType {
  @Has(() => ID, 'The team or the cost centre.') id!: number;
  @Has(() => String, 'Its name.') label!: string;
  @MayHave(() => Usd, 'Null is no limit.') limit!: bigint | null;
}

@InputType({ description: 'An amount on top of a limit, for the current period alone.' })
export class GrantExtraInput {
  @Has(() => ID, 'The budget.') budgetId!: string;
  @Has(() => Usd, 'How much.') amount!: bigint;
  @MayHave(() => ID, 'Whose limit, where the scope is EACH_MEMBER.') memberId?: string;
  @MayHave(() => ID, 'Whose, where it is EACH_TEAM.') teamId?: string;
  @MayHave(() => ID, 'Whose, where it is EACH_COST_CENTER.') costCenterId?: string;
}

@InputType({ description: 'A new budget.' })
export class CreateBudgetInput {
  @Has(() => String, 'Its name.') name!: string;
  @Has(() => BudgetMeasureEnum, 'What it counts.') measure!: BudgetMeasure;
  @Has(() => BudgetScopeEnum, 'Whom it applies to.', 'ORG') scope!: Budget['scope'];
  @Has(() => BudgetPeriodEnum, 'When it starts again.', 'MONTH') period!: Period;
  @Has(() => Usd, 'The limit for one period.') limit!: bigint;
  @Has(() => [Int], THRESHOLDS, [80, 100]) thresholdPercents!: number[];
  @Has(() => [ID], 'Where its alerts go.', []) destinationIds!: string[];
  @MayHave(() => ID, TEAM) teamId?: string;
  @MayHave(() => ID, MEMBER) memberId?: string;
  @Has(() => [String], MODELS, []) models!: string[];
  @Has(() => [String], REPOSITORIES, []) repositories!: string[];
  @MayHave(() => [BudgetConditionType], FILTER) filter?: BudgetConditionType[];
  @Has(() => [BudgetExceptionInput], EXCEPTIONS, []) exceptions!: BudgetExceptionInput[];
  @Has(() => Boolean, PAUSED, false) paused!: boolean;
  @Has(() => OnLimitEnum, ON_LIMIT, 'ALERT') onLimit!: Budget['onLimit'];
  @MayHave(() => ID, COST_CENTER) costCenterId?: string;
  @Has(() => [GroupLimitInput], GROUP_LIMITS, []) groupLimits!: GroupLimitInput[];
}

@InputType({ description: 'A change to a budget. What is left out stays, and a list is replaced whole.' })
export class UpdateBudgetInput {
  @MayHave(() => String, 'Its name.') name?: string;
  @MayHave(() => BudgetMeasureEnum, 'What it counts.') measure?: BudgetMeasure;
  @MayHave(() => BudgetScopeEnum, "A new scope drops the old one's team, member and exceptions.")
  scope?: Budget['scope'];
  @MayHave(() => BudgetPeriodEnum, 'When it starts again.') period?: Period;
  @MayHave(
    () => Usd,
    'Past periods keep theirs. With a new limit, the thresholds that are not yet passed under it can fire again.',
  )
  limit?: bigint;
  @MayHave(() => [Int], THRESHOLDS) thresholdPercents?: number[];
  @MayHave(() => [ID], 'Where its alerts go.') destinationIds?: string[];
  @MayHave(() => ID, TEAM) teamId?: string;
  @MayHave(() => ID, MEMBER) memberId?: string;
  @MayHave(() => [String], MODELS) models?: string[];
  @MayHave(() => [String], REPOSITORIES) repositories?: string[];
  @MayHave(() => [BudgetConditionType], FILTER) filter?: BudgetConditionType[];
  @MayHave(() => [BudgetExceptionInput], EXCEPTIONS) exceptions?: BudgetExceptionInput[];
  @MayHave(() => Boolean, PAUSED) paused?: boolean;
  @MayHave(() => OnLimitEnum, ON_LIMIT) onLimit?: Budget['onLimit'];
  @MayHave(() => ID, COST_CENTER) costCenterId?: string;
  @MayHave(() => [GroupLimitInput], GROUP_LIMITS) groupLimits?: GroupLimitInput[];
}

@ObjectType('BudgetException', { description: "One member's own limit." })
export class BudgetExceptionType {
  @Has(() => ID, 'The member.') memberId!: number;
  @Has(() => String, "The member's email, where known.") label!: string;
  @MayHave(() => Usd, 'Null is no limit.') limit!: bigint | null;
}

@ObjectType('Budget', { description: 'A limit on spend in each period.' })
export class BudgetType extends ReachType {
  @Has(() => ID, 'Its id.') id!: number;
  @Has(() => String, 'Its name.') name!: string;
  @Has(() => BudgetMeasureEnum, 'What it counts.') measure!: BudgetMeasure;
  @Has(() => BudgetScopeEnum, 'Whom it applies to.') scope!: Budget['scope'];
  @Has(() => BudgetPeriodEnum, 'When it starts again.') period!: Period;
  @Has(() => Usd, 'The limit for one period.') limit!: bigint;
  @Has(() => [Int], THRESHOLDS) thresholdPercents!: number[];
  @Has(() => [ID], 'Where its alerts go.') destinationIds!: number[];
  @MayHave(() => ID, TEAM) teamId!: number | null;
  @MayHave(() => ID, MEMBER) memberId!: number | null;
  @MayHave(() => String, 'The name of that team, member or cost centre.') subjectLabel!: string | null;
  @Has(() => [String], MODELS) models!: string[];
  @Has(() => [String], REPOSITORIES) repositories!: string[];
  @Has(() => [BudgetConditionType], FILTER) filter!: BudgetConditionType[];
  @Has(() => [BudgetExceptionType], EXCEPTIONS) exceptions!: BudgetExceptionType[];
  @Has(() => Boolean, PAUSED) paused!: boolean;
  @Has(() => OnLimitEnum, ON_LIMIT) onLimit!: Budget['onLimit'];
  @MayHave(() => ID, COST_CENTER) costCenterId!: number | null;
  @Has(() => [GroupLimitType], GROUP_LIMITS) groupLimits!: GroupLimitType[];
  budget!: Budget;
}
