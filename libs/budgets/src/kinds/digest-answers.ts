import { minimumOf, readerForOthers } from '@tokentab/orgs';
import type { DayRange } from '@tokentab/platform';
import { orNull, totalOutcomes, unlessTooFew } from '@tokentab/reports';
import { cashIn, rankedSavings } from '@tokentab/statements';
import type { Check } from '../alerts/check-scope';
import type { Answers } from '../payload/payload';

const CHANGES = 2;

/** Read as a channel may see them, so that the reports' own privacy holds. */
export async function answersFor({ reader: everyone, now }: Check, week: DayRange): Promise<Answers> {
  const reader = await readerForOthers(everyone);
  const amounts = await unlessTooFew(cashIn(reader, week, now));
  const cash = amounts && orNull(() => amounts.cash);
  const outcomes = await unlessTooFew(totalOutcomes(reader, week));
  const savings = (await unlessTooFew(rankedSavings(reader, week, now))) ?? [];
  const count = (value: bigint | null): number | null => (value === null ? null : Number(value));
  return {
    people: minimumOf(reader)?.people ?? 1,
    paid: amounts && cash !== null ? { cash, seatFees: orNull(() => amounts.seatFee) } : null,
    got:
      outcomes && !outcomes.countsWithheld
        ? {
            commits: count(outcomes.commits),
            pullRequests: count(outcomes.pullRequests),
            costPerCommit: outcomes.costPerCommit,
            leftOutCost: outcomes.leftOutCost,
          }
        : null,
    change: savings
      .map(({ kind, title, saving, estimated }) => ({
        kind,
        title,
        cash: orNull(() => saving.cash),
        subscriptionValue: orNull(() => saving.subscriptionValue),
        unknownBilling: orNull(() => saving.unknownBilling),
        estimated,
      }))
      .filter((saved) => saved.cash || saved.subscriptionValue || saved.unknownBilling)
      .slice(0, CHANGES),
  };
}
