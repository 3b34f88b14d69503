import { NANOS_PER_CENT, nanosToCents } from './money';

/**
 * Rounds amounts to cents that add up to their rounded sum. Each goes down or up, never further, and the largest
 * remainders go up. A share that is already booked at one of its two cents keeps it if the sum allows, so that a
 * change to one share doesn't shift cents among the rest. No amount is negative.
 */
export function apportionCents(shares: { nanos: bigint; bookedCents?: bigint }[]): bigint[] {
  const parts = shares.map(({ nanos, bookedCents }) => {
    const cents = nanos / NANOS_PER_CENT;
    const claim = bookedCents === cents + 1n ? 1 : bookedCents === cents && cents > 0n ? -1 : 0;
    return { cents, claim, remainder: Number(nanos % NANOS_PER_CENT) };
  });
  const total = nanosToCents(sum(shares.map(({ nanos }) => nanos)));
  const spare = parts.reduce((left, { cents }) => left - cents, total);
  const roundedUp = parts
    .filter(({ remainder }) => remainder > 0)
    .sort((a, b) => b.claim - a.claim || b.remainder - a.remainder)
    .slice(0, Number(spare));
  for (const part of roundedUp) part.cents++;
  return parts.map(({ cents }) => cents);
}

/** Cents that add up to the rounded sum of the amounts, of which any may be negative. */
export function roundTogether(nanos: bigint[]): bigint[] {
  return wholeParts(nanos, NANOS_PER_CENT, nanosToCents(sum(nanos)));
}

/** Splits whole cents by weights, of which none is negative and not all are 0. */
export function shareOut(cents: bigint, weights: bigint[]): bigint[] {
  return wholeParts(
    weights.map((weight) => cents * weight),
    sum(weights),
    cents,
  );
}

const sum = (amounts: bigint[]): bigint => amounts.reduce((total, amount) => total + amount, 0n);

/** Each fraction goes down, and then those with the largest remainders go up until they make the total. */
function wholeParts(numerators: bigint[], denominator: bigint, total: bigint): bigint[] {
  const parts = numerators.map((numerator) => {
    const remainder = ((numerator % denominator) + denominator) % denominator;
    return { whole: (numerator - remainder) / denominator, remainder: Number(remainder) };
  });
  const spare = Number(total - sum(parts.map(({ whole }) => whole)));
  for (const part of parts.toSorted((a, b) => b.remainder - a.remainder).slice(0, spare)) part.whole++;
  return parts.map(({ whole }) => whole);
}
