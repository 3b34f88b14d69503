import { Inject, Injectable } from '@nestjs/common';
import { type Log, QueueBackend } from '@tokentab/platform';
import type { JobsOptions, Queue } from 'bullmq';
import pTimeout from 'p-timeout';
import { CONFIG, type Config, LOG } from '../core/config';
import { Crowd } from './crowd';

export const QUEUE_NAMES = ['ledger', 'alerts', 'deliveries', 'purge', 'bills'] as const;
export type QueueName = (typeof QUEUE_NAMES)[number];
export const QUEUES = Symbol('queues');

/** With its server down, BullMQ would wait for ever. */
export const QUEUE_TIMEOUT = { milliseconds: 2000 };
/** How long a job stands in for later ones of its id. Its marker can outlive it, as when Redis evicts keys. */
const SAME_JOB_MS = 60_000;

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
  /** For the queues that every export can wake. Their paces leave room within 10 seconds for reports, and 15 for alerts. */
  private readonly crowds: Partial<Record<QueueName, Crowd>> = {
    ledger: new Crowd(6000, (id) => void this.hurry('ledger', id)),
    alerts: new Crowd(2000, (id) => void this.hurry('alerts', id)),
  };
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
    return Math.max(this.config.intervals.wakeMs, this.crowds[queue]?.paceMs ?? 0);
  }

  /** Never waits and never throws, so a caller that has committed its rows can go on. */
  wake(queue: QueueName, id: string | number): void {
    this.wakeAll(queue, [id]);
  }

  wakeAll(queue: QueueName, ids: (string | number)[]): void {
    const [crowd, keys] = [this.crowds[queue], ids.map(String)];
    crowd?.note(keys, this.config.intervals.wakeMs);
    for (const key of keys) if (!crowd?.wakeGroupOf(key)) this.wakeAlone(queue, key);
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

  private wakeAlone(queue: QueueName, id: string): void {
    const recent = this.recent[queue];
    if (this.isClosed) return;
    if (recent.has(id)) return void recent.set(id, true);

    recent.set(id, false);
    const wakeIfAsked = (): void => {
      const askedAgain = recent.get(id);
      recent.delete(id);
      if (askedAgain) this.wake(queue, id);
    };
    void this.hurry(queue, id).then(() => setTimeout(wakeIfAsked, this.paceMs(queue)).unref());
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
