import {
  type BackendFactory,
  createPostgresBackend,
  createRedisBackend,
  type QueueOptions,
  setDefaultBackendFactory,
} from 'bullmq';
import type { Log } from '../log';
import { QueuePool } from './postgres-pool';
import { RedisConnection } from './redis-connection';

/** A connection that owes an answer for this long is taken for dead. A worker's wait for a job is shorter. */
const SILENCE_MS = 5000;

// BullMQ has one default for the whole process, so it goes by the connection that each queue is given.
const byConnection: BackendFactory = (name, options, ...rest) => {
  const create = options.connection instanceof QueuePool ? createPostgresBackend : createRedisBackend;
  return (create as BackendFactory)(name, options, ...rest);
};

/** Where BullMQ keeps its jobs: on Redis where there is one, and otherwise on Postgres. */
export class QueueBackend {
  readonly options: QueueOptions;
  private readonly redis?: RedisConnection;
  private readonly pool?: QueuePool;

  /** `databaseUrl` leads past any transaction pooler, which would not pass on the queues' notifications. */
  constructor(databaseUrl: string, redisUrl: string | undefined, log: Log) {
    setDefaultBackendFactory(byConnection);
    if (redisUrl) {
      // Installations whose databases have different names can share a Redis. The braces are a hash tag: a cluster
      // runs BullMQ's scripts only on keys of one slot.
      const prefix = `tokentab:{db-${new URL(databaseUrl).pathname.slice(1)}}`;
      this.redis = new RedisConnection(redisUrl, prefix, SILENCE_MS, log);
      this.options = { connection: this.redis.client, prefix };
    } else {
      this.pool = new QueuePool(databaseUrl, SILENCE_MS);
      this.options = { connection: this.pool as object };
    }
  }

  get isRedis(): boolean {
    return this.redis !== undefined;
  }

  /** False where a job is known not to get through just now. */
  get isConnected(): boolean {
    return this.redis?.isUsable ?? true;
  }

  disconnect(): void {
    this.redis?.client.disconnect();
    void this.pool?.end();
  }
}
