import { PROFILE_DIMENSIONS } from '@tokentab/dimensions';
import { memoized } from '@tokentab/platform';
import type { Profile, Sender } from '@tokentab/telemetry';

const BETWEEN_FIELDS = '\x1f';

const SENDER_FIELDS: (keyof Sender)[] = ['email', 'enduserId', 'accountId', 'installationId'];

/** These go by position, so the list never changes. */
// prettier-ignore
const FIXED_FIELDS: (keyof Profile)[] = [
  'codingAgent', 'model', 'clientVersion', 'source', 'provider', 'plan', 'seatType', 'authMode', 'speed', 'status',
  'subagentType', 'skill', 'cacheOutcome', 'cacheMissCause', 'repository', 'team', 'costCenter',
];
/** Any other field follows as `field=text` where it has a value, so adding one leaves waiting batches readable. */
const NAMED_FIELDS: (keyof Profile)[] = [
  ...PROFILE_DIMENSIONS.map(({ field }) => field).filter((field) => !FIXED_FIELDS.includes(field)),
  'account',
  'serviceTier',
];

export const PROFILE_FIELDS = [...FIXED_FIELDS, ...NAMED_FIELDS];

/** An absent field joins as empty text. */
export function senderPiece(sender: Sender): string {
  return SENDER_FIELDS.map((field) => sender[field]).join(BETWEEN_FIELDS);
}

export function profilePiece(profile: Profile): string {
  const texts = FIXED_FIELDS.map((field) => profile[field]);
  for (const field of NAMED_FIELDS) if (profile[field]) texts.push(`${field}=${profile[field]}`);
  return texts.join(BETWEEN_FIELDS);
}

export const senderReader = (): ((piece?: string) => Sender) => pieceReader(SENDER_FIELDS, []);
export const profileReader = (): ((piece?: string) => Profile) => pieceReader(FIXED_FIELDS, NAMED_FIELDS);

function pieceReader<Value>(fixed: string[], named: string[]): (piece?: string) => Value {
  return remembering((piece) => {
    const texts = piece.split(BETWEEN_FIELDS);
    if (texts.length < fixed.length) throw new Error('The batch is damaged.');
    const entries = fixed.map((field, index) => [field, texts[index] || undefined]);
    for (const text of texts.slice(fixed.length)) {
      const field = named.find((name) => text.startsWith(`${name}=`));
      // Dropping it would lose what a newer release has acknowledged.
      if (!field) throw new Error("The batch has a field that this release doesn't know.");
      entries.push([field, text.slice(field.length + 1)]);
    }
    return Object.fromEntries(entries) as Value;
  });
}

/** Equal pieces come out as the same object. */
export function remembering<Value>(read: (piece: string) => Value): (piece?: string) => Value {
  const known = memoized(read);
  return (piece = '') => known(piece);
}
