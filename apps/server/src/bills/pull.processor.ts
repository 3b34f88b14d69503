import { Processor } from '@nestjs/bullmq';
import type { OnModuleDestroy } from '@nestjs/common';
import { Clock, JobDatabase, Vault } from '@tokentab/platform';
import { accountsToPull, pullNext } from '@tokentab/statements';
import { QueueProcessor, workerOptions } from '../jobs';

export const pullJobId = ({ orgId, id }: { orgId: number; id: number }): string => `${orgId}-${id}`;

/** A job pulls a few days of one account's bill. */
@Processor('bills', workerOptions(4))
export class PullProcessor extends QueueProcessor implements OnModuleDestroy {
  private readonly stopping = new AbortController();

  constructor(
    private readonly database: JobDatabase,
    private readonly vault: Vault,
    private readonly clock: Clock,
  ) {
    super();
  }

  async work(jobId: string): Promise<number | undefined> {
    const [orgId, id] = jobId.split('-').map(Number) as [number, number];
    const { database, vault, clock, config, stopping } = this;
    const api = {
      baseUrl: config.ANTHROPIC_API_URL,
      pauseMs: config.intervals.pullPauseMs,
      signal: stopping.signal,
    };
    return (await pullNext(orgId, id, { database, vault, clock, ...api })) ? 0 : undefined;
  }

  /** A pull can take minutes, and a shutdown waits for its job. */
  onModuleDestroy(): void {
    this.stopping.abort();
  }

  protected async waitingIds(): Promise<string[]> {
    return (await this.database.acrossOrgs((tx) => accountsToPull(tx, this.clock.now()))).map(pullJobId);
  }
}
