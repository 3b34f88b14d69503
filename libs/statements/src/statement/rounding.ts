import { eachInSlices, giveWay, groupInSlices, mapInSlices, sortInSlices } from '@tokentab/platform';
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
export async function linesDue(forMonth: Month, accruals: Accrual[], booked: Line[] = []): Promise<Line[]> {
  const balances = new Map<string, Balance>();
  const balanceOf = ({ memberId, teamId, costCenterId }: Account, nanos: Figures): Balance => ({
    memberId,
    teamId,
    costCenterId,
    nanos,
    due: noFigures(),
  });
  await eachInSlices(accruals, (accrual) => balances.set(keyOf(accrual), balanceOf(accrual, accrual.nanos)));
  await eachInSlices(booked, (line) => {
    const balance = balances.get(keyOf(line)) ?? balanceOf(line, noFigures());
    addTo((balance.booked ??= noFigures()), line.cents);
    balances.set(keyOf(line), balance);
  });

  const all = await sortInSlices([...balances.values()], byAccount);
  for (const figure of FIGURES) {
    await giveWay();
    // Use is billed to the organisation as one sum, and seats one by one.
    const sums =
      figure === 'seatFee' ? (await groupInSlices(all, ({ memberId }) => memberId)).values() : [all];
    await eachInSlices(sums, (parts) => settle(parts, figure));
  }
  return mapInSlices(all, ({ memberId, teamId, costCenterId, due }) => ({
    forMonth,
    memberId,
    teamId,
    costCenterId,
    cents: due,
  }));
}

function settle(all: Balance[], figure: Figure): void {
  const balances = all.filter(({ nanos, booked }) => nanos[figure] !== 0n || booked?.[figure]);
  const cents = apportionCents(
    balances.map(({ nanos, booked }) => ({ nanos: nanos[figure], bookedCents: booked?.[figure] })),
  );
  balances.forEach(({ due, booked }, index) => {
    due[figure] = (cents[index] as bigint) - (booked?.[figure] ?? 0n);
  });
}
