import { randomBytes } from 'node:crypto';
import { HOUR_MS, lockFor, Refusal, type Tenant } from '@tokentab/platform';
import { createDestination, destinationById, TRY_AFRESH } from '../destinations';
import type { OutboxSetup } from '../setup';

/** The only time that a signing secret is given out. */
export interface NewWebhook {
  id: number;
  secret: string;
}

export const MAX_SIGNING_OVERLAP_HOURS = 720;

export async function createWebhook(
  tenant: Tenant,
  setup: OutboxSetup,
  input: { name: string; url: string },
): Promise<NewWebhook> {
  const { id } = await createDestination(tenant, setup, 'SIGNED_WEBHOOK', input);
  return rotateSigningSecret(tenant, setup, id, 0);
}

/** Until the overlap ends, the secret that it replaces signs too, so that the receiver can change over without a gap. */
export async function rotateSigningSecret(
  tenant: Tenant,
  { vault }: OutboxSetup,
  id: number,
  overlapHours: number,
): Promise<NewWebhook> {
  if (overlapHours < 0 || overlapHours > MAX_SIGNING_OVERLAP_HOURS)
    throw new Refusal(
      'BAD_USER_INPUT',
      `The overlap must be from 0 to ${MAX_SIGNING_OVERLAP_HOURS} hours.`,
      'overlapHours',
    );
  await lockFor(tenant, 'alert settings');
  if ((await destinationById(tenant, id)).kind !== 'SIGNED_WEBHOOK')
    throw new Refusal('BAD_USER_INPUT', 'Only a signed webhook has a signing secret.', 'id');
  const where = { orgId: tenant.orgId, id };
  const { sealedSigningSecret } = await tenant.tx.destination.findUniqueOrThrow({ where });
  const secret = `whsec_${randomBytes(32).toString('base64')}`;
  const overlaps = overlapHours > 0;
  await tenant.tx.destination.update({
    where,
    data: {
      ...TRY_AFRESH,
      sealedSigningSecret: vault.seal(secret),
      sealedOldSigningSecret: overlaps ? sealedSigningSecret : null,
      overlapEndsAt: overlaps ? new Date(Date.now() + overlapHours * HOUR_MS) : null,
    },
  });
  return { id, secret };
}
