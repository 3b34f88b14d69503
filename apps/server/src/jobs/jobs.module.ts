import { BullModule, getQueueToken } from '@nestjs/bullmq';
import { Global, Module, type OnApplicationShutdown } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { type Log, QueueBackend } from '@tokentab/platform';
import type { Queue } from 'bullmq';
import { CONFIG, type Config, LOG } from '../core/config';
import { Jobs, QUEUE_NAMES, QUEUES } from './jobs';
import { Workers } from './workers';

/** After these, a job's work is left to the sweep. */
const ATTEMPTS = 3;

@Global()
@Module({
  imports: [
    DiscoveryModule,
    BullModule.forRootAsync({
      useFactory: ({ options }: QueueBackend, { intervals }: Config) => ({
        ...options,
        // The worker's own setting would remove a job too, but by a query over all that have finished.
        defaultJobOptions: { attempts: ATTEMPTS, backoff: intervals.retryMs, removeOnComplete: true },
      }),
      inject: [QueueBackend, CONFIG],
      extraOptions: { manualRegistration: true },
    }),
    BullModule.registerQueue(...QUEUE_NAMES.map((name) => ({ name }))),
  ],
  providers: [
    Jobs,
    Workers,
    {
      provide: QUEUES,
      useFactory: (...queues: Queue[]) => Object.fromEntries(queues.map((queue) => [queue.name, queue])),
      inject: QUEUE_NAMES.map((name) => getQueueToken(name)),
    },
    {
      provide: QueueBackend,
      useFactory: (config: Config, log: Log) =>
        new QueueBackend(config.DIRECT_DATABASE_URL, config.REDIS_URL, log),
      inject: [CONFIG, LOG],
    },
  ],
  exports: [Jobs, QueueBackend],
})
export class JobsModule implements OnApplicationShutdown {
  constructor(private readonly backend: QueueBackend) {}

  onApplicationShutdown(): void {
    this.backend.disconnect();
  }
}
