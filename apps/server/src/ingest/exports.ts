import { Inject, Injectable } from '@nestjs/common';
import { Inbox, NameLimits, type RefusalCause, RefusalLog, type Screened } from '@tokentab/ledger';
import type { Credential } from '@tokentab/orgs';
import { Clock, type Log } from '@tokentab/platform';
import {
  encodeExportReply,
  type Encoding,
  EXPORT_LIMITS,
  readExport,
  type Signal,
} from '@tokentab/telemetry';
import { KeyRefusal } from '../access';
import { LOG } from '../core/config';
import { type Failure, type FailureCode, failureOf } from '../failures';
import { Metrics } from '../health/metrics';

export const MAX_EXPORT_BYTES = EXPORT_LIMITS.bytes;

/** The codes of `google.rpc.Status`, which are gRPC's. */
export const RPC_STATUS: Record<FailureCode, number> = {
  BAD_USER_INPUT: 3,
  NOT_FOUND: 5,
  FORBIDDEN: 7,
  GROUP_TOO_SMALL: 7,
  LIMIT_EXCEEDED: 8,
  CONFLICT: 9,
  UNSUPPORTED: 12,
  INTERNAL: 13,
  UNAVAILABLE: 14,
  // OTLP's way to say "later". A Collector drops what gets RESOURCE_EXHAUSTED.
  RATE_LIMITED: 14,
  UNAUTHENTICATED: 16,
};

const REFUSAL_CAUSES: Partial<Record<FailureCode, RefusalCause>> = {
  BAD_USER_INPUT: 'UNREADABLE',
  LIMIT_EXCEEDED: 'TOO_LARGE',
  UNSUPPORTED: 'UNSUPPORTED',
  NOT_FOUND: 'UNSUPPORTED',
  UNAUTHENTICATED: 'INACTIVE_KEY',
  FORBIDDEN: 'WRONG_ROLE',
  RATE_LIMITED: 'RATE_LIMITED',
};

export interface Export {
  signal: Signal;
  encoding: Encoding;
  body: Buffer;
  /** The value of `NAME_HEADER`. */
  senderName?: string;
}

@Injectable()
export class Exports {
  constructor(
    private readonly inbox: Inbox,
    private readonly names: NameLimits,
    private readonly refusals: RefusalLog,
    private readonly metrics: Metrics,
    private readonly clock: Clock,
    @Inject(LOG) private readonly log: Log,
  ) {}

  /** Takes one live export, whatever carried it. It returns the reply once the records are durable. */
  accept(credential: Credential, { signal, encoding, body, senderName }: Export): Promise<Buffer> {
    const { records, taken, rejected, causes } = readExport(body, encoding, {
      nowMs: this.clock.now().getTime(),
      sealedBeforeMs: credential.sealedBefore?.getTime(),
      tagNames: credential.tagNames,
      senderName,
    });
    const { names, inbox, metrics } = this;
    const store = ({ admitted, refused, cause = '' }: Screened): Promise<Buffer> =>
      // Not awaited: a suspended function would keep the records alive, for the garbage collector to copy.
      inbox.accept(credential, admitted).then(() => {
        metrics.acceptedExports.inc();
        metrics.acceptedRecords.inc(Math.max(taken - refused, 0));
        const answer = encodeExportReply(
          encoding,
          signal,
          rejected + refused,
          refused > 0 ? [cause, ...causes] : causes,
        );
        if (rejected + refused === 0) return answer;
        return Promise.all([
          this.refuseRecords(credential, 'BAD_RECORDS', causes[0] ?? '', rejected),
          this.refuseRecords(credential, 'TOO_MANY_NAMES', cause, refused),
        ]).then(() => answer);
      });
    return names.knowsAll(credential, records)
      ? store({ admitted: records, refused: 0 })
      : names.screen(credential, records).then(store);
  }

  /** Counts a refusal where its key is known. Any fault of ours is "unavailable": clients retry nothing else. */
  async refuse(error: unknown, credential?: Credential): Promise<Failure> {
    const failure = failureOf(error, this.log);
    const origin = error instanceof KeyRefusal ? error.credential : credential;
    const cause = origin?.suspended ? 'SUSPENDED' : REFUSAL_CAUSES[failure.code];
    this.metrics.refusedExports.inc({ cause: cause ? (origin ? cause : 'UNKNOWN_KEY') : 'UNAVAILABLE' });
    if (origin && cause) await this.refusals.note(origin, cause, failure.message);
    return failure.code === 'INTERNAL' ? { ...failure, code: 'UNAVAILABLE' } : failure;
  }

  private async refuseRecords(
    credential: Credential,
    cause: RefusalCause,
    message: string,
    count: number,
  ): Promise<void> {
    if (count === 0) return;
    this.metrics.refusedRecords.inc({ cause }, count);
    await this.refusals.note(credential, cause, message, count);
  }
}
