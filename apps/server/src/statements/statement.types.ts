import { ID, ObjectType } from '@nestjs/graphql';
import type { Rows } from '@tokentab/platform';
import type { Figure } from '@tokentab/reports';
import type { Caveat, Entry, StatementGrouping } from '@tokentab/statements';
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
    VENDOR: 'Vendors.',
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
    SEAT_IN_DOUBT: "Use that counts as a seat's looks like an API key's. `seatDoubts` lists it.",
    DAYS_NOT_BILLED:
      "A vendor's bills are booked, and none covers some days, which keep the measured figure.",
    SEATS_NOT_BILLED: "A vendor's bills for seats are booked, and there is none, so the roster's fees stand.",
    ACCOUNT_NOT_BILLED: "One of a vendor's accounts lacks a bill that another has.",
    NOTHING_COUNTED: "A report has none of its account's workspaces or products, and is not booked.",
    TOTAL_NOT_FINAL: 'A typed total is booked for a month that is not over.',
    TOTAL_BELOW_SEATS: "A typed total that includes seats is below the roster's fees.",
    NO_COST_CENTER: 'The organisation has cost centres, and some cash is in none.',
  },
);

export const AdjustmentCauseEnum = describedEnum<Rows.AdjustmentCause>(
  'AdjustmentCause',
  'What changed a closed month.',
  {
    BILL: 'A bill came, was revised or removed, or is booked otherwise.',
    CHARGE: 'A typed charge.',
    PRICE: 'A contract term.',
    IMPORT: 'An import of transcripts.',
    LATE_TELEMETRY: 'Telemetry that came late, or was uploaded.',
    ROSTER: 'The roster, or a merge of members.',
    SETTINGS: 'A billing setting, or the time zone.',
    RELEASE: "A new release's prices or rules.",
    CORRECTION: 'Requests were voided, put back or summed afresh.',
  },
);

const EntryKindEnum = describedEnum<Entry['kind']>('StatementEntryKind', 'What an amount of cash is for.', {
  SEAT_FEE: "Seats, at the roster's fees.",
  TOKEN_BILLED: 'Tokens, as measured.',
  SEAT_BILL_DIFFERENCE: "What was billed for seats, less the roster's fees.",
  TOKEN_BILL_DIFFERENCE: 'What was billed for tokens, less what was measured.',
  CHARGE: 'A typed charge.',
  ALL: "All of a group's cash, where aggregate-only privacy shows no parts.",
});

@ObjectType('MemberReference', { description: 'The member that a row is about.' })
export class MemberReferenceType {
  @Has(() => ID, 'Its id.') id!: number;
  @Has(() => String, 'The email, where known.') label!: string;
}

@ObjectType('StatementAmounts', { description: 'Dollars, in whole cents.' })
export class StatementAmountsType {
  @MayWithhold(
    () => Usd,
    'What vendors charge, and so what to book: seat fees, token-billed cost, the differences to booked bills, and other charges.',
  )
  cash!: Figure;
  @MayWithhold(() => Usd, 'Seat fees, prorated by calendar days.') seatFee!: Figure;
  @MayWithhold(() => Usd, 'Use that is billed by the token.') tokenBilled!: Figure;
  @MayWithhold(() => Usd, "What seats' use would have cost in tokens. It is not cash.")
  subscriptionValue!: Figure;
  @MayWithhold(() => Usd, 'Use of which nothing says how it was paid. It is not in the cash.')
  unknownBilling!: Figure;
  @MayWithhold(() => Usd, "Where bills for seats are booked: what was billed, less the roster's fees.")
  seatBillDifference!: Figure;
  @MayWithhold(() => Usd, 'Where bills for tokens are booked: what was billed, less the token-billed cost.')
  tokenBillDifference!: Figure;
  @MayWithhold(() => Usd, 'Typed charges, less credits.') otherCharges!: Figure;
}

@ObjectType('Cash', {
  description: 'What vendors charge for some days, by all that is known now, in whole cents.',
})
export class CashType extends StatementAmountsType {
  @Has(() => Boolean, "Whether it is an estimate, since a month's bill or charge was spread over its days.")
  isSpread!: boolean;
}

@ObjectType('StatementEntry', { description: 'One amount of cash, with its label.' })
export class StatementEntryType {
  @Has(() => EntryKindEnum, 'What it is for.') kind!: Entry['kind'];
  @Has(() => String, "The same in words, or a charge's name.") description!: string;
  @MayHave(() => String, 'Null in a month that the first release closed, and for small groups together.')
  vendor!: string | null;
  @Has(() => String, 'When the cost arose, as YYYY-MM. An earlier month makes it an adjustment.')
  forMonth!: string;
  @Has(() => [AdjustmentCauseEnum], 'Of an adjustment.') causes!: Rows.AdjustmentCause[];
  @Has(() => Usd, 'The amount.') amount!: bigint;
}

export const TOTALS = {
  total: 'All of it, adjustments included.',
  adjustment:
    'The part of `total` that corrects closed months. In aggregate-only mode, null where that is too few people in some team.',
  adjustedMonths: 'The closed months that it corrects, as YYYY-MM.',
  adjustmentCauses: 'What changed them.',
};

@ObjectType('StatementRow', {
  description: 'A part of a statement. What the rows are not grouped by is null.',
})
export class StatementRowType {
  @MayHave(() => MemberReferenceType, 'The member.') member!: MemberReferenceType | null;
  @MayHave(() => LabelType, 'The team. Null also where there is none.') team!: LabelType | null;
  @MayHave(() => LabelType, 'The cost centre. Null also where there is none.') costCenter!: LabelType | null;
  @MayHave(() => String, 'The vendor. Null also in a month that the first release closed.') vendor!:
    string | null;
  @Has(
    () => Boolean,
    'Whether it holds the teams or the vendors that are too small to show under aggregate-only privacy.',
  )
  other!: boolean;
  @Has(() => StatementAmountsType, TOTALS.total) total!: StatementAmountsType;
  @MayHave(() => StatementAmountsType, TOTALS.adjustment) adjustment!: StatementAmountsType | null;
  @Has(() => [String], TOTALS.adjustedMonths) adjustedMonths!: string[];
  @Has(() => [AdjustmentCauseEnum], TOTALS.adjustmentCauses) adjustmentCauses!: Rows.AdjustmentCause[];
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
  @Has(() => Boolean, 'Whether aggregate-only privacy allows only rows by team, or by vendor.')
  byTeamOnly!: boolean;
  @Has(() => [StatementCaveatType], 'What it is known to lack, or was when it closed.')
  caveats!: StatementCaveatType[];
}

@ObjectType('ClosedMonth', { description: 'A month whose statement is frozen.' })
export class ClosedMonthType {
  @Has(() => String, 'The month, as YYYY-MM.') month!: string;
  @Has(() => Moment, 'When it was closed.') closedAt!: Date;
}
