import { Inject, Injectable } from '@nestjs/common';
import { RateLimit, Refusal } from '@tokentab/platform';
import { CONFIG, type Config } from '../core/config';

/** A key may run this far ahead of its rate, as when its clients all retry after an outage. */
const BURST_SECONDS = 10;
const FAILED_SIGN_INS = { perSecond: 1, burst: 60 };

/** What one process takes from each key, and how often an address may fail to sign in. */
@Injectable()
export class RateLimits {
  readonly exports: RateLimit<number>;
  readonly verdicts: RateLimit<number>;
  readonly apiCalls: RateLimit<number>;
  private readonly failedSignIns = new RateLimit<string>(FAILED_SIGN_INS.perSecond, FAILED_SIGN_INS.burst);

  constructor(@Inject(CONFIG) config: Config) {
    const { MAX_EXPORTS_PER_SECOND: exports, MAX_API_CALLS_PER_SECOND: apiCalls } = config;
    this.exports = new RateLimit(exports, exports * BURST_SECONDS);
    this.verdicts = new RateLimit(
      config.MAX_VERDICTS_PER_SECOND,
      config.MAX_VERDICTS_PER_SECOND * BURST_SECONDS,
    );
    this.apiCalls = new RateLimit(apiCalls, apiCalls * BURST_SECONDS);
  }

  /** Throws while the address has used up its failures. */
  checkSignIn(address: string): void {
    if (this.failedSignIns.hasRoom(address)) return;
    throw new Refusal('RATE_LIMITED', 'Too many sign-ins from your address have failed. Wait a minute.');
  }

  noteFailedSignIn(address: string): void {
    this.failedSignIns.take(address);
  }
}
