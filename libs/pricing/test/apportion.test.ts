import fc from 'fast-check';
import { expect, test } from 'vitest';
import { apportionCents } from '@tokentab/pricing';

const CENT = 10_000_000n;

test('three thirds of a dollar are a dollar', () => {
  expect(apportionCents([333_333_333n, 333_333_334n, 333_333_333n].map((nanos) => ({ nanos })))).toEqual([
    33n,
    34n,
    33n,
  ]);
});

test('shares add up to their rounded sum, each within a cent, and stay put once booked', () => {
  fc.assert(
    fc.property(fc.array(fc.bigInt({ min: 0n, max: 50n * CENT }), { maxLength: 30 }), (amounts) => {
      const cents = apportionCents(amounts.map((nanos) => ({ nanos })));
      const sum = (values) => values.reduce((all, value) => all + value, 0n);
      expect(sum(cents)).toBe((sum(amounts) + CENT / 2n) / CENT);
      amounts.forEach((nanos, index) =>
        expect(Math.abs(Number(cents[index] * CENT - nanos))).toBeLessThan(Number(CENT)),
      );
      const reversed = amounts.map((nanos, index) => ({ nanos, bookedCents: cents[index] })).reverse();
      expect(apportionCents(reversed).reverse()).toEqual(cents);
    }),
    { seed: 6, numRuns: 300 },
  );
});
