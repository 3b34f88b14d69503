import type { Identity } from '@tokentab/orgs';
import { DAY_MS } from '@tokentab/platform';
import type { UsageRecord } from '@tokentab/telemetry';

/** A record from the inbox. */
export interface Arrival<R extends UsageRecord = UsageRecord> {
  record: R;
  keyId: number;
  uploadId: number | null;
}

/** An arrival with its session in the ledger's terms. */
export interface InSession extends Arrival {
  session: { id: number; importedUntilMs: number | null };
}

/** An arrival with its session and sender in the ledger's terms. An agent run names no sender. */
export interface Placed<R extends UsageRecord = UsageRecord> {
  record: R;
  sessionId: number;
  uploaded: boolean;
  identity: R extends { sender: unknown } ? Identity : undefined;
}

export const atMsOf = ({ atMicros }: { atMicros: number }): number => Math.floor(atMicros / 1000);
export const timestampOf = (record: { atMicros: number }): string => new Date(atMsOf(record)).toISOString();
export const epochDayOf = (record: { atMicros: number }): number => Math.floor(atMsOf(record) / DAY_MS);

/** All that is left of a duplicate export, or of the import of a session that telemetry has. */
export const mayOutlastUsage = (record: UsageRecord): boolean =>
  record.type === 'sequenceRun' || (record.type === 'costPoint' && record.imported === true);
