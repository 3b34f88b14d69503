import type { BillingMode } from '@tokentab/orgs';
import { sumOf } from '@tokentab/platform';

/** Nano-dollars, by how they were paid. */
export interface Amount {
  cash: bigint;
  subscriptionValue: bigint;
  unknownBilling: bigint;
  /** For ranking. It is not cash. */
  total: bigint;
}

export function amountOf<Item>(
  items: readonly Item[],
  modeOf: (item: Item) => unknown,
  nanosOf: (item: Item) => bigint,
): Amount {
  const billedAs = (mode: BillingMode): bigint =>
    sumOf(items, (item) => (modeOf(item) === mode ? nanosOf(item) : 0n));
  return {
    cash: billedAs('TOKEN'),
    subscriptionValue: billedAs('SUBSCRIPTION'),
    unknownBilling: billedAs('UNKNOWN'),
    total: sumOf(items, nanosOf),
  };
}
