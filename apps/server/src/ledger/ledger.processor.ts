import { Processor } from '@nestjs/bullmq';
import { Inject, type OnModuleInit } from '@nestjs/common';
import {
  forgetOldChanges,
  orgsWithLedgerWork,
  OutdatedRules,
  providePartitionsAhead,
  registerRules,
  takeLedgerTurn,
} from '@tokentab/ledger';
import { Clock, Database, HOUR_MS, type Log } from '@tokentab/platform';
import { LOG } from '../core/config';
import { QueueProcessor, type Schedule, workerOptions } from '../jobs';

/** A job is one organisation's turn at its ledger. */
@Processor('ledger', workerOptions(3))
export class LedgerProcessor extends QueueProcessor implements OnModuleInit {
  private rulesVersion = 0;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    @Inject(LOG) private readonly log: Log,
  ) {
    super();
  }

  async onModuleInit(): Promise<void> {
    this.rulesVersion = await registerRules(this.database);
  }

  override get schedules(): Record<string, Schedule> {
    const upkeep = async (): Promise<void> => {
      await this.database.acrossOrgs((tx) => providePartitionsAhead(tx, this.clock.now()));
      await this.database.acrossOrgs(forgetOldChanges);
    };
    return { ...super.schedules, upkeep: { everyMs: HOUR_MS, run: upkeep } };
  }

  async work(orgId: string): Promise<number | undefined> {
    const { log, clock, rulesVersion } = this;
    const setup = { log, clock, rulesVersion, retryMs: this.config.intervals.retryMs };
    try {
      const { worked, backlog } = await takeLedgerTurn(this.database, Number(orgId), setup);
      if (worked) this.jobs.wake('alerts', orgId);
      return backlog ? 0 : undefined;
    } catch (error) {
      if (!(error instanceof OutdatedRules)) throw error;
      return this.standBack();
    }
  }

  /** Rules only get newer, so it takes no more of the queue's jobs. This one goes back, once. */
  private async standBack(): Promise<number | undefined> {
    if (this.worker.isPaused()) return undefined;
    this.log.warn('A worker with newer rules has started, so this one leaves the ledger to it');
    await this.worker.pause(true);
    return 0;
  }

  protected waitingIds(): Promise<number[]> {
    return this.database.acrossOrgs(orgsWithLedgerWork);
  }
}
