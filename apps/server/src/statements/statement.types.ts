import { ID, ObjectType } from '@nestjs/graphql';
import type { Figure } from '@tokentab/reports';
import type { Caveat, StatementGrouping } from '@tokentab/statements';
import { describedEnum, Has, MayHave, MayWithhold } from '../graphql/fields';
import { Moment, Usd } from '../graphql/scalars';
import { LabelType } from '../people/member.types';

export const StatementGroupingEnum = describedEnum<StatementGrouping>(
  'StatementGrouping',
  "What a statement's rows are.",
  {
    MEMBER: 'Members.',
    TEAM: 'Teams.',
    COST_CENTER: 'Cost centres.',
  },
);

const CaveatKindEnum = describedEnum<Caveat['kind']>(
  'StatementCaveatKind',
  "Why a statement's cash may be off.",
  {
    SEAT_WITHOUT_FEE: 'An Enterprise seat has no fee in the roster.',
    SEAT_NOT_IN_ROSTER: 'A subscription was used by someone with no seat in the roster.',
    UNKNOWN_BILLING: 'Nothing says how some use was paid.',
    UNPRICED_REQUESTS: 'A model has no price.',
    HELD_REQUESTS: "Requests that can't be true wait for an admin.",
    REFUSED_EXPORTS: 'Telemetry was refused during the month.',
    FAILED_BATCHES: 'Telemetry was acknowledged, and could not be written.',
  },
);

@ObjectType('MemberReference', { description: 'The member that a row is about.' })
export class MemberReferenceType {
  @Has(() => ID, 'Its id.') id!: number;
  @Has(() => String, 'The email, where known.') label!: string;
}

@ObjectType('StatementAmounts', { description: 'Dollars, in whole cents.' })
export class StatementAmountsType {
  @MayWithhold(() => Usd, 'What to book: seat fees plus token-billed cost.') cash!: Figure;
  @MayWithhold(() => Usd, 'Seat fees, prorated by calendar days.') seatFee!: Figure;
  @MayWithhold(() => Usd, 'Use that is billed by the token.') tokenBilled!: Figure;
  @MayWithhold(() => Usd, "What seats' use would have cost in tokens. It is not cash.")
  subscriptionValue!: Figure;
  @MayWithhold(() => Usd, 'Use of which nothing says how it was paid. It is not in the cash.')
  unknownBilling!: Figure;
}

export const TOTALS = {
  total: 'All of it, adjustments included.',
  adjustment:
    'The part of `total` that corrects closed months. In aggregate-only mode, null where that is too few people in some team.',
  adjustedMonths: 'The closed months that it corrects, as YYYY-MM.',
};

@ObjectType('StatementRow', {
  description: 'A part of a statement. What the rows are not grouped by is null.',
})
export class StatementRowType {
  @MayHave(() => MemberReferenceType, 'The member.') member!: MemberReferenceType | null;
  @MayHave(() => LabelType, 'The team. Null also where there is none.') team!: LabelType | null;
  @MayHave(() => LabelType, 'The cost centre. Null also where there is none.') costCenter!: LabelType | null;
  @Has(() => Boolean, 'Whether it holds the teams that are too small to show under aggregate-only privacy.')
  other!: boolean;
  @Has(() => StatementAmountsType, TOTALS.total) total!: StatementAmountsType;
  @MayHave(() => StatementAmountsType, TOTALS.adjustment) adjustment!: StatementAmountsType | null;
  @Has(() => [String], TOTALS.adjustedMonths) adjustedMonths!: string[];
}

@ObjectType('StatementCaveat', { description: 'Something that a statement lacks.' })
export class StatementCaveatType {
  @Has(() => CaveatKindEnum, 'What it is.') kind!: Caveat['kind'];
  @Has(() => String, 'The same, as a sentence.') summary!: string;
  @Has(() => [ID], 'Whom it concerns. Empty under aggregate-only privacy.') memberIds!: number[];
}

@ObjectType('Statement', { description: "What a month cost, by the organisation's days." })
export class StatementType {
  @Has(() => String, 'The month, as YYYY-MM.') month!: string;
  @MayHave(() => Moment, 'When it was closed. From then on, its figures never change.')
  closedAt!: Date | null;
  @Has(() => Boolean, 'Whether aggregate-only privacy allows rows by team alone.') byTeamOnly!: boolean;
  @Has(() => [StatementCaveatType], 'What it is known to lack, or was when it closed.')
  caveats!: StatementCaveatType[];
}

@ObjectType('ClosedMonth', { description: 'A month whose statement is frozen.' })
export class ClosedMonthType {
  @Has(() => String, 'The month, as YYYY-MM.') month!: string;
  @Has(() => Moment, 'When it was closed.') closedAt!: Date;
}
