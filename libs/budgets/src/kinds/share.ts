import { type DayRange, rankedBy } from '@tokentab/platform';
import type { Share, Spend, SpendFilter } from '@tokentab/reports';
import { type Check, periodsToCheck } from '../alerts/check-scope';
import { explained, spendOf, topContributors } from '../alerts/contributors';
import { raise } from '../alerts/raise';
import { type Trigger, periodKey, periodsOf, unraisedUnderAnyLimit } from '../alerts/raised';
import { afterMerges } from '../budgets/load';
import { costsOf } from '../payload/parts';
import { spendInScope } from '../subject-spend';

/** The cost that a share is taken over: that of the requests which name a source. */
const baseOf = (spend: Spend): bigint => spend.narration.wholeCost;

export async function checkShare(
  check: Check<'percent' | 'minimumSpend' | 'period' | 'scope'>,
): Promise<undefined> {
  const { reader, rule } = check;
  const kind = rule.kind === 'NARRATION_SHARE' ? 'NARRATION_SHARE' : 'OVERHEAD_SHARE';
  const shareOf = (spend: Spend): Share => (kind === 'NARRATION_SHARE' ? spend.narration : spend.overhead);
  const basisPoints = BigInt(Math.round(rule.percent * 100));

  const scoped = await afterMerges(reader, rule);
  let triggers: (Trigger & { days: DayRange; spend: Spend; filter: SpendFilter })[] = [];
  for (const { days, movedIds } of periodsToCheck(check, rule.period)) {
    const passed = (await spendInScope(reader, scoped, days, movedIds)).filter(({ spend }) => {
      const base = baseOf(spend);
      return base > 0n && base >= rule.minimumSpend && shareOf(spend).cost * 10_000n >= base * basisPoints;
    });
    triggers = triggers.concat(
      passed.map((found) => ({
        ...found,
        days,
        period: periodKey(days),
        threshold: 0,
        limit: basisPoints,
        filter: days,
        split: kind === 'NARRATION_SHARE' ? ('ratios' as const) : ('overhead' as const),
        singledOut: rule.scope === 'MEMBER',
      })),
    );
  }
  await raise(
    check,
    await explained(reader, await unraisedUnderAnyLimit(check, triggers)),
    (some, census) => ({
      kind,
      percent: rule.percent,
      periods: periodsOf(some),
      lines: rankedBy(some, ({ spend }) => shareOf(spend).cost).map(({ subject, days, spend }) => ({
        subject,
        days,
        cost: shareOf(spend).cost,
        sourcedCost: baseOf(spend),
      })),
      totals: {
        counted: costsOf(shareOf(spendOf(some)).spend, census),
        whole: costsOf(spendOf(some), census),
      },
      contributors: topContributors(some, (spend) => shareOf(spend).spend),
    }),
  );
}
