import { eachInSlices, giveWay, groupInSlices, mapInSlices, sortInSlices } from '@tokentab/platform';
import { apportionCents } from '@tokentab/pricing';
import type { Month } from '../months';
import {
  addTo,
  byPayer,
  type Figure,
  type Figures,
  keyOf,
  type Line,
  lineFor,
  MEASURED,
  noFigures,
  type Payer,
} from './lines';

interface Balance {
  line: Line;
  nanos: Figures;
  booked?: Figures;
}

/** A month in cents, as near as may be to what closed statements have booked for it. Every payer has a line, if only of zeros. */
export async function rounded(
  forMonth: Month,
  accruals: (Payer & { nanos: Figures })[],
  booked: Line[] = [],
): Promise<Line[]> {
  const balances = new Map<string, Balance>();
  await eachInSlices(accruals, (accrual) => {
    const known = balances.get(keyOf(accrual));
    if (known) addTo((known.nanos = { ...known.nanos }), accrual.nanos);
    else balances.set(keyOf(accrual), { line: lineFor(accrual, forMonth), nanos: accrual.nanos });
  });
  await eachInSlices(booked, (line) => {
    const balance = balances.get(keyOf(line));
    if (balance) addTo((balance.booked ??= noFigures()), line.cents);
  });

  const all = await sortInSlices([...balances.values()], (a, b) => byPayer(a.line, b.line));
  // A vendor bills use as one sum, and seats one by one.
  const byVendor = await groupInSlices(all, ({ line }) => line.vendor);
  const bySeat = await groupInSlices(all, ({ line }) => `${line.memberId} ${line.vendor}`);
  for (const figure of MEASURED) {
    await giveWay();
    await eachInSlices((figure === 'seatFee' ? bySeat : byVendor).values(), (parts) => settle(parts, figure));
  }
  return mapInSlices(all, ({ line }) => line);
}

function settle(all: Balance[], figure: Figure): void {
  const balances = all.filter(({ nanos }) => nanos[figure] !== 0n);
  const cents = apportionCents(
    balances.map(({ nanos, booked }) => ({ nanos: nanos[figure], bookedCents: booked?.[figure] })),
  );
  balances.forEach(({ line }, index) => (line.cents[figure] = cents[index] as bigint));
}
