import { countOf, type DayRange } from '@tokentab/platform';
import { displayRoundPercent, displayUsd } from '@tokentab/pricing';
import type { Contributor, Costs } from '../payload/parts';
import type { Fact, Line } from './notice';

export const displayDays = ({ from, to }: DayRange): string => (from === to ? from : `${from} to ${to}`);

export const displayShare = (part: bigint, whole: bigint): string =>
  displayRoundPercent(Number(part) / Number(whole));

/** A payload's lines, each with its sentence in place of its figures. */
export function sentences<Figured extends Omit<Line, 'text'>>(
  lines: Figured[],
  textOf: (line: Figured) => string,
): Line[] {
  return lines.map((line) => ({
    subject: line.subject,
    people: line.people,
    tagSetId: line.tagSetId,
    text: textOf(line),
  }));
}

export const contributorLines = (contributors: Contributor[]): Line[] =>
  sentences(contributors, ({ cost }) => displayUsd(cost));

export const periodFact = (periods: DayRange[]): Fact => ({
  label: 'Period',
  text: periods.map(displayDays).join(' and '),
});

export const timeZoneFact = (timeZone: string): Fact => ({ label: 'Time zone', text: timeZone });

/** The three parts of a cost, which are never shown as one sum. None is called cash, which also takes in seat fees and other charges. */
export function billingSplit(costs: Costs): string {
  const parts = [
    [costs.tokenBilledCost, 'token-billed'],
    [costs.subscriptionValue, 'subscription value'],
    [costs.unknownBillingCost, 'of unknown billing'],
  ] as const;
  const text = parts
    .flatMap(([nanos, words]) => (nanos > 0n ? `${displayUsd(nanos)} ${words}` : []))
    .join(', ');
  return text || 'Nothing was spent';
}

/** Narration's share of some spend. It names the total that it is a share of, unless the message has shown that. */
export function narrationFact({ cost, narrationCost, sourcedCost, people }: Costs, shownCost?: bigint): Fact {
  if (sourcedCost === 0n)
    return { label: 'Narration', text: 'Unknown: no request names its source', people: 0 };
  const named = `the ${displayUsd(sourcedCost)} ${sourcedCost === cost ? 'spent in all' : 'that has a source'}`;
  const whole = sourcedCost === shownCost ? 'cost' : named;
  return {
    label: 'Narration',
    text: `${displayShare(narrationCost, sourcedCost)} of ${whole} (${displayUsd(narrationCost)})`,
    people: people?.narration,
  };
}

/** What every message says about the spend that its figure counts. */
export function spendFacts(
  counted: Costs,
  timeZone: string,
  narration = narrationFact(counted, counted.cost),
): Fact[] {
  const unpriced = counted.unpricedRequests;
  return [
    { label: 'Billing', text: billingSplit(counted), people: counted.people?.billing },
    narration,
    ...(unpriced > 0
      ? [
          {
            label: 'Unpriced',
            text: `${countOf(unpriced, 'request')}, at the client's own figure`,
            people: counted.people?.unpriced,
          },
        ]
      : []),
    timeZoneFact(timeZone),
  ];
}
