import { Float, Int, ObjectType } from '@nestjs/graphql';
import type { Figure, Form, SpendFilter } from '@tokentab/reports';
import type { Denominator, Population } from '@tokentab/telemetry';
import { describedEnum, Has, MayHave, MayWithhold } from '../graphql/fields';
import { Count, Usd } from '../graphql/scalars';
import { ShareType, SpendType } from '../spend/spend.types';

export const OR_WITHHELD = 'Null in aggregate-only mode where it would give too few people away.';

export const FormEnum = describedEnum<Form>(
  'NarrationForm',
  'How a status line was made. No attribute says, so it is inferred from token counts.',
  {
    FORK: "From the agent's whole conversation, sent again.",
    SHORT_NOTES: 'From a few uncached notes.',
  },
);

export const PopulationEnum = describedEnum<Population>('Population', 'Whose spend a share is taken over.', {
  EVERYONE: 'All that the filter takes.',
  BACKGROUND_USERS: 'The members who ran a background agent.',
  INTERACTIVE_SESSIONS: 'The sessions with a person at the terminal.',
});

const DenominatorEnum = describedEnum<Denominator>('Denominator', 'What a share is a share of.', {
  COST: 'As Share.ofCost.',
  REQUESTS: 'As Share.ofRequests.',
  TOKENS: 'As Share.ofTokens.',
  WEIGHTED_TOKENS: 'As Share.ofWeightedTokens.',
  CACHE_READS: 'As Share.ofCacheReads.',
});

@ObjectType('NarrationReport', {
  description: 'What status lines for background agents cost, and why. One request is one refresh.',
})
export class NarrationReportType {
  filter!: SpendFilter;
  @Has(() => ShareType, 'Its share, by all five denominators.') share!: ShareType;
  @MayWithhold(() => SpendType, 'Narration alone.') spend!: Figure<SpendType>;
  @MayWithhold(() => Usd, "The main thread's cost.") mainThreadCost!: Figure;
  @MayWithhold(() => Float, "Narration's cost divided by the main thread's.", { nullable: true })
  costAgainstMainThread!: Figure<number | null>;
  @MayWithhold(() => Float, 'Input and cache-write tokens for each output token.', { nullable: true })
  inputToOutput!: Figure<number | null>;
  @MayWithhold(() => Float, 'The same with cache reads.', { nullable: true })
  inputToOutputWithCacheReads!: Figure<number | null>;
  @MayWithhold(
    () => Float,
    'The first factor of its cost: prompt tokens in a refresh, cached or not. The second is agentTime.refreshesPerHour.',
    { nullable: true },
  )
  contextPerRefresh!: Figure<number | null>;
  @MayWithhold(() => Usd, 'The third factor: its whole cost, replies too, for a million tokens of context.', {
    nullable: true,
  })
  pricePerMillionContextTokens!: Figure<bigint | null>;
}

@ObjectType('NarrationFormSpend', { description: 'The narration of one form.' })
export class FormSpendType {
  @Has(() => FormEnum, 'The form.') form!: Form;
  @Has(() => Boolean, 'True while no client names the form.') inferred!: boolean;
  @MayHave(() => SpendType, `Its spend. ${OR_WITHHELD}`) spend!: SpendType | null;
}

@ObjectType('AgentTime', {
  description:
    'Background agents whose run time is known. Rates set only their own spend against their hours, and are null without hours.',
})
export class AgentTimeType {
  @Has(() => Count, 'Runs that reported their end.') runs!: bigint;
  @Has(() => Float, 'Their hours within the range.') hours!: number;
  @Has(() => Usd, "The cost of these agents' own work.") ownCost!: bigint;
  @Has(() => Usd, 'The cost of narrating them.') narrationCost!: bigint;
  @MayHave(() => Float, "Narration's share of the two.") narrationShare!: number | null;
  @MayHave(() => Float, 'Refreshes per agent-hour.') refreshesPerHour!: number | null;
  @MayHave(() => Usd, 'Narration per agent-hour.') narrationCostPerHour!: bigint | null;
  @MayHave(() => Usd, 'Own work and narration per agent-hour.') costPerHour!: bigint | null;
  @Has(() => Usd, 'Narration left out of all the above, since its agent reported no end.')
  untimedNarrationCost!: bigint;
}

@ObjectType('NarrationSlice', { description: 'Narration in one week, or on one client version.' })
export class SliceType {
  @MayHave(() => String, "The week's Monday, or the version; null where the client sent none.") key!:
    string | null;
  @MayHave(() => ShareType, `Narration's share there. ${OR_WITHHELD}`) share!: ShareType | null;
  @MayHave(() => AgentTimeType, `An agent that spans two slices counts whole in one. ${OR_WITHHELD}`)
  agentTime!: AgentTimeType | null;
}

@ObjectType('RunLength', {
  description:
    "Agents that ran about equally long. Where the client names no agents, a session's go by their mean.",
})
export class RunLengthType {
  @Has(() => Int, 'At least this long.') fromMinutes!: number;
  @MayHave(() => Int, 'Shorter than this; null for the longest.') toMinutes!: number | null;
  @MayHave(() => AgentTimeType, `Their hours and cost. ${OR_WITHHELD}`) agentTime!: AgentTimeType | null;
}

@ObjectType('Spread', {
  description:
    "How narration's share of cost varies. Percentiles are by nearest rank. In aggregate-only mode, each is null unless a whole group of people reaches it.",
})
export class SpreadType {
  @Has(() => Int, 'How many have a share, 0 included.') count!: number;
  @MayHave(() => Float, 'The median.') median!: number | null;
  @MayHave(() => Float, 'The 90th percentile.') p90!: number | null;
  @MayHave(() => Float, 'The highest.') worst!: number | null;
}

@ObjectType('PublishedShare', {
  description: 'A narration share that someone else reported, beside ours. Tokentab has not reproduced it.',
})
export class PublishedShareType {
  @Has(() => String, 'Who reported it.') source!: string;
  @Has(() => String, 'Who or what was counted.') counted!: string;
  @Has(() => DenominatorEnum, 'What both are shares of.') denominator!: Denominator;
  @Has(() => Float, 'Their figure.') share!: number;
  @Has(() => PopulationEnum, 'Whose spend ours is taken over: the nearest to theirs.')
  population!: Population;
  @MayHave(() => Float, `Our figure. ${OR_WITHHELD}`) ours!: number | null;
}
