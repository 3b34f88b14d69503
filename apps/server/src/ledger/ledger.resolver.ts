import { ID, Int, Mutation, Resolver } from '@nestjs/graphql';
import { countPendingWork, listFailedBatches, retryFailedBatches } from '@tokentab/ledger';
import { checkRange, freshnessOf, refusedExports } from '@tokentab/reports';
import { ADMINS, Allow, type Call, CurrentCall, OVERSEERS, READERS } from '../access';
import { Arg, CountArg, OptionalArg, Reads } from '../graphql/fields';
import { LocalDay } from '../graphql/scalars';
import { OrgType } from '../orgs/org.types';
import { FailedBatchType, FreshnessType, RefusedExportsType } from './ledger.types';

@Resolver(() => OrgType)
export class LedgerResolver {
  @Reads(
    () => Int,
    'Work accepted but not yet in the reports: batches, failed ones too, restatements of history, and newer rules that wait to be applied. 0 means that every report is current.',
  )
  @Allow(READERS)
  pendingBatches(@CurrentCall() call: Call): Promise<number> {
    return call.read(countPendingWork);
  }

  @Reads(() => FreshnessType, 'Whether to ask for reports again. It is cheap, so poll this and not them.')
  @Allow(READERS)
  freshness(@CurrentCall() call: Call): Promise<FreshnessType> {
    return call.read((tenant) => freshnessOf(tenant, call.now));
  }

  @Reads(() => [FailedBatchType], 'Batches that were set aside after failing three times, oldest first.', {
    rows: 'first',
  })
  @Allow(ADMINS)
  async failedBatches(
    @CurrentCall() call: Call,
    @CountArg('first', 100, 1000) first: number,
  ): Promise<FailedBatchType[]> {
    const batches = await call.read((tenant) => listFailedBatches(tenant, first));
    return batches.map((batch) => ({ ...batch, id: String(batch.id) }));
  }

  @Reads(() => [RefusedExportsType], 'Telemetry that was refused on these days, by key and cause.', {
    rows: 100,
  })
  @Allow(OVERSEERS)
  refusedExports(
    @CurrentCall() call: Call,
    @Arg('from', () => LocalDay, 'The first day.') from: string,
    @Arg('to', () => LocalDay, 'The last day.') to: string,
  ): Promise<RefusedExportsType[]> {
    checkRange({ from, to });
    return call.read((tenant) => refusedExports(tenant, { from, to }));
  }

  @Mutation(() => Int, { description: 'Puts failed batches back in the queue, and returns how many.' })
  @Allow(ADMINS)
  retryFailedBatches(
    @CurrentCall() call: Call,
    @OptionalArg('ids', () => [ID], 'Which ones. All, if left out.') ids?: string[],
  ): Promise<number> {
    const batchIds = ids?.filter((id) => /^\d{1,15}$/.test(id)).map(Number);
    return call.write((tenant) => retryFailedBatches(tenant, batchIds));
  }
}
