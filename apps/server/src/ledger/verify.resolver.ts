import { Int, Mutation, ObjectType, Resolver } from '@nestjs/graphql';
import { checkRollups, rebuildRollups } from '@tokentab/ledger';
import { ADMINS, Allow, type Call, CurrentCall } from '../access';
import { Arg, Has, MayHave, OptionalArg, Reads } from '../graphql/fields';
import { LocalDay } from '../graphql/scalars';
import { OrgType } from '../orgs/org.types';

@ObjectType('RollupMismatch', { description: "A rollup that differs from one day's requests." })
class RollupMismatchType {
  @Has(() => LocalDay, 'The day.') day!: string;
  @Has(() => String, "The rollup's table.") rollup!: string;
  @Has(() => Int, 'How many of its rows are missing, left over or different.') rows!: number;
}

@ObjectType('MisdecidedDay', {
  description: 'A day with requests that would be decided otherwise now, such as at another price.',
})
class MisdecidedDayType {
  @Has(() => LocalDay, 'The day. `restate` mends it.') day!: string;
  @Has(() => Int, 'How many of its requests were decided afresh.') sampled!: number;
  @Has(() => Int, 'How many of those are stored otherwise.') wrong!: number;
}

@ObjectType('RollupCheck', { description: 'One page of a check of the rollups, which reports read.' })
class RollupCheckType {
  @Has(() => Int, 'How many days with data this page covers.') checkedDays!: number;
  @Has(() => [RollupMismatchType], 'What differs on them.') mismatches!: RollupMismatchType[];
  @Has(() => Int, 'How many of their requests were decided afresh.') sampledRequests!: number;
  @Has(() => [MisdecidedDayType], 'The days on which some of those came out otherwise.')
  misdecided!: MisdecidedDayType[];
  @Has(() => Int, 'The days that were not sampled, since a restatement or an upgrade is under way.')
  unsampledDays!: number;
  @MayHave(() => LocalDay, 'Pass this as `from` for the next page. Null on the last.') nextDay?: string;
  @MayHave(
    () => LocalDay,
    'Days before this are skipped, since their requests were purged. Null where none is.',
  )
  firstOpenDay?: string;
}

@Resolver(() => OrgType)
export class VerifyResolver {
  @Reads(
    () => RollupCheckType,
    'Sums the stored requests anew, and compares the rollups with them. It also decides a sample of them afresh.',
  )
  @Allow(ADMINS)
  rollupCheck(
    @CurrentCall() call: Call,
    @OptionalArg('from', () => LocalDay, 'The first day to check. The first of all, if left out.')
    from?: string,
  ): Promise<RollupCheckType> {
    return call.read((tenant) => checkRollups(tenant, from));
  }

  @Mutation(() => Boolean, { description: "Replaces one day's rollups with the sums of its requests." })
  @Allow(ADMINS)
  async rebuildRollups(
    @CurrentCall() call: Call,
    @Arg('day', () => LocalDay, 'A day that is not sealed.') day: string,
  ): Promise<boolean> {
    await call.write((tenant) => rebuildRollups(tenant, day));
    return true;
  }
}
