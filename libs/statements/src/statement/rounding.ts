import { groupedBy } from '@tokentab/platform';
import { apportionCents } from '@tokentab/pricing';
import type { Month } from '../months';
import type { Accrual } from './accruals';
import {
  type Account,
  addTo,
  byAccount,
  type Figure,
  FIGURES,
  type Figures,
  keyOf,
  type Line,
  noFigures,
} from './lines';

interface Balance extends Account {
  nanos: Figures;
  booked?: Figures;
  due: Figures;
}

/** A month in cents, less what closed statements have booked for it. Every account has a line, if only of zeros. */
export function linesDue(forMonth: Month, accruals: Accrual[], booked: Line[] = []): Line[] {
  const balances = new Map<string, Balance>(
    accruals.map((accrual) => [keyOf(accrual), { ...accrual, due: noFigures() }]),
  );
  for (const line of booked) {
    const balance = balances.get(keyOf(line)) ?? { ...line, nanos: noFigures(), due: noFigures() };
    addTo((balance.booked ??= noFigures()), line.cents);
    balances.set(keyOf(line), balance);
  }

  const all = [...balances.values()].sort(byAccount);
  for (const figure of FIGURES) {
    // Use is billed to the organisation as one sum, and seats one by one.
    const sums = figure === 'seatFee' ? groupedBy(all, ({ memberId }) => memberId).values() : [all];
    for (const parts of sums) settle(parts, figure);
  }
  return all.map(({ memberId, teamId, costCenterId, due }) => ({
    forMonth,
    memberId,
    teamId,
    costCenterId,
    cents: due,
  }));
}

function settle(balances: Balance[], figure: Figure): void {
  const cents = apportionCents(
    balances.map(({ nanos, booked }) => ({ nanos: nanos[figure], bookedCents: booked?.[figure] })),
  );
  balances.forEach(({ due, booked }, index) => {
    due[figure] = (cents[index] as bigint) - (booked?.[figure] ?? 0n);
  });
}
