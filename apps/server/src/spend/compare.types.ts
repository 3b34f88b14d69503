import { InputType, Int, ObjectType } from '@nestjs/graphql';
import type { Figure } from '@tokentab/reports';
import { Has, MayHave, MayWithhold } from '../graphql/fields';
import { LocalDay, Usd } from '../graphql/scalars';
import { AgentTimeType, OR_WITHHELD } from '../narration/narration.types';
import { AmountType, NamedType, SpendType } from './spend.types';

@ObjectType('DayRange', { description: 'Both days are included.' })
@InputType('DayRangeInput', { description: 'Both days are included.' })
export class DayRangeType {
  @Has(() => LocalDay, 'The first day.') from!: string;
  @Has(() => LocalDay, 'The last day.') to!: string;
}

@ObjectType('ComparedPeriod', { description: 'The days on one side of a change.' })
export class ComparedPeriodType {
  @Has(() => LocalDay, 'The first day.') from!: string;
  @Has(() => LocalDay, 'The last day.') to!: string;
  @Has(() => SpendType, 'Their spend.') spend!: SpendType;
  @MayHave(() => AgentTimeType, `Their agent-hours, with the cost of each. ${OR_WITHHELD}`)
  agentTime!: AgentTimeType | null;
}

@ObjectType('BeforeAndAfter', {
  description: 'Equal periods on either side of a change. The day of the change is in neither.',
})
export class BeforeAndAfterType {
  @Has(
    () => Int,
    'The length of each: the most that fits in the range before today, in whole weeks from 7 on.',
  )
  days!: number;
  @Has(() => ComparedPeriodType, 'Up to the change.') before!: ComparedPeriodType;
  @Has(() => ComparedPeriodType, 'Since the change.') after!: ComparedPeriodType;
  @Has(() => Usd, 'Cost after, less cost before. A quiet week lowers it too.') costChange!: bigint;
  @MayWithhold(() => Usd, 'The same for narration.') narrationCostChange!: Figure;
  @MayHave(
    () => Usd,
    'What the agent-hours after would have cost to narrate at the rate before, less what they did. Negative where it got dearer; null unless both sides have hours.',
  )
  narrationSaving!: bigint | null;
}

@ObjectType('Shift', { description: 'How a cost moved between two periods.' })
export class ShiftType {
  @Has(() => Usd, 'In the period compared against.') before!: bigint;
  @Has(() => Usd, "In the filter's range.") after!: bigint;
  @Has(() => AmountType, 'After less before.') change!: AmountType;
  @Has(() => Usd, 'The part of the change from more or fewer requests, at their earlier mean cost.')
  fromVolume!: bigint;
  @Has(() => Usd, 'The rest of it: requests that got dearer or cheaper.') fromRequestCost!: bigint;
}

@ObjectType('MovementPart', { description: 'The requests that share a value of each dimension.' })
export class MovementPartType {
  @Has(() => [NamedType], 'Those values, in the order of `by`.') values!: NamedType[];
  @Has(() => ShiftType, 'How their cost moved.') shift!: ShiftType;
}

@ObjectType('Movement', {
  description: 'Why spend moved. The parts and `other` add up to the total exactly, in every figure.',
})
export class MovementType {
  @Has(() => DayRangeType, 'The period compared against.') against!: DayRangeType;
  @Has(() => ShiftType, 'The whole difference.') total!: ShiftType;
  @Has(() => [MovementPartType], 'The largest change first, up or down.') parts!: MovementPartType[];
  @Has(() => ShiftType, 'All that the parts leave out.') other!: ShiftType;
}
