import type { Tenant } from '@tokentab/platform';
import type { UsageRecord } from '@tokentab/telemetry';
import { countFresh } from '../uploads/fresh';
import { writeAgentRuns } from './agent-runs';
import type { Arrival, Placed } from './arrival';
import { writeCostPoints } from './cost-series';
import { dropDuplicates } from './duplicates';
import { withoutOverlap } from './imports';
import { withoutKnownOutcomes, writeOutcomes } from './outcomes';
import { inSessions, place } from './place';
import { writeRequests } from './requests';
import { writeSequenceRuns } from './sequences';

/** Puts the records that are new in the ledger. The caller holds the lock. */
export async function writeRecords(tenant: Tenant, arrivals: Arrival[], now: Date): Promise<void> {
  await writeFresh(tenant, await dropDuplicates(tenant, arrivals), now);
}

/** For those that have been through `dropDuplicates`. */
export async function writeFresh(tenant: Tenant, fresh: Arrival[], now: Date): Promise<void> {
  const counted = await withoutOverlap(
    tenant,
    await inSessions(tenant, await withoutKnownOutcomes(tenant, fresh)),
  );
  const placed = await place(tenant, counted);
  const ofType = <T extends UsageRecord['type']>(type: T): Placed<Extract<UsageRecord, { type: T }>>[] =>
    placed.filter(({ record }) => record.type === type) as never;

  await writeRequests(tenant, ofType('request'), now);
  await writeAgentRuns(tenant, ofType('agentRun'));
  await writeCostPoints(tenant, ofType('costPoint'));
  await writeOutcomes(tenant, ofType('outcomePoint'));
  await writeSequenceRuns(tenant, ofType('sequenceRun'));
  await countFresh(tenant, counted);
}
