import { Processor } from '@nestjs/bullmq';
import { Inject, type OnModuleInit } from '@nestjs/common';
import { hadBurst, hasUncheckedRules, orgsNearThresholds } from '@tokentab/budgets';
import {
  forgetOldChanges,
  LedgerInUse,
  orgsWithLedgerWork,
  OutdatedRules,
  providePartitionsAhead,
  registerRules,
  takeLedgerTurn,
} from '@tokentab/ledger';
import { Clock, JobDatabase, HOUR_MS, type Log, type OrgGroup, type Tenant } from '@tokentab/platform';
import { LOG } from '../core/config';
import { QueueProcessor, type Schedule, workerOptions } from '../jobs';

/** In one sweep, since to hurry all would be to hurry none. */
const MOST_HURRIED = 50;
/** The job of those who are too near a threshold to wait for their group's. */
const HURRIED = 'near-thresholds';

/** Gives organisations their turns at their ledgers. */
@Processor('ledger', workerOptions(4))
export class LedgerProcessor extends QueueProcessor implements OnModuleInit {
  private rulesVersion = 0;

  constructor(
    private readonly database: JobDatabase,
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
    // Asking costs a fraction of a job, and the answer is mostly no.
    let [needsCheck, isUrgent] = [false, false];
    const afterWrite = async (tenant: Tenant): Promise<void> => {
      needsCheck = await hasUncheckedRules(tenant, clock.now());
      // A burst must not wait behind a crowd's routine checks.
      isUrgent = needsCheck && this.isCrowded && (await hadBurst(tenant));
    };
    const setup = { log, clock, rulesVersion, retryMs: this.config.intervals.retryMs, afterWrite };
    try {
      const { restated, backlog } = await takeLedgerTurn(this.database, Number(orgId), setup);
      if (isUrgent) await this.jobs.putFirst('alerts', orgId);
      else if (needsCheck || restated) this.jobs.wake('alerts', orgId);
      return backlog ? 0 : undefined;
    } catch (error) {
      // A delayed job would not be merged with the organisation's others, so each clash would add one that polls.
      if (error instanceof LedgerInUse) return void this.jobs.wake('ledger', orgId);
      if (!(error instanceof OutdatedRules)) throw error;
      return this.standBack();
    }
  }

  private get isCrowded(): boolean {
    return this.jobs.paceMs('ledger') > this.config.intervals.sweepMs;
  }

  /** Rules only get newer, so it takes no more of the queue's jobs. This one goes back, once. */
  private async standBack(): Promise<number | undefined> {
    if (this.worker.isPaused()) return undefined;
    this.log.warn('A worker with newer rules has started, so this one leaves the ledger to it');
    await this.worker.pause(true);
    return 0;
  }

  protected waitingIds(group?: OrgGroup): Promise<number[]> {
    return this.database.acrossOrgs((tx) => orgsWithLedgerWork(tx, group));
  }

  protected override async sweep(): Promise<void> {
    await super.sweep();
    if (this.isCrowded) await this.jobs.hurry('ledger', HURRIED);
  }

  protected override sharersOf(jobId: string): Promise<(number | string)[]> | undefined {
    if (jobId !== HURRIED) return super.sharersOf(jobId);
    return this.database.acrossOrgs(async (tx) =>
      orgsNearThresholds(tx, await orgsWithLedgerWork(tx), MOST_HURRIED),
    );
  }
}
