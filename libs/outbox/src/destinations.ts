import { checkedName, lockFor, notFound, Refusal, type Rows, type Tenant } from '@tokentab/platform';
import { PENDING, withdrawnFor } from './deliveries';
import type { OutboxSetup } from './setup';
import { type Credentials, TRANSPORTS } from './transport';

const SECRETS = { sealedSecret: true, sealedSigningSecret: true, sealedOldSigningSecret: true } as const;

export interface Destination extends Omit<Rows.Destination, keyof typeof SECRETS> {
  state: 'UNTRIED' | 'WORKING' | 'RETRYING' | 'DEAD';
  pendingDeliveries: number;
  /** It writes to each member concerned. */
  isDirect: boolean;
}

export interface DestinationFault {
  destinationId: number;
  destinationName: string;
  dead: boolean;
  cause: string;
}

const MAX_DESTINATIONS = 100;

const DELETED = 'The destination was deleted.';
export const TRY_AFRESH = { deadReason: null, lastError: null };

export async function createDestination(
  tenant: Tenant,
  setup: OutboxSetup,
  kind: Rows.DestinationKind,
  { name, ...credentials }: Credentials & { name: string },
): Promise<Destination> {
  const { orgId, tx } = tenant;
  await lockFor(tenant, 'alert settings');
  if ((await listDestinations(tenant)).length >= MAX_DESTINATIONS)
    throw new Refusal('LIMIT_EXCEEDED', `An organisation can have ${MAX_DESTINATIONS} destinations at most.`);
  const { sealedSecret, channel } = sealedFor(kind, credentials, setup);
  if (sealedSecret === undefined) throw new Refusal('BAD_USER_INPUT', TRANSPORTS[kind].needsSecret);
  const { id } = await tx.destination.create({
    data: { orgId, name: checkedName(name), kind, sealedSecret, channel },
  });
  return destinationById(tenant, id);
}

/** A new secret or channel brings a dead destination back. */
export async function updateDestination(
  tenant: Tenant,
  setup: OutboxSetup,
  id: number,
  { name, ...credentials }: Credentials & { name?: string },
): Promise<Destination> {
  await lockFor(tenant, 'alert settings');
  const sealed = sealedFor((await destinationById(tenant, id)).kind, credentials, setup);
  await tenant.tx.destination.update({
    where: { orgId: tenant.orgId, id },
    data: {
      ...sealed,
      ...((sealed.sealedSecret ?? sealed.channel) && TRY_AFRESH),
      name: name === undefined ? name : checkedName(name),
    },
  });
  return destinationById(tenant, id);
}

/** Gives those that are dead another chance. */
export async function reviveDestinations({ orgId, tx }: Tenant, ids: number[]): Promise<void> {
  await tx.destination.updateMany({
    where: { orgId, id: { in: ids }, deleted: false, deadReason: { not: null } },
    data: TRY_AFRESH,
  });
}

/** Forgets its secrets and withdraws what waits. The row stays, so that the history can name it. */
export async function closeDestination(tenant: Tenant, id: number): Promise<void> {
  const { orgId, tx } = tenant;
  await lockFor(tenant, 'alert settings');
  await destinationById(tenant, id);
  // As a dead one, it fails whatever a check that is under way still queues for it.
  await tx.destination.update({
    where: { orgId, id },
    data: {
      deleted: true,
      sealedSecret: '',
      sealedSigningSecret: null,
      sealedOldSigningSecret: null,
      deadReason: DELETED,
      notBefore: null,
    },
  });
  await tx.delivery.updateMany({
    where: { orgId, destinationId: id, ...PENDING },
    data: withdrawnFor(DELETED),
  });
}

export async function listDestinations({ orgId, tx }: Tenant, id?: number): Promise<Destination[]> {
  const rows = await tx.destination.findMany({
    where: { orgId, id, deleted: false },
    omit: SECRETS,
    orderBy: { id: 'asc' },
  });
  const waiting = await tx.delivery.groupBy({
    by: ['destinationId'],
    where: { orgId, ...PENDING },
    _count: true,
  });
  return rows.map((row) => ({
    ...row,
    isDirect: TRANSPORTS[row.kind].isDirect,
    state: row.deadReason ? 'DEAD' : row.lastError ? 'RETRYING' : row.lastDeliveredAt ? 'WORKING' : 'UNTRIED',
    pendingDeliveries: waiting.find(({ destinationId }) => destinationId === row.id)?._count ?? 0,
  }));
}

/** The destinations whose last try failed, or that refuse for good. */
export async function destinationFaults({ orgId, tx }: Tenant): Promise<DestinationFault[]> {
  const rows = await tx.destination.findMany({
    where: { orgId, deleted: false },
    select: { id: true, name: true, deadReason: true, lastError: true },
    orderBy: { id: 'asc' },
  });
  return rows.flatMap(({ id, name, deadReason, lastError }) => {
    const cause = deadReason ?? lastError;
    return cause === null
      ? []
      : { destinationId: id, destinationName: name, dead: deadReason !== null, cause };
  });
}

export async function destinationById(tenant: Tenant, id: number): Promise<Destination> {
  return (await listDestinations(tenant, id))[0] ?? notFound('destination');
}

function sealedFor(
  kind: Rows.DestinationKind,
  given: Credentials,
  setup: OutboxSetup,
): { sealedSecret?: string; channel?: string } {
  const { secret, channel } = TRANSPORTS[kind].checked(given, setup);
  return { sealedSecret: secret && setup.vault.seal(secret), channel };
}
