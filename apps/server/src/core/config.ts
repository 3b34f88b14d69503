import { ALERT_WAITS, type AlertWaits, GUARD_WAITS, type GuardWaits } from '@tokentab/budgets';
import type { Settings } from '@tokentab/platform';
import { PULL_PAUSE_MS } from '@tokentab/statements';

export const CONFIG = Symbol('config');
export const LOG = Symbol('log');

/** The settings, with all that was left out found or generated. */
export type Config = Settings &
  Required<Pick<Settings, 'DATABASE_URL' | 'DIRECT_DATABASE_URL' | 'OPERATOR_TOKEN' | 'SECRET_KEY'>> & {
    databaseRole: string;
    intervals: Intervals;
  };

/** No setting changes these. Tests shorten them. */
export interface Intervals extends AlertWaits, GuardWaits {
  /** Wake-ups closer together than this become one, which is what lets a busy worker's batches grow. */
  wakeMs: number;
  /** How often each queue looks in Postgres for work that a lost job left. */
  sweepMs: number;
  /** Before a job or a batch that failed is tried again. */
  retryMs: number;
  /** How long a statement that will be booked waits for the workers. */
  patienceMs: number;
  /** Before each call to Anthropic. */
  pullPauseMs: number;
}

export const INTERVALS: Intervals = {
  wakeMs: 250,
  sweepMs: 2000,
  retryMs: 1000,
  patienceMs: 5000,
  pullPauseMs: PULL_PAUSE_MS,
  ...ALERT_WAITS,
  ...GUARD_WAITS,
};

/** The address in links. It is known once the server listens, since the port may be any free one. */
export class PublicAddress {
  url = '';
}
