import { Float, ID, Int, ObjectType } from '@nestjs/graphql';
import type { Figure } from '@tokentab/reports';
import { Has, MayHave, MayWithhold } from '../graphql/fields';
import { LocalDay, Usd } from '../graphql/scalars';

@ObjectType('BudgetDay', { description: 'One day of a burn-down.' })
export class BudgetDayType {
  @Has(() => LocalDay, 'The day.') day!: string;
  @MayHave(() => Usd, 'On this day. Null for a day to come, and where privacy withholds it.') spent!:
    bigint | null;
  @MayHave(() => Usd, 'In the period, up to the end of this day. Null likewise.') cumulative!: bigint | null;
  @MayHave(() => Usd, 'What `cumulative` is expected to be, from today on. Null without a forecast.')
  forecast!: bigint | null;
}

@ObjectType('BudgetStanding', { description: 'The organisation, one team or one member against its limit.' })
export class BudgetStandingType {
  @Has(() => String, 'Whose it is.') label!: string;
  @MayHave(() => ID, 'The team, if it is one.') teamId!: number | null;
  @MayHave(() => ID, 'The member, if it is one.') memberId!: number | null;
  @MayHave(() => ID, 'The cost centre, if it is one.') costCenterId!: number | null;
  @Has(() => Usd, "The budget's limit or its own, as it was in that period, with any extra.") limit!: bigint;
  @Has(() => Usd, 'What was granted for that period alone.') extra!: bigint;
  @Has(() => Usd, 'What the budget counts, so far.') spent!: bigint;
  @Has(() => Usd, 'The limit less what is spent. Negative once it is passed.') remaining!: bigint;
  @Has(() => Float, 'What is spent over the limit: 1 is all of it.') ofLimit!: number;
  @MayWithhold(
    () => Usd,
    'Spend of unknown billing, which may belong here and is not counted. Null for a measure that counts it.',
    { nullable: true },
  )
  uncountedUnknownBilling!: Figure<bigint | null>;
  @MayHave(
    () => Usd,
    "At the period's end, from each weekday's mean over the last four weeks. Null with under a week of history, and for a past period.",
  )
  forecast!: bigint | null;
  @MayHave(() => LocalDay, 'The day on which the limit was reached, or is forecast to be.') runsOutOn!:
    string | null;
  @Has(() => [BudgetDayType], 'Every day of the period.') days!: BudgetDayType[];
}

@ObjectType('CashOutlook', { description: "The organisation's cash in the current period." })
export class CashOutlookType {
  @Has(() => LocalDay, "The period's first day.") from!: string;
  @Has(() => LocalDay, "The period's last day.") to!: string;
  @MayHave(() => Usd, 'Up to today. Null where privacy withholds it.') spent!: bigint | null;
  @MayHave(
    () => Usd,
    "At the period's end: the seats and charges to come, and tokens as in a budget's forecast. Null also with under a week of history.",
  )
  forecast!: bigint | null;
}

@ObjectType('BudgetStatus', { description: 'A budget in one period.' })
export class BudgetStatusType {
  @Has(() => LocalDay, "The period's first day.") from!: string;
  @Has(() => LocalDay, "The period's last day.") to!: string;
  @Has(
    () => Int,
    'How many standings there are. A budget on each team or member has one for each that spent.',
  )
  subjectCount!: number;
  @Has(() => Int, 'How many of them are at their limit or past it.') overCount!: number;
  @Has(() => Int, 'How many privacy keeps out of `standings`.') withheldCount!: number;
  @Has(() => [BudgetStandingType], 'Nearest to the limit first.') standings!: BudgetStandingType[];
}
