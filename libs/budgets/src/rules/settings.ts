import { Refusal, type Rows } from '@tokentab/platform';

export type RuleKind = Rows.RuleKind;
/** A budget's thresholds are a rule too, but the budget owns it. */
export type FreeRuleKind = Exclude<RuleKind, 'BUDGET_THRESHOLD'>;

// prettier-ignore
const NAMES = [
  'budgetId', 'scope', 'teamId', 'memberId', 'period', 'percent', 'minimumSpend', 'hourlyLimit', 'timesUsual',
  'silentHours', 'weekday', 'hour', 'stops',
] as const;

export type RuleSettings = Pick<Rows.AlertRule, (typeof NAMES)[number]>;

const REQUIRED = Symbol('required');
const DOLLAR = 1_000_000_000n;
const USUAL_TIMES = 5;

type Defaults = { [Name in keyof RuleSettings]?: RuleSettings[Name] | typeof REQUIRED };

const SHARE: Defaults = {
  percent: REQUIRED,
  minimumSpend: 10n * DOLLAR,
  period: 'WEEK',
  scope: 'ORG',
  teamId: null,
  memberId: null,
};
const RUNAWAY: Defaults = { hourlyLimit: null, timesUsual: null, minimumSpend: 10n * DOLLAR };

/** The settings that each kind takes, with their defaults. */
const TAKES: Record<FreeRuleKind, Defaults> = {
  BUDGET_FORECAST: { budgetId: REQUIRED },
  NARRATION_SHARE: SHARE,
  OVERHEAD_SHARE: SHARE,
  RUNAWAY_SESSION: { ...RUNAWAY, stops: null },
  RUNAWAY_MEMBER: RUNAWAY,
  SEAT_BILLED_BY_TOKEN: { minimumSpend: DOLLAR, period: 'WEEK' },
  QUOTA: { percent: 90 },
  TELEMETRY_STOPPED: { silentHours: 24 },
  WEEKLY_DIGEST: { weekday: 1, hour: 9 },
  UNPRICED_MODEL: {},
  NEW_SOURCE: { minimumSpend: 5n * DOLLAR },
};

const RANGES = {
  percent: ['The percentage', 0.01, 100],
  timesUsual: ['The multiple of the usual hour', 1.1, 1000],
  silentHours: ['The number of hours', 1, 720],
  weekday: ['The weekday', 1, 7],
  hour: ['The hour', 0, 23],
} as const;

export const sameSettings = (a: RuleSettings, b: RuleSettings): boolean =>
  NAMES.every((name) => a[name] === b[name]);

/** All of the columns: the kind's own with their defaults, and the others null. */
export function checkedSettings(kind: FreeRuleKind, given: Partial<RuleSettings>): RuleSettings {
  const takes = TAKES[kind];
  const refuse = (field: string, message: string): never => {
    throw new Refusal('BAD_USER_INPUT', message, field);
  };
  const settings = Object.fromEntries(
    NAMES.map((name) => {
      const value = given[name] ?? takes[name] ?? null;
      if (value === REQUIRED) refuse(name, `A ${kind} rule needs ${name}.`);
      if (value !== null && !(name in takes))
        refuse(
          name,
          `A ${kind} rule has no ${name}. It takes ${Object.keys(takes).join(', ') || 'no settings'}.`,
        );
      return [name, value];
    }),
  ) as RuleSettings;

  for (const [name, [words, least, most]] of Object.entries(RANGES)) {
    const value = settings[name as keyof typeof RANGES];
    if (value !== null && (value < least || value > most))
      refuse(name, `${words} must be from ${least} to ${most}.`);
  }
  if ((settings.minimumSpend ?? 0n) < 0n) refuse('minimumSpend', "The least spend can't be negative.");
  if ((settings.hourlyLimit ?? 1n) <= 0n) refuse('hourlyLimit', 'The limit for an hour must be more than 0.');
  if ('timesUsual' in takes && settings.hourlyLimit === null) settings.timesUsual ??= USUAL_TIMES;
  return settings;
}
