import { Float, ObjectType } from '@nestjs/graphql';
import type { OutcomeGrouping } from '@tokentab/reports';
import { describedEnum, Has, MayHave } from '../graphql/fields';
import { Count, LocalDay, Usd } from '../graphql/scalars';

export const OutcomeGroupingEnum = describedEnum<OutcomeGrouping>(
  'OutcomeGrouping',
  "What outcomes can be listed by. People are not among them: these counts don't measure anyone's work.",
  {
    TEAM: "The key is the team's id.",
    COST_CENTER: "The key is the cost centre's id.",
    REPOSITORY: 'The key is owner/name.',
  },
);

@ObjectType('Outcomes', {
  description:
    'What Claude Code itself did: not what people did by hand, what was merged, or whether it was any good. A figure is null where no client reported it. The two costs are null where their count is 0.',
})
export class OutcomesType {
  @MayHave(() => Count, 'Commits that the agent made.') commits!: bigint | null;
  @MayHave(() => Count, 'Pull requests that it opened.') pullRequests!: bigint | null;
  @MayHave(() => Count, 'Lines that its edits added.') linesAdded!: bigint | null;
  @MayHave(() => Count, 'Lines that its edits removed.') linesRemoved!: bigint | null;
  @MayHave(() => Count, 'Time in which it worked or someone typed, to the nearest second.') activeSeconds!:
    bigint | null;
  @MayHave(() => Count, 'Edits that a person, a setting or a hook allowed.') editsAccepted!: bigint | null;
  @MayHave(() => Count, 'Edits that were refused.') editsRejected!: bigint | null;
  @MayHave(() => Float, 'The share of edits that were allowed, from 0 to 1.') editAcceptance!: number | null;
  @MayHave(() => Usd, '`coveredCost` over the commits of those same sessions.') costPerCommit!: bigint | null;
  @MayHave(() => Usd, '`coveredCost` over the pull requests of those same sessions.') costPerPullRequest!:
    bigint | null;
  @MayHave(() => Usd, 'The cost, at token prices, of the sessions whose metrics arrived. It is not cash.')
  coveredCost!: bigint | null;
  @MayHave(() => Usd, 'The rest of the cost: other agents, imported history, and sessions with no metrics.')
  leftOutCost!: bigint | null;
  @MayHave(() => Boolean, 'True where some of `coveredCost` is on a model with no price.') hasUnpriced!:
    boolean | null;
  @MayHave(() => Count, 'Those of `commits` whose session has no request here. They divide no cost.')
  commitsWithoutCost!: bigint | null;
  @Has(
    () => Boolean,
    'True where the counts are null because too few people sent metrics, in aggregate-only mode.',
  )
  countsWithheld!: boolean;
  @Has(
    () => Boolean,
    'The same for the costs, which would also tell what a few people without metrics spent.',
  )
  costsWithheld!: boolean;
}

@ObjectType('OutcomePoint', { description: 'One interval of a trend of outcomes.' })
export class OutcomePointType {
  @Has(() => LocalDay, "The interval's first day, which can lie before the range.") start!: string;
  @Has(() => OutcomesType, 'On those of its days that are in the range.') outcomes!: OutcomesType;
}

@ObjectType('OutcomeRow', { description: 'The outcomes of a team, a cost centre or a repository.' })
export class OutcomeRowType {
  @MayHave(() => String, 'What a filter takes; null where there was none.') key!: string | null;
  @Has(() => String, 'A name to show.') label!: string;
  @Has(() => OutcomesType, 'Its outcomes.') outcomes!: OutcomesType;
}
