import { DEFAULT_SCHEMA } from 'bullmq';
import pg from 'pg';
import { statementName } from '../database/connection';

/** Each queue's worker keeps one to listen on, and the rest are shared. */
const SIZE = 10;

const SESSION_SETTINGS = [
  `search_path=${DEFAULT_SCHEMA}`,
  // A job that a crash loses is found again by the sweep.
  'synchronous_commit=off',
  // The table of jobs has few rows and, between vacuums, many dead ones. A plan made for the few would read them all.
  'enable_seqscan=off',
  // A scan that can't be avoided then looks dear enough to compile, which takes half a second.
  'jit=off',
  // Or BullMQ's look-up of the next delayed job is planned anew each time, which takes ten times as long as it runs.
  'plan_cache_mode=force_generic_plan',
];

/** One for all queues, since a new connection must first compile BullMQ's functions. Their calls are planned once too. */
export class QueuePool extends pg.Pool {
  constructor(connectionString: string, silenceMs: number) {
    super({
      connectionString,
      max: SIZE,
      options: SESSION_SETTINGS.map((setting) => `-c ${setting}`).join(' '),
      connectionTimeoutMillis: silenceMs,
      query_timeout: silenceMs,
      idleTimeoutMillis: 60_000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
    });
    // Every queue and worker listens for its faults.
    this.setMaxListeners(0);
  }

  override query(...[text, values]: unknown[]): never {
    return super.query({ name: statementName(text as string), text, values } as pg.QueryConfig) as never;
  }
}
