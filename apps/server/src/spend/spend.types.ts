import { type ComplexityEstimator, Field, Float, ObjectType } from '@nestjs/graphql';
import { DEFINITIONS, keyedBy } from '@tokentab/dimensions';
import type { Period } from '@tokentab/platform';
import type { Figure, SpendFilter } from '@tokentab/reports';
import { describedEnum, Has, MayHave, MayWithhold } from '../graphql/fields';
import { Count, LocalDay, Usd } from '../graphql/scalars';

export const IntervalEnum = describedEnum<Period>(
  'Interval',
  "A step of a trend, in the organisation's time zone.",
  {
    DAY: 'A calendar day.',
    WEEK: 'Monday to Sunday.',
    MONTH: 'A calendar month.',
  },
);

export const DimensionEnum = describedEnum(
  'Dimension',
  'What spend can be broken down by.',
  keyedBy('name', DEFINITIONS, ({ describe }) => describe.key),
);

@ObjectType('Share', {
  description:
    "A part of the spend, taken over Claude Code's requests that name a source, among those that the filter takes: under a filter on NARRATION, narration is all of it. Ratios run from 0 to 1, and are null where there is nothing to divide by.",
})
export class ShareType {
  @MayWithhold(() => Usd, "The part's cost.") cost!: Figure;
  @MayWithhold(() => Count, "The part's requests.") requests!: Figure;
  @MayWithhold(() => Float, 'Its share of cost.', { nullable: true }) ofCost!: Figure<number | null>;
  @MayWithhold(() => Float, 'Its share of requests.', { nullable: true }) ofRequests!: Figure<number | null>;
  @MayWithhold(() => Float, 'Its share of the sum of the four token counts.', { nullable: true })
  ofTokens!: Figure<number | null>;
  @MayWithhold(
    () => Float,
    'Its share of tokens weighted as input ×1, cache read ×0.1, cache write ×1.25 (one-hour ×2) and output ×5.',
    { nullable: true },
  )
  ofWeightedTokens!: Figure<number | null>;
  @MayWithhold(() => Float, 'Its share of tokens read from the cache.', { nullable: true })
  ofCacheReads!: Figure<number | null>;
}

@ObjectType('Spend', { description: 'The figures of a set of requests.' })
export class SpendType {
  @Has(() => Count, 'Model requests, each counted once.') requests!: bigint;
  @Has(() => Count, 'Input tokens, without those read from or written to the cache.') inputTokens!: bigint;
  @Has(() => Count, 'Output tokens, with reasoning.') outputTokens!: bigint;
  @Has(() => Count, 'Tokens read from the cache.') cacheReadTokens!: bigint;
  @Has(() => Count, 'Tokens written to the cache.') cacheWriteTokens!: bigint;
  @Has(
    () => Usd,
    'Tokens times the price in force at the time. It is the sum of the three billing parts, and not an invoice.',
  )
  cost!: bigint;
  @Has(() => Usd, "The clients' own figure, which prices a model that it doesn't know at a guess.")
  reportedCost!: bigint;
  @MayWithhold(
    () => Usd,
    'The part of the cost that is billed by the token. Cash also has seats and other charges.',
  )
  tokenBilledCost!: Figure;
  @MayWithhold(
    () => Usd,
    'What use under a subscription would have cost in tokens. It spends quota, not cash.',
  )
  subscriptionValue!: Figure;
  @MayWithhold(() => Usd, 'The part of the cost where nothing says how it was paid.')
  unknownBillingCost!: Figure;
  @MayWithhold(() => Count, "Requests on a model with no price. Their cost is the client's figure, or 0.")
  unpricedRequests!: Figure;
  @Has(() => ShareType, 'Status lines for background agents.') narration!: ShareType;
  @Has(() => ShareType, 'Narration, compaction, suggestions, housekeeping and classifiers.')
  overhead!: ShareType;
}

@ObjectType('TrendPoint', { description: 'One interval of a trend.' })
export class TrendPointType {
  @Has(() => LocalDay, "The interval's first day, which can lie before the range.") start!: string;
  @Has(() => Boolean, 'True where `withholdSmall` left its spend out. That then reads 0, but was not.')
  withheld!: boolean;
  @Has(() => SpendType, 'The spend on those of its days that are in the range.') spend!: SpendType;
}

@ObjectType('Amount', { description: 'Money, by how it was paid.' })
export class AmountType {
  @MayWithhold(() => Usd, 'Billed by the token. Despite its name it has no seats: `SpendReport.cash` has.')
  cash!: Figure;
  @MayWithhold(() => Usd, 'Under a subscription: quota, not cash.') subscriptionValue!: Figure;
  @MayWithhold(() => Usd, 'Where nothing says how it was paid.') unknownBilling!: Figure;
  @MayWithhold(() => Usd, 'The three together, at token prices. It is not cash.') total!: Figure;
}

@ObjectType('Named', { description: 'A member, a model or another value of a dimension.' })
export class NamedType {
  @MayHave(() => String, 'What a filter takes; null where the request had none.') key!: string | null;
  @Has(() => String, "A name to show. A member's is the email where known.") label!: string;
}

@ObjectType('BreakdownRow', { description: 'One value of a dimension.' })
export class BreakdownRowType {
  @MayHave(() => String, 'An id, an enum value or the raw text; null where the request had none.') key!:
    string | null;
  @Has(() => String, "A name to show. A member's is the email where known.") label!: string;
  @Has(() => SpendType, 'Its spend.') spend!: SpendType;
}

@ObjectType('Breakdown', { description: 'Spend by one dimension. The rows and `other` add up to the total.' })
export class BreakdownType {
  @Has(() => [BreakdownRowType], 'Largest cost first.') rows!: BreakdownRowType[];
  @Has(
    () => SpendType,
    'All that the rows leave out: those past `top`, and in aggregate-only mode those of too few people.',
  )
  other!: SpendType;
}

/** As for a plain trend, since the range is not this field's to see. */
const POINTS_COST: ComplexityEstimator = ({ childComplexity }) => 1000 * childComplexity;

@ObjectType('Series', { description: 'The trend of one value of a dimension.' })
export class SeriesType {
  @MayHave(() => String, 'What a filter takes; null where the request had none.') key!: string | null;
  @Has(() => String, "A name to show. A member's is the email where known.") label!: string;
  @Has(() => SpendType, 'Its spend over the whole range.') total!: SpendType;
  @Field(() => [TrendPointType], {
    description: 'Every interval in the range, empty ones too.',
    complexity: POINTS_COST,
  })
  points!: TrendPointType[];
}

@ObjectType('SplitTrend', {
  description: 'In each interval, the series and `other` add up to the plain trend, unless one is withheld.',
})
export class SplitTrendType {
  @Has(() => [SeriesType], 'Largest cost first.') series!: SeriesType[];
  @Field(() => [TrendPointType], { description: 'All that the series leave out.', complexity: POINTS_COST })
  other!: TrendPointType[];
}

@ObjectType('SpendReport', { description: 'The spend that a filter takes, as far as the caller may see it.' })
export class SpendReportType {
  filter!: SpendFilter;
}
