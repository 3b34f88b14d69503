import type { Reader } from '@tokentab/orgs';
import { rankedBy } from '@tokentab/platform';
import { type Figure, orNull, type SpendFilter, WITHHELD } from '@tokentab/reports';
import type { Category } from '@tokentab/telemetry';
import { onSeats } from './on-seats';
import { type ModelChoice, onCache, onModel, onOverhead, onPremiums, USUAL_CHOICE } from './on-tokens';
import { type Opportunity, type OpportunityKind, TOO_FEW } from './opportunity';

export interface RankedOpportunity extends Opportunity {
  estimated: boolean;
  /** The others in the list that may count some of the same money. */
  overlaps: OpportunityKind[];
}

/** Of those that can never count the same money. */
const APART: OpportunityKind[][] = [
  ['CHEAPER_MODEL', 'FAST_MODE'],
  ['FEWER_SEATS', 'MORE_SEATS'],
];

const CATEGORIES: Partial<Record<OpportunityKind, Category[]>> = {
  DISABLE_NARRATION: ['NARRATION'],
  SHORT_NOTES_NARRATION: ['NARRATION'],
  DISABLE_SUGGESTIONS: ['SUGGESTION'],
};

/** Those that would have saved anything: the most cash first, then the most of unknown billing, and then the most quota. */
export async function rankedSavings(
  reader: Reader,
  filter: SpendFilter,
  now: Date,
  choice: ModelChoice = USUAL_CHOICE,
): Promise<RankedOpportunity[]> {
  const all = [
    ...(await onOverhead(reader, filter)),
    await onCache(reader, filter),
    await onModel(reader, filter, choice),
    ...(await onPremiums(reader, filter)),
    ...(await onSeats(reader, filter, now)),
  ];
  // A withheld figure ranks as 0, or its place would tell of it.
  const seen = (figure: Figure): bigint => orNull(() => figure) ?? 0n;
  const partsOf = ({ saving }: Opportunity): Figure[] => [
    saving.cash,
    saving.subscriptionValue,
    saving.unknownBilling,
  ];
  let found = all.filter((one) => partsOf(one).some((part) => part !== 0n));
  for (const part of ['subscriptionValue', 'unknownBilling', 'cash'] as const)
    found = rankedBy(found, ({ saving }) => seen(saving[part]));

  const categories = { ...CATEGORIES, CHEAPER_MODEL: choice.categories };
  const overlap = (a: OpportunityKind, b: OpportunityKind): boolean =>
    a !== b &&
    !APART.some((pair) => pair.includes(a) && pair.includes(b)) &&
    (categories[a]?.some((category) => categories[b]?.includes(category) ?? true) ?? true);
  const kinds = found.map(({ kind }) => kind);
  return found.map((one) => ({
    ...one,
    evidence: partsOf(one).every((part) => part === WITHHELD) ? TOO_FEW : one.evidence,
    estimated: one.assumptions.length > 0,
    overlaps: kinds.filter((kind) => overlap(one.kind, kind)),
  }));
}
