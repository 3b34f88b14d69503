import { storable } from './otlp/storable';
import type { Sender } from './records';

/** Our settings make the client say in this header who is at the keyboard. */
export const NAME_HEADER = 'Tokentab-User';

/** Such as `$USER` or `%USERNAME%`. Claude Code expands nothing in its settings, so a whole fleet would have this name. */
export const isUnexpanded = (name: string): boolean => /\$[{(]?[A-Za-z_]|%[A-Za-z_]\w+%/.test(name);

/** The header names a sender who has no other name. */
export function named(sender: Sender, header: string | undefined): Sender {
  const email = usable(sender.email);
  const enduserId = usable(sender.enduserId) ?? (email ? undefined : usable(header && storable(header)));
  return { ...sender, email, enduserId };
}

const usable = (name: string | undefined): string | undefined =>
  name && !isUnexpanded(name) ? name : undefined;
