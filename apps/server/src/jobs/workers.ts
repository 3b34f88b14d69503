import { setTimeout as sleep } from 'node:timers/promises';
import { BullRegistrar } from '@nestjs/bullmq';
import { type BeforeApplicationShutdown, Inject, Injectable } from '@nestjs/common';
import { DiscoveryService, ModuleRef } from '@nestjs/core';
import { QueueBackend, Semaphores } from '@tokentab/platform';
import pTimeout from 'p-timeout';
import { CONFIG, type Config } from '../core/config';
import { Jobs, QUEUE_TIMEOUT } from './jobs';
import { QueueProcessor, type Schedule } from './queue.processor';

const OVERDUE_MS = 2000;

const ignore = (): void => undefined;

/**
 * Starts and stops this process's processors, and stands in for BullMQ while Redis is down or has been wiped. That
 * takes a timer of our own, since a schedule that is lost can't notice it.
 */
@Injectable()
export class Workers implements BeforeApplicationShutdown {
  processors: QueueProcessor[] = [];
  private readonly stopping = new AbortController();
  /** When each schedule was last run here in BullMQ's place. */
  private readonly stoodInAt = new Map<string, number>();

  constructor(
    private readonly modules: ModuleRef,
    private readonly discovery: DiscoveryService,
    private readonly backend: QueueBackend,
    private readonly jobs: Jobs,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  /** Called once the server listens, since messages link to its address. */
  async start(): Promise<void> {
    this.modules.get(BullRegistrar, { strict: false }).register();
    const instances = this.discovery.getProviders().map(({ instance }): unknown => instance);
    this.processors = instances.filter((instance) => instance instanceof QueueProcessor);
    const workers = this.processors.map(({ worker }) => worker);
    for (const worker of workers) this.jobs.logFaultsOf(worker);
    // BullMQ remembers a failed first connection to Postgres for good, so that must fail the start. Redis may be down.
    const clients = this.backend.isRedis ? [] : [...workers, ...Object.values(this.jobs.queues)];
    await Promise.all(clients.map((client) => client.waitUntilReady()));

    const runners = new Map(this.processors.map((processor) => [processor.queueName, runnerOf(processor)]));
    this.jobs.runUnqueued = async (queue, id) => runners.get(queue)?.(id);
    for (const processor of this.processors) void this.keepSchedules(processor);
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.stopping.abort();
    const workers = this.processors.map(({ worker }) => worker);
    const pausing = Promise.allSettled(workers.map((worker) => worker.pause()));
    await this.jobs.close();
    // Before Nest's own close, which would wait for ever for a Redis that is down.
    if (this.backend.isConnected) await pTimeout(pausing, QUEUE_TIMEOUT).catch(ignore);
    await Promise.allSettled(workers.map((worker) => worker.close(true)));
  }

  private async keepSchedules(processor: QueueProcessor): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      for (const [name, schedule] of Object.entries(processor.schedules)) {
        const isOnTime = await pTimeout(this.renew(processor, name, schedule), QUEUE_TIMEOUT).catch(ignore);
        if (!isOnTime) await this.standIn(processor, name, schedule);
      }
      await sleep(this.config.intervals.sweepMs, undefined, { signal }).catch(ignore);
    }
  }

  /** Makes a scheduler that is missing, changed or overdue anew. True where it had no need to. */
  private async renew({ queueName }: QueueProcessor, name: string, { everyMs }: Schedule): Promise<boolean> {
    if (!this.backend.isConnected) return false;
    const queue = this.jobs.queues[queueName];
    const { every, next = 0 } = (await queue.getJobScheduler(name)) ?? {};
    if (every === everyMs && next > Date.now() - OVERDUE_MS) return true;
    await queue.upsertJobScheduler(name, { every: everyMs }, { name, opts: { attempts: 1 } });
    return false;
  }

  private async standIn(processor: QueueProcessor, name: string, { everyMs }: Schedule): Promise<void> {
    const key = `${processor.queueName}/${name}`;
    if (performance.now() < (this.stoodInAt.get(key) ?? -Infinity) + everyMs) return;
    this.stoodInAt.set(key, performance.now());
    await processor.process({ name, data: { id: '' } }).catch(ignore);
  }
}

/** Runs a processor's jobs as its worker would: one of an id at a time, and no more at once than it may. */
function runnerOf(processor: QueueProcessor): (id: string) => Promise<void> {
  const name = processor.queueName;
  const slots = new Semaphores<string>(processor.worker.concurrency);
  const underWay = new Set<string>();
  return async (id) => {
    if (underWay.has(id)) return;
    underWay.add(id);
    await slots.run(name, () => processor.process({ name, data: { id } })).catch(ignore);
    underWay.delete(id);
  };
}
