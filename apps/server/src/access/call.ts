import { type AuditedChange, type CallerReader, readerFor, recordChange } from '@tokentab/orgs';
import { type Clock, type Database, endsTransaction, Refusal, type Warning } from '@tokentab/platform';
import { type TypedNames, unknownNames } from '@tokentab/reports';
import { type Jobs, queuesToWake } from '../jobs';
import { type Caller, credentialOf } from './roles';

/** Looking for near names takes time, and a query can have hundreds of filters. */
const ENOUGH_WARNINGS = 20;

interface Snapshot {
  reader: Promise<CallerReader>;
  end(): void;
}

/** One request, to GraphQL or a route: who makes it, and its way to the database. */
export class Call {
  /** What the next write does, for the audit log. */
  change?: AuditedChange;
  /** They go out beside the answer, in `extensions.warnings`. */
  readonly warnings: Warning[] = [];
  private snapshot?: Snapshot;
  private lastRead: Promise<unknown> = Promise.resolve();
  private ended = false;
  /** What ended the snapshot. The reads after it fail for the same cause. */
  private fault?: unknown;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly jobs: Jobs,
    readonly caller: Caller,
    /** The browser's sign-in, where no key was sent. */
    readonly cookie?: string,
  ) {}

  get now(): Date {
    return this.clock.now();
  }

  /** Reads take turns on one snapshot, so that totals and breakdowns agree while telemetry keeps coming. */
  read<T>(work: (reader: CallerReader) => Promise<T>): Promise<T> {
    const result = this.lastRead.then(async () => {
      if (this.ended) throw new Refusal('BAD_USER_INPUT', 'The connection closed before the answer.');
      if (this.fault) throw this.fault;
      return work(await (this.snapshot ??= this.openSnapshot()).reader);
    });
    // Without the result, which a slow reader would keep in memory.
    this.lastRead = result.then(
      () => undefined,
      (error: unknown) => {
        if (endsTransaction(error)) this.fault = error;
      },
    );
    return result;
  }

  /** A read in a short transaction of its own, so that a slow download holds no connection or snapshot. */
  readApart<T>(work: (reader: CallerReader) => Promise<T>): Promise<T> {
    const credential = credentialOf(this.caller);
    return this.database.forOrg(
      credential.orgId,
      async (tenant) => work(await readerFor(tenant, credential)),
      {
        snapshot: true,
      },
    );
  }

  /** Runs a change in a transaction of its own. Reads after it see it. */
  async write<T>(work: (reader: CallerReader) => Promise<T>): Promise<T> {
    await this.endSnapshot();
    const credential = credentialOf(this.caller);
    const { outcome, queues } = await this.database.forOrg(credential.orgId, async (tenant) => {
      const outcome = await work(await readerFor(tenant, credential));
      if (this.change && credential.role === 'ADMIN') {
        const details = {
          ...this.change.details,
          resultId: (outcome as { id?: unknown } | undefined)?.id?.toString(),
        };
        await recordChange(tenant, credential.keyId, { ...this.change, details }, this.now);
      }
      return { outcome, queues: await queuesToWake(tenant, this.now) };
    });
    this.change = undefined;
    for (const queue of queues) this.jobs.wake(queue, credential.orgId);
    return outcome;
  }

  /** Warns of what these lists name that doesn't exist. */
  async checkNames(lists: TypedNames): Promise<void> {
    if (!Object.values(lists).some(Array.isArray)) return;
    await this.read(async (reader) => {
      if (this.warnings.length < ENOUGH_WARNINGS) this.warn(...(await unknownNames(reader, lists)));
    });
  }

  warn(...warnings: Warning[]): void {
    for (const warning of warnings)
      if (!this.warnings.some(({ message }) => message === warning.message)) this.warnings.push(warning);
  }

  /** Adds to the audit entry what the arguments don't say, such as the member behind an email. */
  noteInAudit(details: object): void {
    if (this.change) Object.assign(this.change.details, details);
  }

  async end(): Promise<void> {
    this.ended = true;
    await this.endSnapshot();
  }

  /** Once the answer is made. A read after that opens another. */
  async endSnapshot(): Promise<void> {
    await this.lastRead;
    this.snapshot?.end();
    this.snapshot = this.fault = undefined;
  }

  private openSnapshot(): Snapshot {
    let end = (): void => undefined;
    const ended = new Promise<void>((resolve) => (end = resolve));
    const reader = new Promise<CallerReader>((resolve, reject) => {
      const hold = async (opened: CallerReader): Promise<void> => {
        resolve(opened);
        await ended;
      };
      this.readApart(hold).catch(reject);
    });
    return { reader, end };
  }
}
