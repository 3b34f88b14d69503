import { tagsOf } from '@tokentab/ledger';
import type { Census } from '@tokentab/orgs';
import { type DayRange, periodAround } from '@tokentab/platform';
import type { SpendFilter } from '@tokentab/reports';
import { type Check, movedIn, periodsToCheck } from '../alerts/check-scope';
import { type Explained, explained, spendOf, topContributors } from '../alerts/contributors';
import { raise } from '../alerts/raise';
import { type Trigger, periodKey, periodsOf, unraised, unraisedUnderAnyLimit } from '../alerts/raised';
import { conditionsOf } from '../budgets/filter';
import { type Budget, budgetById } from '../budgets/load';
import { historyBefore } from '../budgets/forecast';
import { headroomOf } from '../budgets/headroom';
import { MEASURES } from '../budgets/measures';
import { filterOf, type Standing, standingsIn, thresholdReached, withOutlook } from '../budgets/standings';
import { costsOf } from '../payload/parts';
import type { Figures } from '../payload/payload';

interface BudgetTrigger extends Standing, Trigger {
  days: DayRange;
  filter: SpendFilter;
}

export async function checkThresholds(check: Check<'budgetId'>): Promise<undefined> {
  const budget = await budgetById(check.reader, check.rule.budgetId);
  if (budget.paused && !check.collect) return;
  let crossings: BudgetTrigger[] = [];
  for (const { days, movedIds } of periodsToCheck(check, budget.period)) {
    const standings = await standingsIn(check.reader, budget, days, movedIds);
    crossings = crossings.concat(
      standings.flatMap((standing) => {
        const threshold = thresholdReached(budget, standing);
        return threshold === undefined ? [] : triggerOf(budget, standing, days, threshold);
      }),
    );
  }
  await raise(check, await explained(check.reader, await unraised(check, crossings)), (some, census) => ({
    kind: 'BUDGET_THRESHOLD',
    ...commonFigures(check, budget, some, census),
    highestPercent: some.reduce((top, { threshold }) => Math.max(top, threshold), 0),
    lines: some.map(({ subject, days, spent, limit, threshold }) => ({
      subject,
      days,
      spent,
      limit,
      percent: threshold,
    })),
  }));
}

export async function roomToThreshold({
  reader,
  rule,
  today,
}: Check<'budgetId'>): Promise<bigint | undefined> {
  const budget = await budgetById(reader, rule.budgetId);
  return headroomOf(reader, budget, periodAround(today, budget.period));
}

export async function checkForecast(check: Check<'budgetId'>): Promise<undefined> {
  const { reader, org, now, today } = check;
  const budget = await budgetById(reader, check.rule.budgetId);
  const days = periodAround(today, budget.period);
  const history = historyBefore(today);
  const movedIds = movedIn(check, { from: history.from < days.from ? history.from : days.from, to: days.to });
  if ((budget.paused && !check.collect) || movedIds?.length === 0) return;

  // Once the limit is reached there is nothing left to foresee, and the budget's own threshold has said so.
  const announced = budget.thresholdPercents.includes(100);
  const open = (await standingsIn(reader, budget, days, movedIds))
    .filter(({ spent, limit }) => spent < limit || !announced)
    .map((standing) => triggerOf(budget, standing, days, 100));
  const outlooks = await withOutlook(reader, budget, await unraised(check, open), {
    days,
    now,
    timeZone: org.timeZone,
  });
  const passing = outlooks
    .filter(({ forecast, limit }) => forecast !== null && forecast > limit)
    // An outlook's own `days` are its burn-down.
    .map((outlook) => ({ ...outlook, days }));
  await raise(
    check,
    await explained(reader, await unraisedUnderAnyLimit(check, passing)),
    (some, census) => ({
      kind: 'BUDGET_FORECAST',
      ...commonFigures(check, budget, some, census),
      lines: some.map(({ subject, spent, limit, forecast, runsOutOn }) => ({
        subject,
        days,
        spent,
        limit,
        forecast: forecast ?? 0n,
        runsOutOn,
      })),
    }),
  );
}

function triggerOf(budget: Budget, standing: Standing, days: DayRange, threshold: number): BudgetTrigger {
  return {
    ...standing,
    days,
    period: periodKey(days),
    threshold,
    filter: filterOf(budget, days),
    split: MEASURES[budget.measure].split,
    singledOut: standing.ownLimit,
  };
}

function commonFigures(
  { org }: Pick<Check, 'org'>,
  budget: Budget,
  triggers: (BudgetTrigger & Explained)[],
  census: Census,
): Omit<Figures<'BUDGET_FORECAST'>, 'kind' | 'lines'> {
  const { name, measure, limitNanos } = budget;
  const { part } = MEASURES[measure];
  const whole = spendOf(triggers);
  const countsOnly = conditionsOf(budget.filter).map(({ dimension, names }) => ({
    dimension: tagsOf(org).find((tag) => tag.dimension === dimension)?.attribute ?? dimension,
    names,
  }));
  return {
    budget: { name, measure, limit: limitNanos, countsOnly },
    periods: periodsOf(triggers),
    totals: { counted: costsOf(part(whole), census), whole: costsOf(whole, census) },
    contributors: topContributors(triggers, part),
  };
}
