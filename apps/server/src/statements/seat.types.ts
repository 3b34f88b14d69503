import { Float, Int, ObjectType } from '@nestjs/graphql';
import type { Plan } from '@tokentab/pricing';
import type { Figure } from '@tokentab/reports';
import type { Verdict } from '@tokentab/statements';
import { describedEnum, Has, MayHave, MayWithhold } from '../graphql/fields';
import { LocalDay, Usd } from '../graphql/scalars';
import { LabelType } from '../people/member.types';
import { PlanEnum } from '../roster/roster.types';
import { MemberReferenceType } from './statement.types';

const SeatVerdictEnum = describedEnum<Verdict>(
  'SeatVerdict',
  'Whether a seat or tokens are cheaper for a member.',
  {
    KEEP_SEAT: 'The seat costs no more than its use would in tokens.',
    IDLE_SEAT: "Telemetry or Anthropic's usage report shows that the seat is all but unused.",
    MOVE_TO_TOKENS: 'Tokens would cost less than the seat.',
    KEEP_TOKENS: 'Tokens cost no more than a seat.',
    MOVE_TO_SEAT: 'Tokens cost more than a seat, if its allowance holds the use.',
    TOO_EARLY: 'There are fewer than four weeks to go by.',
    NO_TELEMETRY: 'No request in the last two weeks. That is not an idle seat.',
    INCOMPLETE_TELEMETRY: 'Tokens look cheaper, but some use is missing or has no price.',
    NOT_IN_ROSTER: 'The roster has no plan for them, so their fee is not known.',
  },
);

@ObjectType('SeatAnswer', { description: 'A verdict, with its figures.' })
export class SeatAnswerType {
  @MayHave(() => Usd, 'What an average month of this use costs in tokens. Null without enough to go by.')
  monthlyTokenCost!: bigint | null;
  @Has(() => SeatVerdictEnum, 'The verdict.') verdict!: Verdict;
  @Has(() => Usd, 'What following it would save in a year.') yearlySaving!: bigint;
}

@ObjectType('SeatAllowance', { description: "The quota that a member's status line reported." })
export class SeatAllowanceType {
  @MayHave(() => Boolean, "Whether their plan held them. Null where we can't tell.") held!: boolean | null;
  @MayHave(() => Float, 'The most used of any five-hour window, from 0 to 100.') fiveHourPeakPercent!:
    number | null;
  @MayHave(() => Float, 'The most used of any week.') weeklyPeakPercent!: number | null;
  @Has(() => String, 'The same, as a sentence.') summary!: string;
}

@ObjectType('MemberSeatAdvice', { description: 'A seat against tokens, for one member.' })
export class MemberSeatAdviceType extends SeatAnswerType {
  @Has(() => MemberReferenceType, 'The member.') member!: MemberReferenceType;
  @MayHave(() => PlanEnum, "The roster's plan on the last day.") plan!: Plan | null;
  @Has(() => Usd, 'What their seat costs now.') monthlyFee!: bigint;
  @Has(() => Int, 'The days that the figures rest on.') days!: number;
  @MayHave(() => LocalDay, 'Their last request, in the period or the 30 days before.') lastRequestDay!:
    string | null;
  @Has(() => String, 'The reason for the verdict, as sentences.') summary!: string;
  @Has(() => SeatAnswerType, 'The same with narration off.') withoutNarration!: SeatAnswerType;
  @Has(() => Boolean, 'Whether that gives another verdict.') changesWithoutNarration!: boolean;
  @Has(() => SeatAllowanceType, 'Whether a plan would hold them.') allowance!: SeatAllowanceType;
}

@ObjectType('TeamSeatAdvice', { description: "The verdicts of one team's members, counted." })
export class TeamSeatAdviceType {
  @MayHave(() => LabelType, 'The team. Null where there is none, and in the row of other teams.')
  team!: LabelType | null;
  @Has(() => Boolean, 'Whether it holds the teams that are too small to show.') other!: boolean;
  @Has(() => Int, 'Its members.') people!: number;
  @Has(() => Int, 'Those whose seat is idle.') idleSeats!: number;
  @Has(() => Int, 'Those for whom tokens would cost less than their seat.') movesToTokens!: number;
  @Has(() => Int, 'Those for whom a seat would cost less than their tokens.') movesToSeat!: number;
  @MayWithhold(() => Usd, 'What following their verdicts would save in a year.') yearlySaving!: Figure;
}

@ObjectType('SeatAdvice', {
  description: 'Who should have a seat, and who should pay by the token. It is an estimate.',
})
export class SeatAdviceType {
  @Has(() => LocalDay, 'The first day looked at.') from!: string;
  @Has(() => LocalDay, 'The last.') to!: string;
  @Has(() => PlanEnum, 'The seat that token users are compared with.') seatPlan!: Plan;
  @Has(() => Usd, 'Its monthly fee.') seatFee!: bigint;
  @MayWithhold(() => Usd, 'What following every verdict would save in a year.') yearlySaving!: Figure;
  @MayWithhold(() => Usd, "The part of that which rests on a new seat's allowance holding.")
  yearlySavingIfSeatsHold!: Figure;
  @MayWithhold(() => Usd, 'What the verdicts would save once narration is off.')
  yearlySavingWithoutNarration!: Figure;
  @Has(
    () => [MemberSeatAdviceType],
    "Largest saving first. Under aggregate-only privacy, the caller's own alone.",
  )
  members!: MemberSeatAdviceType[];
  @Has(() => [TeamSeatAdviceType], 'The same by team, largest saving first.') teams!: TeamSeatAdviceType[];
}
