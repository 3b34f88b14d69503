import { DEFINITIONS } from '@tokentab/dimensions';
import { displayUsd } from '@tokentab/pricing';
import { type BudgetMeasure, MEASURES } from '../budgets/measures';
import type { Costs } from '../payload/parts';
import type { PayloadOf } from '../payload/payload';
import type { Fact, Notice } from './notice';
import { contributorLines, displayDays, narrationFact, periodFact, sentences, spendFacts } from './phrases';

/** From this share of what a budget counts, narration is the first thing to cut. */
const NOTABLE_NARRATION_PERCENT = 10n;

export function wordThreshold(payload: PayloadOf<'BUDGET_THRESHOLD'>): Notice {
  const { budget, highestPercent, lines } = payload;
  const isStopping = budget.stops && highestPercent >= 100;
  return {
    ...background(payload),
    title: `Budget “${budget.name}” passed ${highestPercent}%${isStopping ? ', and has stopped work' : ''}`,
    ...(isStopping && { action: 'To let the work go on, an admin can grant an extra for this period.' }),
    lines: sentences(
      lines,
      (line) => `${against(budget.measure, line)}, ${displayDays(line.days)}, past ${line.percent}%`,
    ),
  };
}

export function wordForecast(payload: PayloadOf<'BUDGET_FORECAST'>): Notice {
  const { budget, lines } = payload;
  return {
    ...background(payload),
    title: `Budget “${budget.name}” is on course to run out`,
    lines: sentences(lines, (line) => {
      const outlook = `forecast to reach ${displayUsd(line.forecast)} and run out on ${line.runsOutOn}`;
      return `${against(budget.measure, line)}, ${displayDays(line.days)}, ${outlook}`;
    }),
  };
}

export function against(measure: BudgetMeasure, { spent, limit }: { spent: bigint; limit: bigint }): string {
  return `${displayUsd(spent)} of ${displayUsd(limit)} in ${MEASURES[measure].words}`;
}

function background(
  payload: PayloadOf<'BUDGET_THRESHOLD' | 'BUDGET_FORECAST'>,
): Omit<Notice, 'title' | 'lines'> {
  const { budget, periods, totals, timeZone, contributors } = payload;
  const { counted, whole } = totals;
  const { byBilling, words } = MEASURES[budget.measure];
  // Narration is all of a budget on narration, which says nothing. There, as on overhead, its share is of all spend.
  const narration = narrationFact(byBilling ? counted : whole, counted.cost);
  const facts: Fact[] = spendFacts(counted, timeZone, narration);
  if (byBilling && whole.unknownBillingCost > 0n) {
    const text = `${displayUsd(whole.unknownBillingCost)} of unknown billing, which may belong here`;
    facts.push({ label: 'Not counted', text, people: whole.people?.billing });
  }
  if (budget.countsOnly.length > 0) {
    const text = budget.countsOnly.map(conditionWords).join(', ');
    facts.push({ label: 'Counts only', text });
  }
  return {
    facts,
    terms: [{ label: 'Limit', text: `${displayUsd(budget.limit)} in ${words}` }, periodFact(periods)],
    contributors: contributorLines(contributors),
    action: budgetAction(budget.measure, counted),
    page: '/budgets',
    day: periods.at(-1)?.from,
  };
}

function budgetAction(measure: BudgetMeasure, { narrationCost, sourcedCost }: Costs): string {
  if (narrationCost > 0n && narrationCost * 100n >= sourcedCost * NOTABLE_NARRATION_PERCENT)
    return "Cut narration first: the dashboard's narration page has the setting for each member, and what it saves.";
  return measure === 'SUBSCRIPTION_VALUE'
    ? 'Pace the work or move it to a smaller model, before the seat locks anyone out.'
    : 'Check with the top contributors that this is meant, and raise the limit if it is.';
}

/** A phrase of "claude-opus-*, in acme/api or acme/web, with the skill review". */
function conditionWords({ dimension, names }: { dimension: string; names: string[] }, index: number): string {
  const either = names.join(' or ');
  if (dimension === 'MODEL') return either;
  if (dimension === 'REPOSITORY') return index === 0 ? either : `in ${either}`;
  const noun = DEFINITIONS.find(({ name }) => name === dimension)?.noun[0] ?? dimension;
  return `${index === 0 ? '' : 'with '}the ${noun} ${either}`;
}
