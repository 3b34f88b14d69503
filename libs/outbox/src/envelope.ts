import { memberById, personOf, type Reader, readerForOthers } from '@tokentab/orgs';
import type { Rows, Tenant } from '@tokentab/platform';
import type { Outcome } from './outcome';
import type { OutboxSetup } from './setup';
import { TRANSPORTS } from './transport';

/** Posts a message that is ready. It needs no transaction. */
export type Send = () => Promise<Outcome>;

const undeliverable =
  (cause: string): Send =>
  async () => ({ kind: 'undeliverable', cause });

/**
 * Words a delivery by today's names and privacy setting: a channel reads as an overseer who is none of the
 * members, and a direct message as its member.
 */
export async function prepare(
  tenant: Tenant,
  setup: OutboxSetup,
  destination: Rows.Destination,
  { id: deliveryId, messageId, memberId, plain }: Rows.Delivery,
): Promise<Send> {
  const { kind, sealedSecret, channel } = destination;
  const transport = TRANSPORTS[kind];
  const member = memberId === null ? undefined : await memberById(tenant, await personOf(tenant, memberId));
  if (member?.email === null) return undeliverable('The member has no email address.');
  const reader: Reader = member
    ? { ...tenant, visibility: { kind: 'self', memberId: member.id } }
    : await readerForOthers(tenant);
  const message = await setup.messages.read(reader, messageId, transport.maxLines);
  if (!message) return undeliverable('It is about one person, and the organisation shows only groups.');

  return async () => {
    let secret: string;
    let signingSecrets: string[];
    try {
      secret = setup.vault.open(sealedSecret);
      signingSecrets = signingNow(destination).map((sealed) => setup.vault.open(sealed));
    } catch {
      return { kind: 'retry', cause: 'The secret was stored under another SECRET_KEY.' };
    }
    const email = member?.email ?? null;
    return transport.send({ deliveryId, message, secret, signingSecrets, channel, email, plain }, setup);
  };
}

function signingNow({
  sealedSigningSecret,
  sealedOldSigningSecret,
  overlapEndsAt,
}: Rows.Destination): string[] {
  const overlaps = overlapEndsAt !== null && overlapEndsAt > new Date();
  return [sealedSigningSecret, overlaps ? sealedOldSigningSecret : null].filter((sealed) => sealed !== null);
}
