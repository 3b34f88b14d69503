import { type Claim, provideIdentities } from '@tokentab/orgs';
import type { Tenant } from '@tokentab/platform';
import type { Sender, UsageRecord } from '@tokentab/telemetry';
import { writeAgentRuns } from './agent-runs';
import type { Arrival, Placed } from './arrival';
import { writeCostPoints } from './cost-series';
import { dropDuplicates } from './duplicates';
import { provideNames } from './names';
import { writeRequests } from './requests';
import { writeSequenceRuns } from './sequences';

/** Puts the records in the ledger, and returns those that were new. The caller holds the lock. */
export async function writeRecords(tenant: Tenant, arrivals: Arrival[]): Promise<Arrival[]> {
  const fresh = await dropDuplicates(tenant, arrivals);
  const placed = await place(tenant, fresh);
  const ofType = <T extends UsageRecord['type']>(type: T): Placed<Extract<UsageRecord, { type: T }>>[] =>
    placed.filter(({ record }) => record.type === type) as never;

  await writeRequests(tenant, ofType('request'));
  await writeAgentRuns(tenant, ofType('agentRun'));
  await writeCostPoints(tenant, ofType('costPoint'));
  await writeSequenceRuns(tenant, ofType('sequenceRun'));
  return fresh;
}

async function place(tenant: Tenant, arrivals: Arrival[]): Promise<Placed[]> {
  const claims = new Map<Sender, Claim[]>();
  const claimOf = arrivals.map(({ record, keyId }) => {
    if (record.type === 'agentRun') return undefined;
    let known = claims.get(record.sender);
    if (!known) claims.set(record.sender, (known = []));
    return (
      known.find((claim) => claim.keyId === keyId) ?? known[known.push({ keyId, sender: record.sender }) - 1]
    );
  });
  const identityOf = await provideIdentities(tenant, [...claims.values()].flat());
  const sessionIdOf = await provideNames(
    tenant,
    'sessions',
    'external_id',
    arrivals.map(({ record }) => record.sessionId),
  );
  return arrivals.map(({ record }, index) => {
    const claim = claimOf[index];
    return {
      record,
      sessionId: sessionIdOf(record.sessionId),
      identity: claim && identityOf(claim),
    };
  });
}
