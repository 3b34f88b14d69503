import { Float, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import type { Budget, RuleKind } from '@tokentab/budgets';
import type { FiscalPeriod as Period } from '@tokentab/platform';
import { BudgetPeriodEnum, BudgetScopeEnum } from '../budgets/budget.types';
import { describedEnum, Has, MayHave } from '../graphql/fields';
import { Usd } from '../graphql/scalars';
import { ReachType } from './destination.types';

const SHARE = 'Takes percent, and optionally minimumSpend ($10), period (WEEK) and scope (ORG).';
const RUNAWAY = 'Takes hourlyLimit, timesUsual or both (5 times, with neither), and minimumSpend ($10).';

export const AlertKindEnum = describedEnum<RuleKind>(
  'AlertKind',
  'What an alert is about. Defaults are in brackets.',
  {
    BUDGET_THRESHOLD:
      "A budget reached one of its thresholds. These belong to the budget, and are no rule's kind.",
    BUDGET_FORECAST: "A budget's forecast passed its limit. Takes budgetId.",
    NARRATION_SHARE: `Narration's share of cost reached a percentage. ${SHARE}`,
    OVERHEAD_SHARE: `Overhead's share of cost reached a percentage. ${SHARE}`,
    RUNAWAY_SESSION: `A session's last hour cost too much. ${RUNAWAY}`,
    RUNAWAY_MEMBER: `A member's last hour cost too much. ${RUNAWAY}`,
    SEAT_BILLED_BY_TOKEN:
      'A seat holder is being billed by the token. Takes minimumSpend ($1) and period (WEEK).',
    QUOTA: 'A reported five-hour or weekly window is nearly spent. Takes percent (90).',
    TELEMETRY_STOPPED: 'No request came from the whole organisation. Takes silentHours (24).',
    WEEKLY_DIGEST: 'The last seven days. Takes weekday (1) and hour (9).',
    UNPRICED_MODEL:
      'A model with no price was used in the last seven days. Once for each model. Takes no settings.',
    NEW_SOURCE:
      'A source that has no category, and that the organisation has not had before, has cost enough. Once for each. Takes minimumSpend ($5).',
  },
);

@InputType('AlertSettingsInput', { description: "A rule's settings. AlertKind says which each kind takes." })
@ObjectType('AlertSettings', { description: "A rule's settings. Those that its kind doesn't take are null." })
export class AlertSettingsType {
  @MayHave(() => ID, 'The budget whose forecast it watches.') budgetId?: string | number | null;
  @MayHave(() => BudgetScopeEnum, 'Whose share it watches.') scope?: Budget['scope'] | null;
  @MayHave(() => ID, 'The team, where the scope is TEAM.') teamId?: string | number | null;
  @MayHave(() => ID, 'The member, where the scope is MEMBER.') memberId?: string | number | null;
  @MayHave(() => BudgetPeriodEnum, 'It adds up over this period, and alerts once in each.')
  period?: Period | null;
  @MayHave(() => Float, 'The share, or the part of a window, from 0.01 to 100.') percent?: number | null;
  @MayHave(() => Usd, 'Less spend than this raises nothing. It does not bind hourlyLimit.') minimumSpend?:
    bigint | null;
  @MayHave(() => Usd, 'The cost of one hour that is a runaway.') hourlyLimit?: bigint | null;
  @MayHave(() => Float, "The multiple of the member's usual hour that is a runaway.") timesUsual?:
    number | null;
  @MayHave(() => Int, 'Hours without a request. Days that are usually quiet are not counted.') silentHours?:
    number | null;
  @MayHave(() => Int, '1 for Monday, up to 7 for Sunday.') weekday?: number | null;
  @MayHave(() => Int, "From 0 to 23, in the organisation's time zone.") hour?: number | null;
  @MayHave(() => Boolean, 'A RUNAWAY_SESSION rule also stops the session, until an admin releases it.')
  stops?: boolean | null;
}

@InputType({ description: 'A new alert rule.' })
export class CreateAlertRuleInput {
  @Has(() => AlertKindEnum, 'What it watches for.') kind!: RuleKind;
  @MayHave(() => AlertSettingsType, 'Those that are left out take their defaults.')
  settings?: AlertSettingsType;
  @Has(() => [ID], 'Where its alerts go.', []) destinationIds!: string[];
  @Has(() => Boolean, 'A paused rule raises nothing.', false) paused!: boolean;
}

@InputType({ description: 'A change to an alert rule. What is left out stays.' })
export class UpdateAlertRuleInput {
  @MayHave(() => AlertSettingsType, 'Replaces all of its settings.') settings?: AlertSettingsType;
  @MayHave(() => [ID], 'Where its alerts go.') destinationIds?: string[];
  @MayHave(() => Boolean, 'A paused rule raises nothing.') paused?: boolean;
}

@ObjectType('AlertRule', { description: "Something to watch for, beyond a budget's thresholds." })
export class AlertRuleType extends ReachType {
  @Has(() => ID, 'Its id.') id!: number;
  @Has(() => AlertKindEnum, 'What it watches for.') kind!: RuleKind;
  @Has(() => AlertSettingsType, 'Its settings, with the defaults filled in.') settings!: AlertSettingsType;
  @Has(() => [ID], 'Where its alerts go.') destinationIds!: number[];
  @Has(() => Boolean, 'A paused rule raises nothing.') paused!: boolean;
}
