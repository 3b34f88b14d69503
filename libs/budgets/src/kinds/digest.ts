import {
  addDays,
  type Day,
  type DayRange,
  HOUR_MS,
  hourOn,
  fiscalPeriodAround,
  sumOf,
  weekdayOf,
} from '@tokentab/platform';
import { spendBy, type Spend } from '@tokentab/reports';
import type { Check } from '../alerts/check-scope';
import { explained, spendOf, topContributors } from '../alerts/contributors';
import { raise } from '../alerts/raise';
import { periodKey, unraised } from '../alerts/raised';
import { loadBudgets } from '../budgets/load';
import { MEASURES } from '../budgets/measures';
import { filterOf, standingsIn } from '../budgets/standings';
import { costsOf } from '../payload/parts';
import type { BudgetInDigest } from '../payload/payload';
import { footprintsOf } from '../privacy';
import { SUBJECT_KINDS } from '../scope';
import { THE_ORG } from '../subjects';
import { answersFor } from './digest-answers';

/** Sends the latest digest that is due. After a long stop, the older ones are skipped. */
export async function checkDigest(check: Check<'weekday' | 'hour'>): Promise<Date> {
  const { rule, org, now, today } = check;
  const dueOn = (day: Day): number => hourOn(day, rule.hour, org.timeZone).getTime();
  let day = addDays(today, -((weekdayOf(today) - rule.weekday + 7) % 7));
  if (dueOn(day) > now.getTime()) day = addDays(day, -7);
  if (dueOn(day) + HOUR_MS > rule.activeSince.getTime()) await sendDigest(check, day);
  // Looked at in between too, since the time zone can change.
  return new Date(Math.min(dueOn(addDays(day, 7)), now.getTime() + HOUR_MS));
}

/** About the seven days before `day`. */
async function sendDigest(check: Check, day: Day): Promise<void> {
  const { reader } = check;
  const week = { from: addDays(day, -7), to: addDays(day, -1) };
  const trigger = { subject: THE_ORG, period: periodKey(week), threshold: 0, limit: 0n, filter: week };
  const fresh = await explained(reader, await unraised(check, [trigger]));
  if (fresh.length === 0) return;

  const spendIn = async (days: DayRange): Promise<Spend> => spendOf(await spendBy(reader, days, ['MEMBER']));
  const spend = await spendIn(week);
  const weekBefore = { from: addDays(day, -14), to: addDays(day, -8) };
  const earlier = await spendIn(weekBefore);
  const { people } = (await footprintsOf(reader, [trigger, { subject: THE_ORG, filter: weekBefore }]))(
    THE_ORG,
  );
  const budgets = await budgetLines(check, week.to);
  const answers = await answersFor(check, week);
  await raise(check, fresh, (some, census) => ({
    kind: 'WEEKLY_DIGEST',
    week,
    lines: [{ subject: THE_ORG, people, cost: spend.cost }, ...budgets],
    totals: { counted: costsOf(spend, census), weekBefore: costsOf(earlier, census), answers },
    contributors: topContributors(some),
  }));
}

/** Each budget's period around the week's last day, in figures that are no single person's. */
async function budgetLines({ reader, org, now }: Check, lastDay: Day): Promise<BudgetInDigest[]> {
  const budgets = (await loadBudgets(reader)).filter(({ paused, scope }) => !paused && scope !== 'MEMBER');
  const lines: BudgetInDigest[] = [];
  for (const budget of budgets) {
    const days = fiscalPeriodAround(lastDay, budget.period, org);
    const standings = await standingsIn(reader, budget, days, now);
    const atLimit = standings.filter(({ spent, limit }) => spent >= limit).length;
    const only = budget.scope.startsWith('EACH') ? undefined : standings[0];
    const unknownBillingCost = sumOf(standings, ({ spend }) => spend.unknownBillingCost);
    const { byBilling, split } = MEASURES[budget.measure];
    const namesUnknown = byBilling && unknownBillingCost > 0n;
    const figure = {
      subject: only?.subject ?? THE_ORG,
      filter: filterOf(budget, days),
      split: namesUnknown ? ('unknownBilling' as const) : split,
    };
    const people =
      only || namesUnknown ? (await footprintsOf(reader, [figure]))(figure.subject).people : undefined;
    lines.push({
      subject: figure.subject,
      people,
      budget: { name: budget.name, measure: budget.measure },
      days,
      standing: only ? { spent: only.spent, limit: only.limit } : null,
      subjects: { kind: SUBJECT_KINDS[budget.scope], count: standings.length, atLimit },
      unknownBillingCost,
    });
  }
  return lines;
}
