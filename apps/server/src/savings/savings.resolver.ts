import { Parent, Resolver } from '@nestjs/graphql';
import { rankedSavings } from '@tokentab/statements';
import { Allow, type Call, CurrentCall, READERS } from '../access';
import { OptionalArg, Reads } from '../graphql/fields';
import { SpendReportType } from '../spend/spend.types';
import { ModelChoiceInput, OpportunityType } from './savings.types';

@Resolver(() => SpendReportType)
@Allow(READERS)
export class SavingsResolver {
  @Reads(
    () => [OpportunityType],
    'Each step that would have saved something over this range, the most cash first. Seats are among them only for the whole organisation, with no filter but the days.',
    { rows: 9 },
  )
  opportunities(
    @CurrentCall() call: Call,
    @Parent() { filter }: SpendReportType,
    @OptionalArg('cheaperModel', () => ModelChoiceInput, 'Left out, it has the defaults of its fields.')
    choice?: ModelChoiceInput | null,
  ): Promise<OpportunityType[]> {
    return call.read((reader) => rankedSavings(reader, filter, call.now, choice ?? undefined));
  }
}
