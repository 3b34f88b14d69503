import { graphql, type ResultOf, type Schema } from '../../api';
import type { Dimension, DimensionWords } from '../../state';

export const BUDGETS = graphql(`
  query Budgets {
    org { budgets {
      id name measure scope period limit paused teamId memberId subjectLabel
      filter { dimension names } thresholdPercents destinationIds exceptions { memberId label limit }
      reachesSlack destinationFaults { destinationName dead cause }
      status(top: 1) { subjectCount overCount withheldCount standings { spent limit ofLimit } }
    } }
  }
`);

export type Budget = ResultOf<typeof BUDGETS>['org']['budgets'][number];

export const MEASURES: Record<Schema<'BudgetMeasure'>, string> = {
  TOKEN_BILLED_COST: 'Token-billed cost',
  SUBSCRIPTION_VALUE: 'Subscription value',
  TOTAL_COST: 'All cost',
  NARRATION_COST: 'Narration',
  OVERHEAD_COST: 'Overhead',
};

export const SCOPES: Record<Schema<'BudgetScope'>, string> = {
  ORG: 'The organisation',
  TEAM: 'One team',
  EACH_TEAM: 'Each team',
  MEMBER: 'One member',
  EACH_MEMBER: 'Each member',
};

export const isOnEach = ({ scope }: Budget): boolean => scope === 'EACH_MEMBER' || scope === 'EACH_TEAM';

/** Their names say what they are, as "high" or "apollo" does not. */
const SELF_EVIDENT: Dimension[] = ['MODEL', 'REPOSITORY'];

/** "Token-billed cost · Each member · by the week · project: apollo" */
export function describe(
  { measure, scope, subjectLabel, period, filter }: Budget,
  { wordsFor }: DimensionWords,
): string {
  return [
    MEASURES[measure],
    subjectLabel ?? SCOPES[scope],
    `by the ${period.toLowerCase()}`,
    ...filter.flatMap(({ dimension, names }) =>
      SELF_EVIDENT.includes(dimension) ? names : `${wordsFor(dimension).title}: ${names.join(', ')}`,
    ),
  ].join(' · ');
}

export function alertsOf({ paused, thresholdPercents, destinationIds, reachesSlack }: Budget): string {
  if (paused) return 'It is paused, and raises no alert.';
  const thresholds = new Intl.ListFormat('en-GB').format(thresholdPercents.map((percent) => `${percent}%`));
  if (!thresholds) return 'It has no threshold.';
  if (reachesSlack) return `It alerts at ${thresholds}, in Slack.`;
  return `It alerts at ${thresholds}, but has no Slack destination${destinationIds.length > 0 ? ' that works' : ''}.`;
}
