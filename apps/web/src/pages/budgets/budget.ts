import { graphql, type ResultOf, type Schema } from '../../api';

export const BUDGETS = graphql(`
  query Budgets {
    org { budgets {
      id name measure scope period limit paused onLimit teamId memberId costCenterId subjectLabel
      filter { dimension names } thresholdPercents destinationIds exceptions { memberId label limit }
      groupLimits { id label limit }
      reachesSlack destinationFaults { destinationName dead cause }
      status(top: 1) { subjectCount overCount withheldCount standings { spent limit ofLimit } }
    } }
  }
`);

export type Budget = ResultOf<typeof BUDGETS>['org']['budgets'][number];
export type Condition = Budget['filter'][number];

export const MEASURES: Record<Schema<'BudgetMeasure'>, string> = {
  TOKEN_BILLED_COST: 'Token-billed cost',
  CASH: 'Cash',
  SUBSCRIPTION_VALUE: 'Subscription value',
  TOTAL_COST: 'All cost',
  NARRATION_COST: 'Narration',
  OVERHEAD_COST: 'Overhead',
};

export const SCOPES: Record<Schema<'BudgetScope'>, string> = {
  ORG: 'The organisation',
  TEAM: 'One team',
  EACH_TEAM: 'Each team',
  COST_CENTER: 'One cost centre',
  EACH_COST_CENTER: 'Each cost centre',
  MEMBER: 'One member',
  EACH_MEMBER: 'Each member',
};

export const isOnEach = ({ scope }: Budget): boolean => scope.startsWith('EACH_');

/** "Cash · Each team · by the week · project: apollo" */
export function describe(
  { measure, scope, subjectLabel, period, filter }: Budget,
  inWords: (condition: Condition) => string,
): string {
  return [
    MEASURES[measure],
    subjectLabel ?? SCOPES[scope],
    `by the ${period.toLowerCase()}`,
    ...filter.map(inWords),
  ].join(' · ');
}

export function alertsOf({ paused, thresholdPercents, destinationIds, reachesSlack }: Budget): string {
  if (paused) return 'It is paused, so it raises no alert and stops nobody.';
  const thresholds = new Intl.ListFormat('en-GB').format(thresholdPercents.map((percent) => `${percent}%`));
  if (!thresholds) return 'It has no threshold.';
  if (reachesSlack) return `It alerts at ${thresholds}, in Slack.`;
  return `It alerts at ${thresholds}, but has no Slack destination${destinationIds.length > 0 ? ' that works' : ''}.`;
}
