import { Float, ID, Int, ObjectType } from '@nestjs/graphql';
import { RECENT_DAYS } from '@tokentab/ledger';
import { Has, MayHave } from '../graphql/fields';
import { Count, Moment } from '../graphql/scalars';

@ObjectType('OrgSummary', {
  description: 'An organisation as its operator sees it: no spend, and no people.',
})
export class OrgSummaryType {
  @Has(() => ID, 'Its id.') id!: number;
  @Has(() => String, 'Its name.') name!: string;
  @Has(() => Moment, 'When it was created.') createdAt!: Date;
  @MayHave(() => Moment, 'Since when it is suspended.') suspendedAt!: Date | null;
  @MayHave(() => Moment, 'When a live export last brought a record, to within a minute.')
  lastExportAt!: Date | null;
  @Has(() => Int, 'How many members it has.') members!: number;
  @Has(() => Count, `Its requests of the last ${RECENT_DAYS} days.`) recentRequests!: bigint;
  @Has(() => Int, 'Batches that wait for a worker.') pendingBatches!: number;
  @Has(() => Float, 'How long the oldest of those has waited.') backlogSeconds!: number;
  @Has(() => Int, 'Batches that were set aside, which its admin can retry.') failedBatches!: number;
}
