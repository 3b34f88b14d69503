import { Inject } from '@nestjs/common';
import { WorkerHost } from '@nestjs/bullmq';
import type { Job, WorkerOptions } from 'bullmq';
import { CONFIG, type Config } from '../core/config';
import { Jobs, type QueueName } from './jobs';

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
    const sweep = async (): Promise<void> => this.jobs.wakeAll(this.queueName, await this.waitingIds());
    return { sweep: { everyMs: this.config.intervals.sweepMs, run: sweep } };
  }

  /** Does some work, and says in how many milliseconds to be called again, if at all. */
  abstract work(id: string): Promise<number | undefined>;

  /** What has work waiting in Postgres. So a lost job costs only a delay. */
  protected abstract waitingIds(): Promise<(number | string)[]>;

  process({ name, data: { id } }: Pick<Job<{ id: string }>, 'name' | 'data'>): Promise<void> {
    return this.jobs.watch({ queue: this.queueName, name, id }, async () => {
      const schedule = this.schedules[name];
      if (schedule) return void (await schedule.run());
      const againInMs = await this.work(id);
      if (againInMs !== undefined) await this.jobs.again(this.queueName, id, againInMs);
    });
  }
}
