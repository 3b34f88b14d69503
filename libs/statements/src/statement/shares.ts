import { NONE } from '@tokentab/orgs';
import { shareOut } from '@tokentab/pricing';
import type { Payer } from './lines';

export interface Share {
  payer: Payer;
  cents: bigint;
}

export const nobodyAt = (vendor: string): Payer => ({
  memberId: NONE,
  teamId: NONE,
  costCenterId: NONE,
  vendor,
});

/** Shares cents by the first of the weights that any payer has. Where none has, all of it goes to `otherwise`. */
export function shared<Some extends Payer>(
  cents: bigint,
  payers: Some[],
  weights: ((payer: Some) => bigint)[],
  otherwise: () => Payer,
): Share[] {
  if (cents === 0n) return [];
  for (const weightOf of weights) {
    const some = payers.filter((payer) => weightOf(payer) > 0n);
    if (some.length > 0)
      return shareOut(cents, some.map(weightOf)).map((part, index) => ({
        payer: some[index] as Some,
        cents: part,
      }));
  }
  return [{ payer: otherwise(), cents }];
}
