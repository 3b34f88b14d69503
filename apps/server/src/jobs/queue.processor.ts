import { Inject } from '@nestjs/common';
import { WorkerHost } from '@nestjs/bullmq';
import type { OrgGroup } from '@tokentab/platform';
import type { Job, WorkerOptions } from 'bullmq';
import { CONFIG, type Config } from '../core/config';
import { groupOf } from './crowd';
import { Jobs, type QueueName } from './jobs';

/** In a shared job, this is as long as one organisation may keep the others waiting. */
const SLOW_MS = 500;

/** A job that BullMQ's scheduler repeats, in one worker of all. */
export interface Schedule {
  everyMs: number;
  run(): Promise<unknown>;
}

export const workerOptions = (concurrency: number): Omit<WorkerOptions, 'connection'> => ({
  concurrency,
  drainDelay: 3,
  // A dead worker's job blocks others of its id, so notice soon. Running a job twice is harmless.
  lockDuration: 6000,
  stalledInterval: 2000,
  maxStalledCount: 1000,
  runRetryDelay: 500,
  removeOnComplete: { count: 0 },
  removeOnFail: { count: 0 },
});

/** Works one queue. A job names the work and holds nothing else: the work itself is rows in Postgres. */
export abstract class QueueProcessor extends WorkerHost {
  @Inject(Jobs) protected readonly jobs!: Jobs;
  @Inject(CONFIG) protected readonly config!: Config;

  get queueName(): QueueName {
    return this.worker.name as QueueName;
  }

  /** By name. A processor with more to repeat than its sweep adds to these. */
  get schedules(): Record<string, Schedule> {
    return { sweep: { everyMs: this.config.intervals.sweepMs, run: () => this.sweep() } };
  }

  /** Does some work, and says in how many milliseconds to be called again, if at all. */
  abstract work(id: string): Promise<number | undefined>;

  /** What has work waiting in Postgres. So a lost job costs only a delay. */
  protected abstract waitingIds(group?: OrgGroup): Promise<(number | string)[]>;

  protected async sweep(): Promise<void> {
    this.jobs.wakeAll(this.queueName, await this.waitingIds());
  }

  /** Those who share a job. Undefined where it is one id's own. */
  protected sharersOf(jobId: string): Promise<(number | string)[]> | undefined {
    const group = groupOf(jobId);
    return group && this.waitingIds(group);
  }

  process({ name, data: { id } }: Pick<Job<{ id: string }>, 'name' | 'data'>): Promise<void> {
    return this.jobs.watch({ queue: this.queueName, name, id }, async () => {
      const schedule = this.schedules[name];
      if (schedule) return void (await schedule.run());
      const sharers = await this.sharersOf(id);
      await (sharers ? this.workThrough(id, sharers.map(String)) : this.workOn(id));
    });
  }

  private async workOn(id: string): Promise<void> {
    const againInMs = await this.work(id);
    if (againInMs !== undefined) await this.jobs.again(this.queueName, id, againInMs);
  }

  /** One that fails is left to the sweep. For as long as one is slow, the others get jobs of their own. */
  private async workThrough(jobId: string, ids: string[]): Promise<void> {
    const queue = this.queueName;
    const goRound = async (slowId: string): Promise<void> => {
      ids.length = 0;
      const others = (await this.sharersOf(jobId))?.filter((id) => String(id) !== slowId);
      for (const id of others ?? []) void this.jobs.hurry(queue, id);
    };
    const run = (id: string, work: () => Promise<void>): Promise<void> =>
      this.jobs.watch({ queue, name: queue, id }, work).catch(() => undefined);
    while (ids.length > 0) {
      const id = ids.shift() as string;
      const timer = setInterval(() => void run(jobId, () => goRound(id)), SLOW_MS);
      await run(id, () => this.workOn(id));
      clearInterval(timer);
    }
  }
}
