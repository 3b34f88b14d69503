import { countOf } from '@tokentab/platform';
import { displayUsd } from '@tokentab/pricing';
import { MEASURES } from '../budgets/measures';
import type { Answers, BudgetInDigest, PayloadOf } from '../payload/payload';
import { against } from './budgets';
import { type Fact, type Line, type Notice, WITHHELD_TEXT } from './notice';
import { billingSplit, contributorLines, displayDays, spendFacts } from './phrases';

export function wordDigest(payload: PayloadOf<'WEEKLY_DIGEST'>): Notice {
  const { week, lines, totals, timeZone, contributors } = payload;
  const anyOver = lines.some((line) => 'budget' in line && line.subjects.atLimit > 0);
  return {
    title: `Your coding agents, ${displayDays(week)}`,
    lines: lines.map((line): Line => {
      const { subject, people } = line;
      return 'budget' in line
        ? { subject, people, text: budgetSentence(line), aside: true }
        : { subject, people, text: `${displayUsd(line.cost)} in total cost` };
    }),
    facts: [
      ...(totals.answers ? answerFacts(totals.answers) : []),
      ...spendFacts(totals.counted, timeZone),
      {
        label: 'The week before',
        text: billingSplit(totals.weekBefore),
        people: totals.weekBefore.people?.billing,
      },
    ],
    contributors: contributorLines(contributors),
    ...digestAction(totals, anyOver),
  };
}

function answerFacts({ people, paid, got, change }: Answers): Fact[] {
  const seats = paid?.seatFees ? `, of which ${displayUsd(paid.seatFees)} for seats` : '';
  const steps =
    change.map(changeWords).join('. ') +
    (change.length > 1 ? ". They may overlap, and then don't add up" : '');
  return [
    {
      label: 'What we paid',
      text: paid ? `${displayUsd(paid.cash)} in cash${seats}` : WITHHELD_TEXT,
      people,
    },
    { label: 'What we got', text: got ? gotWords(got) : WITHHELD_TEXT, people },
    { label: 'What to change', text: steps || 'No saving to show', people },
  ];
}

function gotWords({
  commits,
  pullRequests,
  costPerCommit,
  leftOutCost,
}: NonNullable<Answers['got']>): string {
  if (commits === null) return "Unknown: no client's metrics arrived";
  const each = costPerCommit === null ? '' : `, at ${displayUsd(costPerCommit)} a commit`;
  const leftOut = each && leftOutCost ? ` (without ${displayUsd(leftOutCost)} that has no metrics)` : '';
  return `${countOf(commits, 'commit')} and ${countOf(pullRequests ?? 0, 'pull request')} by the agent, merged or not${each}${leftOut}`;
}

function changeWords({
  title,
  cash,
  subscriptionValue,
  unknownBilling,
  estimated,
}: Answers['change'][number]): string {
  const parts = [
    [cash, 'in cash'],
    [subscriptionValue, 'of quota'],
    [unknownBilling, 'of unknown billing'],
  ] as const;
  const saved = parts.flatMap(([nanos, words]) => (nanos ? `${displayUsd(nanos)} ${words}` : [])).join(', ');
  return `${title}: ${saved} (${estimated ? 'estimated' : 'measured'})`;
}

function budgetSentence({ budget, days, standing, subjects, unknownBillingCost }: BudgetInDigest): string {
  const figure = standing
    ? against(budget.measure, standing)
    : `${subjects.atLimit} of ${subjects.count} ${subjects.kind === 'costCenter' ? 'cost centre' : subjects.kind}s at the limit`;
  const beside =
    MEASURES[budget.measure].byBilling && unknownBillingCost > 0n
      ? `, beside ${displayUsd(unknownBillingCost)} of unknown billing`
      : '';
  return `budget “${budget.name}”, ${displayDays(days)}: ${figure}${beside}`;
}

function digestAction(
  { counted: week, answers }: PayloadOf<'WEEKLY_DIGEST'>['totals'],
  anyOver: boolean,
): Pick<Notice, 'action' | 'page'> {
  if (week.requests === 0)
    return { action: 'No request came all week. Check that telemetry still arrives.', page: '/data-health' };
  if (anyOver) return { action: 'Go through the budgets that are over their limit.', page: '/budgets' };
  if (answers?.change.length) return { action: 'See how to get these savings.', page: '/savings' };
  if (week.narrationCost > 0n)
    return { action: 'See what cutting narration would have saved.', page: '/narration' };
  return { action: 'See what the week went on.', page: '/' };
}
