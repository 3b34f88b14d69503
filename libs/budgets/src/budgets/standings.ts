import type { Reader } from '@tokentab/orgs';
import { type Day, dayAt, type DayRange } from '@tokentab/platform';
import type { SpendFilter } from '@tokentab/reports';
import { spendInScope, splitSubjects, type SubjectSpend } from '../subject-spend';
import { subjectKey } from '../subjects';
import { afterMerges, type Budget } from './load';
import { forecaster, historyBefore, type Outlook } from './forecast';
import { MEASURES } from './measures';

/** One subject against its limit in one period. `spend` is all of it, and `spent` what the budget counts. */
export interface Standing extends SubjectSpend {
  limit: bigint;
  spent: bigint;
  /** The limit was set for this very member. */
  ownLimit: boolean;
}

export const filterOf = ({ filter }: Budget, days: DayRange): SpendFilter => ({ ...days, ...filter });

/** Nearest to the limit first. Members with no limit are left out. */
export async function standingsIn(
  reader: Reader,
  budget: Budget,
  days: DayRange,
  movedIds?: number[],
): Promise<Standing[]> {
  const current = await afterMerges(reader, budget);
  const ownLimits = new Map(current.exceptions.map(({ memberId, limitNanos }) => [memberId, limitNanos]));
  const standings = (await spendInScope(reader, current, filterOf(budget, days), movedIds)).flatMap(
    ({ subject, spend }) => {
      const own = subject.kind === 'member' ? ownLimits.get(subject.id) : undefined;
      if (own === null) return [];
      return {
        subject,
        spend,
        limit: own ?? budget.limitNanos,
        ownLimit: own !== undefined || budget.scope === 'MEMBER',
        spent: MEASURES[budget.measure].part(spend).cost,
      };
    },
  );
  return standings.sort(
    (a, b) =>
      Number(b.spent * a.limit - a.spent * b.limit) ||
      (subjectKey(a.subject) < subjectKey(b.subject) ? -1 : 1),
  );
}

/** The highest of the budget's thresholds that a standing has reached. */
export function thresholdReached({ thresholdPercents }: Budget, standing: Standing): number | undefined {
  return thresholdPercents.findLast((percent) => hasReached(standing, percent));
}

export const hasReached = ({ spent, limit }: Standing, percent: number): boolean =>
  spent * 100n >= limit * BigInt(percent);

export async function withOutlook<S extends Standing>(
  reader: Reader,
  budget: Budget,
  standings: S[],
  { days, now, timeZone }: { days: DayRange; now: Date; timeZone: string },
): Promise<(S & Outlook)[]> {
  if (standings.length === 0) return [];
  const history = historyBefore(dayAt(now, timeZone));
  const read = days.to > history.to && history.from < days.from ? { ...days, from: history.from } : days;
  const subjects = standings.map(({ subject }) => subject);
  const daysOf = await splitSubjects(reader, subjects, filterOf(budget, read), 'DAY');
  const outlook = forecaster(days, now, timeZone);
  const { part } = MEASURES[budget.measure];
  return standings.map((standing) => {
    const spent = new Map(daysOf(standing.subject).map(({ key, spend }) => [key as Day, part(spend).cost]));
    return { ...standing, ...outlook(spent, standing.limit) };
  });
}
