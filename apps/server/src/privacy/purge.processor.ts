import { Processor } from '@nestjs/bullmq';
import { orgsToPurge, purgeOldRequests } from '@tokentab/ledger';
import { deletedOrgIds, removeDeletedOrg } from '@tokentab/orgs';
import { Clock, JobDatabase } from '@tokentab/platform';
import { QueueProcessor, workerOptions } from '../jobs';

/** A job removes some of an organisation's rows: all of a deleted one's, or those past its retention. */
@Processor('purge', workerOptions(1))
export class PurgeProcessor extends QueueProcessor {
  constructor(
    private readonly database: JobDatabase,
    private readonly clock: Clock,
  ) {
    super();
  }

  async work(id: string): Promise<number | undefined> {
    const orgId = Number(id);
    const isDeleted = (await this.database.acrossOrgs(deletedOrgIds)).includes(orgId);
    const hasMore = await (isDeleted
      ? removeDeletedOrg(this.database, orgId)
      : purgeOldRequests(this.database, orgId, this.clock.now()));
    return hasMore ? 0 : undefined;
  }

  protected waitingIds(): Promise<number[]> {
    return this.database.acrossOrgs(async (tx) => [
      ...(await deletedOrgIds(tx)),
      ...(await orgsToPurge(tx, this.clock.now())),
    ]);
  }
}
