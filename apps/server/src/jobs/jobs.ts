import { Inject, Injectable } from '@nestjs/common';
import { type Log, QueueBackend } from '@tokentab/platform';
import type { JobsOptions, Queue } from 'bullmq';
import pTimeout from 'p-timeout';
import { CONFIG, type Config, LOG } from '../core/config';

export const QUEUE_NAMES = ['ledger', 'alerts', 'deliveries', 'purge', 'bills'] as const;
export type QueueName = (typeof QUEUE_NAMES)[number];
export const QUEUES = Symbol('queues');

/** With its server down, BullMQ would wait for ever. */
export const QUEUE_TIMEOUT = { milliseconds: 2000 };
/** How long a job stands in for later ones of its id. Its marker can outlive it, as when Redis evicts keys. */
const SAME_JOB_MS = 60_000;
const FEW_JOBS = 20;

/** Most of what a small job costs is the same for one export as for hundreds, so a crowd of them is woken less often. */
const PACE = { msPerJob: 12, longestMs: 6000 };

/** Puts jobs in the queues, and keeps count of those that this process runs. */
@Injectable()
export class Jobs {
  /** Since the process started. */
  failedJobs = 0;
  /** Set in a worker, which runs by itself what can't be queued. */
  runUnqueued?: (queue: QueueName, id: string) => Promise<void>;
  private readonly running = new Set<Promise<unknown>>();
  /** The jobs that were woken just now, and whether they have been asked for again since. */
  private readonly recent = Object.fromEntries(QUEUE_NAMES.map((name) => [name, new Map()])) as Record<
    QueueName,
    Map<string, boolean>
  >;
  private isFailing = false;
  private isClosed = false;

  constructor(
    @Inject(QUEUES) readonly queues: Record<QueueName, Queue>,
    private readonly backend: QueueBackend,
    @Inject(CONFIG) private readonly config: Config,
    @Inject(LOG) private readonly log: Log,
  ) {
    for (const queue of Object.values(queues)) this.logFaultsOf(queue);
  }

  logFaultsOf(client: NodeJS.EventEmitter & { name: string }): void {
    client.on('error', (error) =>
      this.log.debug({ error, queue: client.name }, 'A queue lost its connection'),
    );
  }

  /** How long one id's wake-ups are gathered into one job just now. */
  paceMs(queue: QueueName): number {
    const crowdedMs =
      queue === 'ledger' ? Math.min(this.recent[queue].size * PACE.msPerJob, PACE.longestMs) : 0;
    return Math.max(this.config.intervals.wakeMs, crowdedMs);
  }

  /** Never waits and never throws, so a caller that has committed its rows can go on. */
  wake(queue: QueueName, id: string | number): void {
    const [recent, key] = [this.recent[queue], String(id)];
    if (this.isClosed) return;
    if (recent.has(key)) return void recent.set(key, true);

    recent.set(key, false);
    const wakeIfAsked = (): void => {
      const askedAgain = recent.get(key);
      recent.delete(key);
      if (askedAgain) this.wake(queue, id);
    };
    void this.hurry(queue, id).then(() => setTimeout(wakeIfAsked, this.paceMs(queue)).unref());
  }

  /** As `wake`, but whatever the pace. */
  async hurry(queue: QueueName, id: string | number): Promise<void> {
    if (!(await this.add(queue, String(id)))) void this.runUnqueued?.(queue, String(id));
  }

  /** Ahead of the routine jobs, also where one of them is this id's. Its work must bear running twice at once. */
  async putFirst(queue: QueueName, id: string): Promise<void> {
    if (!(await this.add(queue, id, {}))) this.wake(queue, id);
  }

  /** With no delay it goes to the back of the queue. A delayed job that can't be queued is left to the sweep. */
  async again(queue: QueueName, id: string, delayMs: number): Promise<void> {
    if (delayMs > 0) await this.add(queue, id, { delay: Math.ceil(delayMs) });
    else if (!(await this.add(queue, id))) this.wake(queue, id);
  }

  /**
   * Wakes what a sweep found. Where the queue is behind, most of those have a job already, and to offer each again would
   * cost the workers a third of their time. A few are then drawn by lot, so that none waits for ever.
   */
  async wakeAll(queue: QueueName, ids: (string | number)[]): Promise<void> {
    const chance = ids.length > FEW_JOBS && (await this.isBehind(queue)) ? FEW_JOBS / ids.length : 1;
    for (const id of ids) if (Math.random() < chance) this.wake(queue, id);
  }

  /** Runs a job, so that a failure is logged and a shutdown waits for it. */
  async watch(about: object, job: () => Promise<void>): Promise<void> {
    if (this.isClosed) return;
    const running = job();
    this.running.add(running);
    try {
      await running;
    } catch (error) {
      this.failedJobs++;
      this.log.error({ error, ...about }, 'A job failed, and will be started again');
      throw error;
    } finally {
      this.running.delete(running);
    }
  }

  /** Lets running jobs finish. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled(this.running);
  }

  private async isBehind(queue: QueueName): Promise<boolean> {
    if (!this.backend.isConnected) return false;
    const counting = this.queues[queue].getJobCountByTypes('waiting', 'prioritized');
    return (await pTimeout(counting, QUEUE_TIMEOUT).catch(() => 0)) > FEW_JOBS;
  }

  /** False where the job may not have been queued. */
  private async add(queue: QueueName, id: string, options = routine(queue, id)): Promise<boolean> {
    if (this.isClosed || !this.backend.isConnected) return false;
    try {
      await pTimeout(this.queues[queue].add(queue, { id }, options), QUEUE_TIMEOUT);
      this.isFailing = false;
    } catch (error) {
      if (!this.isFailing) this.log.warn({ error, queue }, 'Jobs are not being queued');
      this.isFailing = true;
    }
    return !this.isFailing;
  }
}

/** At most one job of an id runs and one waits, so a wake-up during a run is not lost. */
function routine(queue: QueueName, id: string): JobsOptions {
  return {
    deduplication: { id: `${id}/${Math.floor(Date.now() / SAME_JOB_MS)}`, keepLastIfActive: true },
    // BullMQ first takes the jobs that have no priority: here a burst's check, and one that has gathered its alerts.
    priority: queue === 'alerts' ? 1 : undefined,
  };
}
