import type { BillingMode } from '@tokentab/orgs';
import { sumOf } from '@tokentab/platform';
import type { BillingSplit } from './privacy/splits';
import { type Figure, unless } from './privacy/withheld';

/** Nano-dollars, by how they were paid. */
export interface Amount {
  cash: Figure;
  subscriptionValue: Figure;
  unknownBilling: Figure;
  /** For ranking. It is not cash. */
  total: bigint;
}

/** `shown` is the splits that may be shown, where not all may. */
export function amountOf<Item>(
  items: readonly Item[],
  modeOf: (item: Item) => unknown,
  nanosOf: (item: Item) => bigint,
  shown?: readonly string[],
): Amount {
  const billedAs = (mode: BillingMode, split: BillingSplit): Figure =>
    unless(
      shown?.includes(split) === false,
      sumOf(items, (item) => (modeOf(item) === mode ? nanosOf(item) : 0n)),
    );
  return {
    cash: billedAs('TOKEN', 'tokenBilled'),
    subscriptionValue: billedAs('SUBSCRIPTION', 'subscription'),
    unknownBilling: billedAs('UNKNOWN', 'unknownBilling'),
    total: sumOf(items, nanosOf),
  };
}
