import { NONE } from '@tokentab/orgs';
import { groupInSlices, mapInSlices, sumOf } from '@tokentab/platform';
import { NANOS_PER_CENT, nanosToCents } from '@tokentab/pricing';
import { type AccountBill, hasTokenTotal } from '../bills/booked';
import type { Covered } from './covered-use';
import { nobodyAt, type Share, shared } from './shares';

const atLeastZero = (nanos: bigint): bigint => (nanos > 0n ? nanos : 0n);

/**
 * On a day that one account's bill covers and another's doesn't yet, the measured cost may be either's. What the bills
 * that have come leave of it is kept, so that such a day never costs less than was measured. `billed` is cents by member.
 */
export async function keptAsMeasured(
  vendor: string,
  bills: AccountBill[],
  billed: Map<number, bigint>,
  covered: Covered[],
): Promise<Share[]> {
  if (!covered.some(({ awaited }) => awaited > 0n)) return [];
  const reports = bills.filter((bill) => !hasTokenTotal(bill));
  /** A member's bills, split between the days that every account covers and the rest. */
  const split = (memberId: number, settledUse: bigint): { settled: bigint; awaited: bigint } => {
    const all = (billed.get(memberId) ?? 0n) * NANOS_PER_CENT;
    const daily = (part: 'settled' | 'awaited'): bigint =>
      sumOf(reports, ({ byDay }) => byDay[part].get(memberId) ?? 0n);
    // An amount for many days together goes first to the use of the settled ones.
    const lump = atLeastZero(all - daily('settled') - daily('awaited'));
    const awaited = daily('awaited') + atLeastZero(lump - atLeastZero(settledUse - daily('settled')));
    return { settled: all - awaited, awaited };
  };

  const byMember = await groupInSlices(covered, ({ memberId }) => memberId);
  const left = await mapInSlices([...byMember], ([memberId, uses]) => {
    const awaitedUse = sumOf(uses, ({ awaited }) => awaited);
    const settledUse = sumOf(uses, ({ nanos }) => nanos.tokenBilled) - awaitedUse;
    const named = memberId === NONE ? { settled: 0n, awaited: 0n } : split(memberId, settledUse);
    const awaited = atLeastZero(awaitedUse - named.awaited);
    return {
      settled: atLeastZero(settledUse - named.settled),
      payers: uses.map((use) => ({ ...use, awaited: awaitedUse && (use.awaited * awaited) / awaitedUse })),
    };
  });
  const payers = left.flatMap((each) => each.payers);
  const unnamed = split(
    NONE,
    sumOf(left, ({ settled }) => settled),
  );
  const cents = nanosToCents(atLeastZero(sumOf(payers, ({ awaited }) => awaited) - unnamed.awaited));
  return shared(cents, payers, [({ awaited }) => awaited], () => nobodyAt(vendor));
}
