import { Parent, Resolver } from '@nestjs/graphql';
import { cashIn } from '@tokentab/statements';
import { Allow, type Call, CurrentCall, READERS } from '../access';
import { Reads } from '../graphql/fields';
import { SpendReportType } from '../spend/spend.types';
import { CashType } from './statement.types';

@Resolver(() => SpendReportType)
@Allow(READERS)
export class CashResolver {
  @Reads(
    () => CashType,
    'What vendors charge for these days, seats included. Null over more than 400 days, and under a filter by anything but member, team, cost centre and vendor, or in aggregate-only mode by anything.',
    { nullable: true },
  )
  cash(@CurrentCall() call: Call, @Parent() { filter }: SpendReportType): Promise<CashType | null> {
    return call.read((reader) => cashIn(reader, filter, call.now));
  }
}
