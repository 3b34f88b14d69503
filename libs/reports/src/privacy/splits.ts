import type { BillingMode, Census, Minimum } from '@tokentab/orgs';
import { type Category, OVERHEAD_CATEGORIES } from '@tokentab/telemetry';
import { type Cuts, fewestBehind, shownCuts, shownCutsOfRows } from './cuts';
import type { Portion } from './head-count';

/** The people behind requests that are alike in all that splits a spend. */
export interface SpendPortion extends Portion {
  category: Category;
  billingMode: BillingMode;
  inShares: boolean;
  priced: boolean;
}

type Billed = Pick<SpendPortion, 'billingMode'>;

export const BILLING_CUTS = {
  tokenBilled: ({ billingMode }: Billed): boolean => billingMode === 'TOKEN',
  subscription: ({ billingMode }: Billed): boolean => billingMode === 'SUBSCRIPTION',
  unknownBilling: ({ billingMode }: Billed): boolean => billingMode === 'UNKNOWN',
};

const among =
  (categories: readonly Category[]) =>
  ({ category, inShares }: SpendPortion): boolean =>
    inShares && categories.includes(category);

const WORK_CUTS = {
  narration: among(['NARRATION']),
  // A part and its ratio give the cost that shares are taken over, and so what lies outside them.
  ratios: ({ inShares }: SpendPortion) => inShares,
  overhead: among(OVERHEAD_CATEGORIES),
  mainThread: among(['MAIN']),
  suggestions: among(['SUGGESTION']),
};

const PRICING_CUTS = { unpriced: ({ priced }: SpendPortion) => !priced };

/** A part of a spend that aggregate-only mode may have to withhold. */
export type Split = keyof (typeof BILLING_CUTS & typeof WORK_CUTS & typeof PRICING_CUTS);
export type BillingSplit = keyof typeof BILLING_CUTS;

/** Each cuts the same total in a way of its own. */
export const FAMILIES = {
  billing: family(BILLING_CUTS),
  work: family(WORK_CUTS),
  pricing: family(PRICING_CUTS),
};

function family(cuts: Partial<Cuts<Split, SpendPortion>>): Cuts<Split, SpendPortion> {
  return cuts as Cuts<Split, SpendPortion>;
}

export const shownSplits = (minimum: Minimum | undefined, portions: SpendPortion[]): Split[] =>
  Object.values(FAMILIES).flatMap((cuts) => shownCuts(minimum, cuts, portions));

/** As `shownCutsOfRows`, for every family. */
export function shownSplitsOfRows(
  minimum: Minimum | undefined,
  rows: SpendPortion[][],
  inTotal = shownSplits(minimum, rows.flat()),
  showingNothing: SpendPortion[][] = [],
): Split[][] {
  const byFamily = Object.values(FAMILIES).map((cuts) =>
    shownCutsOfRows(
      minimum,
      cuts,
      rows,
      inTotal.filter((split) => split in cuts),
      showingNothing,
    ),
  );
  return rows.map((_, index) => byFamily.flatMap((shown) => shown[index] ?? []));
}

/** As `fewestBehind`. */
export function fewestBehindSplit(census: Census, split: Split, portions: SpendPortion[]): number {
  const cuts = Object.values(FAMILIES).find((each) => split in each) as Cuts<Split, SpendPortion>;
  return fewestBehind(census, cuts, split, portions);
}
