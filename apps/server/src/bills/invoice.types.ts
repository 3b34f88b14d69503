import { ID, InputType, ObjectType } from '@nestjs/graphql';
import type { Rows } from '@tokentab/platform';
import type { Figure } from '@tokentab/reports';
import type { Cause, InvoiceGrouping, InvoiceSource } from '@tokentab/statements';
import { describedEnum, Has, MayHave, MayWithhold } from '../graphql/fields';
import { LocalDay, Usd } from '../graphql/scalars';
import { VendorAccountType } from './account.types';
import { MemberReferenceType } from '../statements/statement.types';

export const InvoiceSourceEnum = describedEnum<InvoiceSource>(
  'InvoiceSource',
  'Where a billed figure is from.',
  {
    COST_REPORT: "Anthropic's cost report.",
    USAGE_REPORT: "Anthropic's Claude Code usage report, whose costs are estimates.",
    TOTAL: "An invoice's total, typed in.",
    ANALYTICS_COST: "Anthropic's `analytics/cost`, pulled or from a file.",
    CONSOLE_CSV: "The cost file that Anthropic's Console gives.",
    SPEND_CSV: 'The spend report that claude.ai gives.',
  },
);

const BillCoversEnum = describedEnum<Rows.BillPart>('BillCovers', 'What a bill is for.', {
  TOKENS: 'Tokens.',
  SEATS: 'Seats.',
  BOTH: 'Tokens and seats, in one total.',
});

export const InvoiceGroupingEnum = describedEnum<InvoiceGrouping>(
  'InvoiceGrouping',
  "What a comparison's rows are.",
  {
    DAY: 'UTC days.',
    MODEL: 'Models.',
    MEMBER: 'People.',
  },
);

const CauseKindEnum = describedEnum<Cause['kind']>(
  'InvoiceCauseKind',
  'Why billed and measured may differ.',
  {
    NO_TELEMETRY: 'People who are billed by the token sent no telemetry.',
    MISSING_EVENTS: "The clients' cost metric shows more than their events do.",
    UNPRICED_MODELS: "A model has no price, so its cost is the client's own figure.",
    UNKNOWN_BILLING: 'Use that may have been billed by the token is not counted as such.',
    MEASURED_AS_SUBSCRIPTION:
      "People were billed by the token, but their use counts here as a subscription's.",
    API_KEYS: 'The report names an API key, not a person.',
    MODELS_NOT_SEEN: 'A model was billed that no telemetry names.',
    OTHER_CHARGES: 'Web searches, code execution and the like, which telemetry has no count of.',
    OTHER_PRODUCTS: 'The bill has other products than Claude Code, such as chat.',
    OTHER_WORKSPACES: 'The bill has workspaces that may be for other work.',
    LEFT_OUT: "Workspaces and products that the account doesn't count. They are no part of the gap.",
    OTHER_ACCOUNTS: "The vendor's other accounts were billed for some of what was measured.",
  },
);

@ObjectType('InvoiceGap', { description: 'Billed beside measured.' })
export class InvoiceGapType {
  @MayWithhold(() => Usd, 'What the source says.') billed!: Figure;
  @MayWithhold(
    () => Usd,
    "The token-billed cost at the account's vendor, and seat fees where a typed total includes them.",
  )
  measured!: Figure;
  @MayWithhold(() => Usd, 'Billed less measured.') gap!: Figure;
  @MayWithhold(() => Usd, 'Measured use of which nothing says how it was paid.') unknownBilling!: Figure;
  @MayWithhold(() => Usd, 'Measured use of subscriptions.') subscriptionValue!: Figure;
  @MayWithhold(() => Usd, "The usage report's estimate of the same.", { nullable: true })
  reportedSubscriptionValue!: Figure<bigint | null>;
}

@ObjectType('InvoiceRow', {
  description: 'A part of a comparison. What the rows are not grouped by is null.',
})
export class InvoiceRowType {
  @MayHave(() => LocalDay, "The day, in UTC and not in the organisation's zone.") utcDay!: string | null;
  @MayHave(() => String, 'The model. Null also for a charge without one.') model!: string | null;
  @MayHave(() => MemberReferenceType, 'The person. Null also for API keys.')
  member!: MemberReferenceType | null;
  @Has(() => Boolean, 'Whether it holds the rows that are over too few people to show.') other!: boolean;
  @Has(() => InvoiceGapType, 'Its figures.') amounts!: InvoiceGapType;
}

@ObjectType('InvoiceCause', { description: 'A likely cause of a gap.' })
export class InvoiceCauseType {
  @Has(() => CauseKindEnum, 'What it is.') kind!: Cause['kind'];
  @Has(() => String, 'The same, as a sentence.') summary!: string;
  @MayHave(() => Usd, 'How much it concerns, where that is known and may be shown.') amount!: bigint | null;
  @MayHave(
    () => Usd,
    'How much of the gap it accounts for, with no dollar in two causes. Null under aggregate-only privacy.',
  )
  explains!: bigint | null;
  @Has(() => [ID], 'The members that it concerns. Empty under aggregate-only privacy.') memberIds!: number[];
  @Has(() => [String], 'The models that it concerns.') models!: string[];
}

@ObjectType('InvoiceComparison', {
  description: 'What one source billed one account for a month, against what was measured.',
})
export class InvoiceComparisonType {
  @Has(() => String, 'The month, as YYYY-MM, in UTC.') month!: string;
  @Has(() => InvoiceSourceEnum, 'The source.') source!: InvoiceSource;
  @Has(() => VendorAccountType, 'The account.') account!: VendorAccountType;
  @Has(() => BillCoversEnum, 'What the source bills for.') covers!: Rows.BillPart;
  @Has(() => Boolean, 'Whether the statement books it, on some days at least.') isBooked!: boolean;
  @Has(() => InvoiceGapType, 'Over the days that the source covers.') total!: InvoiceGapType;
  @Has(() => [InvoiceGroupingEnum], 'What this source has figures by.') groupings!: InvoiceGrouping[];
  @Has(() => [LocalDay], 'The UTC days that the source says nothing about. They are left out.')
  missingDays!: string[];
  @MayHave(() => Usd, 'What was measured on those days. Null where it is over too few people to show.')
  measuredOnMissingDays!: bigint | null;
  @Has(
    () => Boolean,
    "Whether the month's requests were purged, so that the measured days are the organisation's and not UTC's.",
  )
  byLocalDay!: boolean;
  @MayWithhold(() => Usd, 'The seat fees in `measured`, where a typed total includes them.', {
    nullable: true,
  })
  seatFees!: Figure<bigint | null>;
}

@ObjectType('InvoiceTotal', { description: "An invoice's total." })
@InputType('SetInvoiceTotalInput', { description: "An invoice's total." })
export class InvoiceTotalType {
  @Has(() => String, 'The month, as YYYY-MM.') month!: string;
  @Has(() => Usd, 'The total, before tax.') amount!: bigint;
  @Has(() => Boolean, "Whether it includes the roster's seats, or tokens alone.", false)
  includesSeats!: boolean;
  @Has(
    () => Boolean,
    'Whether it is for seats alone. It then stands beside a total or a report for tokens.',
    false,
  )
  seatsOnly!: boolean;
  @MayHave(() => ID, 'Its account. Left out, it is the default one.') accountId?: string;
}
