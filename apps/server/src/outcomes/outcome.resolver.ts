import { Parent, Resolver } from '@nestjs/graphql';
import type { Period } from '@tokentab/platform';
import { outcomeBreakdown, type OutcomeGrouping, outcomeTrend, totalOutcomes } from '@tokentab/reports';
import { Allow, type Call, CurrentCall, READERS } from '../access';
import { Arg, CountArg, Reads } from '../graphql/fields';
import { IntervalEnum, SpendReportType } from '../spend/spend.types';
import { OutcomeGroupingEnum, OutcomePointType, OutcomeRowType, OutcomesType } from './outcome.types';

@Resolver(() => SpendReportType)
@Allow(READERS)
export class OutcomeResolver {
  @Reads(
    () => OutcomesType,
    "What the agent did for this spend. Null under a filter that the outcome metrics can't answer: one by anything but member, team, cost centre, key, repository, coding agent and session.",
    { nullable: true },
  )
  outcomes(@CurrentCall() call: Call, @Parent() { filter }: SpendReportType): Promise<OutcomesType | null> {
    return call.read((reader) => totalOutcomes(reader, filter));
  }

  @Reads(() => [OutcomePointType], 'The same for every interval in the range.', {
    rows: 1000,
    nullable: true,
  })
  outcomeTrend(
    @CurrentCall() call: Call,
    @Parent() { filter }: SpendReportType,
    @Arg('interval', () => IntervalEnum, 'The length of a step.', 'DAY') interval: Period,
  ): Promise<OutcomePointType[] | null> {
    return call.read((reader) => outcomeTrend(reader, filter, interval));
  }

  @Reads(
    () => [OutcomeRowType],
    'The same for the costliest groups. In aggregate-only mode, those that a breakdown folds away are left out.',
    { rows: 'top', nullable: true },
  )
  outcomeBreakdown(
    @CurrentCall() call: Call,
    @Parent() { filter }: SpendReportType,
    @Arg('by', () => OutcomeGroupingEnum, 'What the rows are.') by: OutcomeGrouping,
    @CountArg('top', 50, 5000) top: number,
  ): Promise<OutcomeRowType[] | null> {
    return call.read((reader) => outcomeBreakdown(reader, filter, by, top));
  }
}
