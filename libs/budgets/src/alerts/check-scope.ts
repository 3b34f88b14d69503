import { lastChangeOf, type Moved } from '@tokentab/ledger';
import type { Org, Reader } from '@tokentab/orgs';
import {
  type Day,
  DAY_MS,
  dayAt,
  type DayRange,
  type FiscalPeriod,
  fiscalPeriodAround,
  periodStartsIn,
  type Rows,
  sql,
  type Sql,
} from '@tokentab/platform';
import type { RuleSettings } from '../rules/settings';
import type { Trigger } from './raised';

/** Makes the next check come at once, and look at everyone. */
export const CHECK_AFRESH = { checkedChangeId: null, restsUntil: null };

/** A total can move with no change to the ledger, as when a release reads a vendor differently. So no room holds for good. */
export const roomEndsAt = (now: Date): Date => new Date(now.getTime() + DAY_MS);

/** Over a row with a rule's columns: whether the ledger has moved since its check, by enough to matter. */
export const hasMovedEnough = (orgId: Sql): Sql => sql`(
  SELECT checked_change_id < id
    AND (run_after_id <= checked_change_id AND run_nanos < quiet_below_nanos AND due_at IS NOT NULL) IS NOT TRUE
  FROM (${lastChangeOf(orgId)}) last)`;

/** One look at one rule, whose kind always has the settings in `Sure`. */
export interface Check<Sure extends keyof RuleSettings = never> {
  reader: Reader;
  org: Org;
  rule: Rows.AlertRule & { [Name in Sure]: NonNullable<RuleSettings[Name]> };
  now: Date;
  today: Day;
  /** Whose totals moved since the last look. Undefined for a rule that is new or changed. */
  moved?: Moved;
  /** Asks to look again in a moment, so that triggers close together make one message. False: raise them now. */
  gather(): boolean;
  /** Set where the look is only to find out what holds. It gets every trigger, raised or not, and none is raised. */
  collect?: (triggers: Trigger[]) => void;
}

/** The members whose totals moved on these days. Undefined is everyone. */
export function movedIn({ moved }: Check, { from, to }: DayRange): number[] | undefined {
  return (
    moved && [...new Set(moved.flatMap(({ day, memberIds }) => (day >= from && day <= to ? memberIds : [])))]
  );
}

/** A period that ended more than a day ago is history, and pages nobody. */
export function periodsThatAlert(period: FiscalPeriod, now: Date, org: Org): DayRange[] {
  const { timeZone } = org;
  // After a day of 23 hours, the last 24 can touch three days.
  const lastDay = { from: dayAt(new Date(now.getTime() - DAY_MS), timeZone), to: dayAt(now, timeZone) };
  const periods = periodStartsIn(lastDay, 'DAY').map((day) => fiscalPeriodAround(day, period, org));
  return [...new Map(periods.map((days) => [days.from, days])).values()];
}

/** The periods in which something moved, with the members who moved it. A new rule looks at everyone in the current one. */
export function periodsToCheck(
  check: Check,
  period: FiscalPeriod,
): { days: DayRange; movedIds?: number[] }[] {
  const { org, now, today, moved } = check;
  return (moved ? periodsThatAlert(period, now, org) : [fiscalPeriodAround(today, period, org)])
    .map((days) => ({ days, movedIds: movedIn(check, days) }))
    .filter(({ movedIds }) => movedIds?.length !== 0);
}
