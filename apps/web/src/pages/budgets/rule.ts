import { graphql, type ResultOf, type Schema } from '../../api';
import { money } from '../../format';
import { SCOPES } from './budget';

export const RULES = graphql(`
  query Rules {
    org {
      budgets { id name }
      alertRules {
        id kind paused destinationIds destinationFaults { destinationName dead cause }
        settings { budgetId scope teamId memberId period percent minimumSpend hourlyLimit timesUsual silentHours weekday hour stops }
      }
    }
  }
`);

type Answer = ResultOf<typeof RULES>['org'];
export type Rule = Answer['alertRules'][number];
export type BudgetNames = Answer['budgets'];
export type RuleKind = Exclude<Schema<'AlertKind'>, 'BUDGET_THRESHOLD'>;

export const KINDS: Record<RuleKind, string> = {
  NARRATION_SHARE: 'Narration share',
  OVERHEAD_SHARE: 'Overhead share',
  BUDGET_FORECAST: 'Forecast past a limit',
  RUNAWAY_SESSION: 'Runaway session',
  RUNAWAY_MEMBER: 'Runaway member',
  SEAT_BILLED_BY_TOKEN: 'Seat holder billed by the token',
  QUOTA: 'Quota nearly spent',
  TELEMETRY_STOPPED: 'Telemetry has stopped',
  UNPRICED_MODEL: 'Model with no price',
  NEW_SOURCE: 'New source with no category',
  WEEKLY_DIGEST: 'Weekly digest',
};

export const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

/** A rule's settings in words. Those that its kind doesn't take are null. */
export function describeRule({ kind, settings }: Rule, budgets: BudgetNames): string {
  if (kind === 'UNPRICED_MODEL') return 'once for each model';
  if (kind === 'NEW_SOURCE') return `once for each source, from ${money(settings.minimumSpend)} of spend`;
  const {
    budgetId,
    scope,
    period,
    percent,
    minimumSpend,
    hourlyLimit,
    timesUsual,
    silentHours,
    weekday,
    hour,
    stops,
  } = settings;
  return [
    budgets.find(({ id }) => id === budgetId)?.name,
    scope && SCOPES[scope],
    percent && `at ${percent}%`,
    hourlyLimit && `over ${money(hourlyLimit)} an hour`,
    timesUsual && `${timesUsual} times the usual hour`,
    minimumSpend && (timesUsual || !hourlyLimit) && `from ${money(minimumSpend)} of spend`,
    period && `by the ${period.toLowerCase()}`,
    silentHours && `after ${silentHours} hours`,
    weekday && `${WEEKDAYS[weekday - 1]} at ${hour}:00`,
    stops && 'stops the session',
  ]
    .filter(Boolean)
    .join(' · ');
}
