import { Int, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import {
  adjustmentRows,
  closedMonths,
  closeMonth,
  type Disclosed,
  entriesOf,
  type StatementGrouping,
  statementOf,
  statementRows,
  statementTotals,
  type Totals,
} from '@tokentab/statements';
import { ADMINS, Allow, type Call, CurrentCall, OVERSEERS } from '../access';
import { Arg, OptionalArg, Reads } from '../graphql/fields';
import { OrgType } from '../orgs/org.types';
import { MonthArg } from './month-arg';
import { StatementWait } from './statement-wait';
import {
  AdjustmentCauseEnum,
  ClosedMonthType,
  StatementAmountsType,
  StatementEntryType,
  StatementGroupingEnum,
  StatementRowType,
  StatementType,
  TOTALS,
} from './statement.types';

const ByArg = (): ParameterDecorator =>
  OptionalArg(
    'by',
    () => [StatementGroupingEnum],
    'What a row is. Left out: member, team and cost centre, or the team where `byTeamOnly`.',
  );

const STATEMENT_READERS = [...OVERSEERS, 'TEAM_LEAD'] as const;

@Resolver(() => OrgType)
export class OrgStatementResolver {
  constructor(private readonly wait: StatementWait) {}

  @Reads(
    () => StatementType,
    "A month's statement: frozen if it is closed, and otherwise as it stands. A team lead gets the team's part.",
  )
  @Allow(STATEMENT_READERS)
  statement(@CurrentCall() call: Call, @MonthArg() month: string): Promise<StatementType> {
    return call.read((reader) => statementOf(reader, month, { now: call.now }));
  }

  @Reads(() => [ClosedMonthType], 'The closed months, newest first.', { rows: 100 })
  @Allow(STATEMENT_READERS)
  closedMonths(@CurrentCall() call: Call): Promise<ClosedMonthType[]> {
    return call.read(closedMonths);
  }

  @Mutation(() => StatementType, {
    description:
      'Freezes the statement of a month that is over, for good. Later changes to it become adjustments in the next open month. It waits a few seconds for what was acknowledged before, and is otherwise a CONFLICT.',
  })
  @Allow(ADMINS)
  async closeMonth(
    @CurrentCall() call: Call,
    @MonthArg() month: string,
    @Arg(
      'despiteFailedBatches',
      () => Boolean,
      'Close it, with a caveat, though some of its batches could not be written.',
      false,
    )
    despiteFailedBatches: boolean,
  ): Promise<StatementType> {
    const asked = await this.wait.for(call, month);
    return call.write((reader) => closeMonth(reader, month, asked, despiteFailedBatches));
  }
}

const totalsOf = (call: Call, statement: Disclosed): Promise<Totals> =>
  call.read((reader) => Promise.resolve(statementTotals(reader, statement)));

/** The amounts resolve one by one, so that a month can be closed even where it is too small to show. */
@Resolver(() => StatementType)
@Allow(STATEMENT_READERS)
export class StatementResolver {
  @ResolveField(() => Boolean, {
    description: "A change has reached only some of its requests so far: don't book it yet.",
  })
  restating(@Parent() { pending }: Disclosed): boolean {
    return pending.restating;
  }

  @ResolveField(() => Int, {
    description:
      "Batches with its requests that are acknowledged and not counted yet, but for this month's live exports. Don't book it until there are none.",
  })
  waitingBatches(@Parent() { pending }: Disclosed): number {
    return pending.waiting + pending.failed;
  }

  @Reads(() => StatementAmountsType, TOTALS.total)
  async total(@CurrentCall() call: Call, @Parent() statement: Disclosed): Promise<StatementAmountsType> {
    return (await totalsOf(call, statement)).total;
  }

  @Reads(() => StatementAmountsType, TOTALS.adjustment, { nullable: true })
  async adjustment(
    @CurrentCall() call: Call,
    @Parent() statement: Disclosed,
  ): Promise<StatementAmountsType | null> {
    return (await totalsOf(call, statement)).adjustment;
  }

  @Reads(() => [String], TOTALS.adjustedMonths)
  async adjustedMonths(@CurrentCall() call: Call, @Parent() statement: Disclosed): Promise<string[]> {
    return (await totalsOf(call, statement)).adjustedMonths;
  }

  @Reads(() => [AdjustmentCauseEnum], TOTALS.adjustmentCauses)
  async adjustmentCauses(@CurrentCall() call: Call, @Parent() statement: Disclosed): Promise<string[]> {
    return (await totalsOf(call, statement)).adjustmentCauses;
  }

  @Reads(
    () => [StatementEntryType],
    "The cash by vendor and kind, with a line for each charge. The month's own come before adjustments.",
    { rows: 200 },
  )
  entries(@CurrentCall() call: Call, @Parent() statement: Disclosed): Promise<StatementEntryType[]> {
    return call.read((reader) => entriesOf(reader, statement, 'VENDOR'));
  }

  @Reads(() => [StatementRowType], 'By name. However they are grouped, they add up to the total exactly.', {
    rows: 5000,
  })
  rows(
    @CurrentCall() call: Call,
    @Parent() statement: Disclosed,
    @ByArg() by?: StatementGrouping[],
  ): Promise<StatementRowType[]> {
    return call.read((reader) => statementRows(reader, statement, by));
  }

  @Reads(() => [StatementRowType], 'The adjustments alone, with rows for each closed month, oldest first.', {
    rows: 5000,
  })
  adjustments(
    @CurrentCall() call: Call,
    @Parent() statement: Disclosed,
    @ByArg() by?: StatementGrouping[],
  ): Promise<StatementRowType[]> {
    return call.read((reader) => adjustmentRows(reader, statement, by));
  }
}
