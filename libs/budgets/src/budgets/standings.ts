import { loadMerges, NONE, orgOf, type Reader } from '@tokentab/orgs';
import { type Day, dayAt, type DayRange, remembered } from '@tokentab/platform';
import { type Part, Spend, type SpendFilter } from '@tokentab/reports';
import { SUBJECT_KINDS } from '../scope';
import { spendInScope, splitSubjects, type SubjectSpend } from '../subject-spend';
import { type Subject, subjectKey } from '../subjects';
import { spendListsOf } from './filter';
import { fixedByDay, fixedBySubject, fixedUpTo } from './fixed';
import { limitFinder } from './limits';
import { afterMerges, type Budget } from './load';
import { forecaster, historyBefore, type Outlook } from './forecast';
import { MEASURES } from './measures';

/** One subject against its limit in one period. `spend` is all of it, and `spent` what the budget counts. */
export interface Standing extends SubjectSpend {
  /** With what was granted on top, which is `extra`. */
  limit: bigint;
  extra: bigint;
  spent: bigint;
  /** The limit was set for this very member. */
  ownLimit: boolean;
}

export const filterOf = ({ filter }: Budget, days: DayRange): SpendFilter => ({
  ...days,
  ...spendListsOf(filter),
});

const idOf = (subject: Subject): number => (subject.kind === 'org' ? NONE : subject.id);

/** Nearest to the limit first. Members with no limit are left out. With `parts`, each spend has only those. */
export async function standingsIn(
  reader: Reader,
  budget: Budget,
  days: DayRange,
  now: Date,
  movedIds?: number[],
  parts?: Part[],
): Promise<Standing[]> {
  const current = await afterMerges(reader, budget);
  const limitOf = limitFinder(budget, days, await loadMerges(reader));
  const today = dayAt(now, (await orgOf(reader)).timeZone);
  const fixed = await fixedBySubject(reader, current, days, now);
  // A seat costs money though nothing moves.
  const spending = await spendInScope(
    reader,
    current,
    filterOf(budget, days),
    fixed.size > 0 ? undefined : movedIds,
    parts,
  );
  const seen = new Set(spending.map(({ subject }) => idOf(subject)));
  const idle = [...fixed.keys()].flatMap((id) =>
    seen.has(id) ? [] : { subject: { kind: SUBJECT_KINDS[budget.scope], id }, spend: new Spend() },
  );
  const standings = [...spending, ...idle].flatMap(({ subject, spend }) => {
    const { limit, extra, isOwn } = limitOf(subject);
    if (limit === null) return [];
    return {
      subject,
      spend,
      limit,
      extra,
      ownLimit: subject.kind === 'member' && (isOwn || budget.scope === 'MEMBER'),
      spent: MEASURES[budget.measure].part(spend).cost + fixedUpTo(today, fixed.get(idOf(subject))),
    };
  });
  return standings.sort(
    (a, b) =>
      Number(b.spent * a.limit - a.spent * b.limit) ||
      (subjectKey(a.subject) < subjectKey(b.subject) ? -1 : 1),
  );
}

/** Of all subjects, read once for all that a check asks about them. */
export function allStandingsIn(
  reader: Reader,
  budget: Budget,
  days: DayRange,
  now: Date,
): Promise<Standing[]> {
  return remembered(reader, `standings ${budget.id} ${days.from}`, () =>
    standingsIn(reader, budget, days, now),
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
  const fixed = await fixedBySubject(reader, await afterMerges(reader, budget), days, now);
  const outlook = forecaster(days, now, timeZone);
  const { part } = MEASURES[budget.measure];
  return standings.map((standing) => {
    const spent = new Map(daysOf(standing.subject).map(({ key, spend }) => [key as Day, part(spend).cost]));
    return { ...standing, ...outlook(spent, standing.limit, fixedByDay(fixed.get(idOf(standing.subject)))) };
  });
}
