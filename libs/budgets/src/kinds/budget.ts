import { tagsOf } from '@tokentab/ledger';
import { type Census, labelNames } from '@tokentab/orgs';
import { type DayRange, fiscalPeriodAround, HOUR_MS, midnightAfter } from '@tokentab/platform';
import type { SpendFilter } from '@tokentab/reports';
import { type Check, movedIn, periodsThatAlert, periodsToCheck } from '../alerts/check-scope';
import { type Explained, explained, spendOf, topContributors } from '../alerts/contributors';
import { raise } from '../alerts/raise';
import { type Trigger, periodKey, periodsOf, unraised, unraisedUnderAnyLimit } from '../alerts/raised';
import { conditionsOf } from '../budgets/filter';
import { type Budget, budgetById } from '../budgets/load';
import { historyBefore } from '../budgets/forecast';
import { headroomOf } from '../budgets/headroom';
import { MEASURES } from '../budgets/measures';
import {
  allStandingsIn,
  filterOf,
  type Standing,
  standingsIn,
  thresholdReached,
  withOutlook,
} from '../budgets/standings';
import { costsOf } from '../payload/parts';
import type { Figures } from '../payload/payload';

interface BudgetTrigger extends Standing, Trigger {
  days: DayRange;
  filter: SpendFilter;
}

export async function checkThresholds(check: Check<'budgetId'>): Promise<Date | undefined> {
  const budget = await budgetById(check.reader, check.rule.budgetId);
  if (budget.paused && !check.collect) return;
  let crossings: BudgetTrigger[] = [];
  // Cash also moves with the calendar, the roster and the bills, which the ledger knows nothing of.
  const isCash = budget.measure === 'CASH';
  for (const { days, movedIds } of periodsToCheck(
    isCash ? { ...check, moved: undefined } : check,
    budget.period,
  )) {
    const standings = await (movedIds && budget.scope !== 'ORG'
      ? standingsIn(check.reader, budget, days, check.now, movedIds)
      : allStandingsIn(check.reader, budget, days, check.now));
    crossings = crossings.concat(crossingsOf(budget, standings, days));
  }
  const fresh = await explained(check.reader, await unraised(check, crossings));
  const countsOnly = await conditionsInWords(check, budget, fresh);
  await raise(check, fresh, (some, census) => ({
    kind: 'BUDGET_THRESHOLD',
    ...commonFigures(budget, countsOnly, some, census),
    highestPercent: some.reduce((top, { threshold }) => Math.max(top, threshold), 0),
    lines: some.map(({ subject, days, spent, limit, threshold }) => ({
      subject,
      days,
      spent,
      limit,
      percent: threshold,
    })),
  }));
  if (!isCash) return undefined;
  const midnight = midnightAfter(check.today, check.org.timeZone);
  return new Date(Math.min(check.now.getTime() + HOUR_MS, midnight.getTime()));
}

export async function roomToThreshold(check: Check<'budgetId'>): Promise<bigint | undefined> {
  const { reader, org, rule, now } = check;
  const budget = await budgetById(reader, rule.budgetId);
  const periods = periodsThatAlert(budget.period, now, org);
  const room = await headroomOf(reader, budget, periods, now);
  if (room === undefined || budget.paused) return room;
  // A threshold that was passed unseen, as before the budget was made, is raised by the next request.
  for (const days of periods) {
    const crossings = crossingsOf(budget, await allStandingsIn(reader, budget, days, now), days);
    if ((await unraised(check, crossings)).length > 0) return undefined;
  }
  return room;
}

function crossingsOf(budget: Budget, standings: Standing[], days: DayRange): BudgetTrigger[] {
  return standings.flatMap((standing) => {
    const threshold = thresholdReached(budget, standing);
    return threshold === undefined ? [] : triggerOf(budget, standing, days, threshold);
  });
}

export async function checkForecast(check: Check<'budgetId'>): Promise<undefined> {
  const { reader, org, now, today } = check;
  const budget = await budgetById(reader, check.rule.budgetId);
  const days = fiscalPeriodAround(today, budget.period, org);
  const history = historyBefore(today);
  const movedIds = movedIn(check, { from: history.from < days.from ? history.from : days.from, to: days.to });
  if ((budget.paused && !check.collect) || movedIds?.length === 0) return;

  // Once the limit is reached there is nothing left to foresee, and the budget's own threshold has said so.
  const announced = budget.thresholdPercents.includes(100);
  const open = (await standingsIn(reader, budget, days, now, movedIds))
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
  const fresh = await explained(reader, await unraisedUnderAnyLimit(check, passing));
  const countsOnly = await conditionsInWords(check, budget, fresh);
  await raise(check, fresh, (some, census) => ({
    kind: 'BUDGET_FORECAST',
    ...commonFigures(budget, countsOnly, some, census),
    lines: some.map(({ subject, spent, limit, forecast, runsOutOn }) => ({
      subject,
      days,
      spent,
      limit,
      forecast: forecast ?? 0n,
      runsOutOn,
    })),
  }));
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

type CountsOnly = Figures<'BUDGET_FORECAST'>['budget']['countsOnly'];

/** A key keeps its number, since its name may be a person's. */
async function conditionsInWords(
  { reader, org }: Check,
  { filter }: Budget,
  triggers: Trigger[],
): Promise<CountsOnly> {
  const conditions: CountsOnly = [];
  for (const { dimension, names } of triggers.length > 0 ? conditionsOf(filter) : []) {
    const labels =
      dimension === 'TEAM' || dimension === 'COST_CENTER' ? await labelNames(reader, dimension) : undefined;
    conditions.push({
      dimension: tagsOf(org).find((tag) => tag.dimension === dimension)?.attribute ?? dimension,
      names: names.map((name) => labels?.get(Number(name)) ?? name),
    });
  }
  return conditions;
}

function commonFigures(
  budget: Budget,
  countsOnly: CountsOnly,
  triggers: (BudgetTrigger & Explained)[],
  census: Census,
): Omit<Figures<'BUDGET_FORECAST'>, 'kind' | 'lines'> {
  const { name, measure, limitNanos } = budget;
  const { part } = MEASURES[measure];
  const whole = spendOf(triggers);
  return {
    budget: {
      name,
      measure,
      limit: limitNanos,
      countsOnly,
      ...(budget.onLimit === 'STOP' && { stops: true }),
    },
    periods: periodsOf(triggers),
    totals: { counted: costsOf(part(whole), census), whole: costsOf(whole, census) },
    contributors: topContributors(triggers, part),
  };
}
