import { sumOf } from '@tokentab/platform';
import { divideRounded } from '@tokentab/pricing';
import type { Outcome } from '@tokentab/telemetry';
import { ratio } from '../spend';
import type { Tallies, Tally } from './sums';

/** What agents did, beside what they cost. Money is in nano-dollars. */
export interface Outcomes extends Record<Exclude<Outcome, 'activeMs'>, bigint | null> {
  activeSeconds: bigint | null;
  editAcceptance: number | null;
  /** Of the sessions whose metrics arrived. */
  coveredCost: bigint | null;
  leftOutCost: bigint | null;
  /** Some of `coveredCost` is on a model with no price. */
  hasUnpriced: boolean | null;
  costPerCommit: bigint | null;
  costPerPullRequest: bigint | null;
  /** Commits of sessions whose requests never arrived. */
  commitsWithoutCost: bigint | null;
  countsWithheld: boolean;
  costsWithheld: boolean;
}

export interface Shown {
  counts: boolean;
  costs: boolean;
}

const sum = <Figure extends string>(tallies: Tally<Figure>[], figure: Figure): bigint =>
  sumOf(tallies, ({ sums }) => BigInt(sums[figure]));

/** A client sends no point for what didn't happen, so where any outcome arrived, the others are 0. */
export function figuresOf({ made, spent }: Tallies, shown: Shown): Outcomes {
  const isKnown = shown.counts && made.length > 0;
  const count = (outcome: Outcome): bigint | null => (isKnown ? sum(made, outcome) : null);
  const covered = spent.filter(({ paired }) => paired);
  const coveredCost = sum(covered, 'cost');
  const withCost = made.filter(({ paired }) => paired);
  const costPer = (outcome: Outcome): bigint | null =>
    isKnown && shown.costs && covered.length > 0 && sum(withCost, outcome) > 0n
      ? divideRounded(coveredCost, sum(withCost, outcome))
      : null;
  const accepted = sum(made, 'editsAccepted');
  return {
    commits: count('commits'),
    pullRequests: count('pullRequests'),
    linesAdded: count('linesAdded'),
    linesRemoved: count('linesRemoved'),
    editsAccepted: count('editsAccepted'),
    editsRejected: count('editsRejected'),
    // Older clients don't time their work.
    activeSeconds: isKnown && sum(made, 'activeMs') > 0n ? divideRounded(sum(made, 'activeMs'), 1000n) : null,
    editAcceptance: isKnown ? ratio(accepted, accepted + sum(made, 'editsRejected')) : null,
    coveredCost: shown.costs ? coveredCost : null,
    leftOutCost: shown.costs ? sum(spent, 'cost') - coveredCost : null,
    hasUnpriced: shown.costs ? sum(covered, 'unpricedRequests') > 0n : null,
    costPerCommit: costPer('commits'),
    costPerPullRequest: costPer('pullRequests'),
    commitsWithoutCost: isKnown && shown.costs ? sum(made, 'commits') - sum(withCost, 'commits') : null,
    countsWithheld: !shown.counts,
    costsWithheld: !shown.costs,
  };
}
