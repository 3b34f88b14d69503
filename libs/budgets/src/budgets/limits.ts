import type { Merges } from '@tokentab/orgs';
import { addDays, type Day, type DayRange, sumOf } from '@tokentab/platform';
import type { Subject } from '../subjects';

/** A member's own limit under an each-member budget. Null is no limit. */
export interface Exception {
  memberId: number;
  limitNanos: bigint | null;
}

/** The same for a team or a cost centre. */
export interface GroupLimit {
  labelId: number;
  limitNanos: bigint | null;
}

export interface Limits {
  limitNanos: bigint;
  exceptions: Exception[];
  groupLimits: GroupLimit[];
}

export interface Extra {
  id: number;
  day: Day;
  memberId: number;
  labelId: number;
  amountNanos: bigint;
}

export interface LimitHistory extends Limits {
  /** Oldest first. Each held for the periods that ended by its day. */
  pastLimits: (Limits & { until: Day })[];
  extras: Extra[];
}

/** A subject's limit for one period, with what was granted. Null is no limit. */
export interface Limit {
  limit: bigint | null;
  extra: bigint;
  isOwn: boolean;
}

const MAX_PAST_LIMITS = 400;

export const limitsIn = (budget: LimitHistory, { to }: DayRange): Limits =>
  budget.pastLimits.find(({ until }) => until >= to) ?? budget;

export function limitFinder(
  budget: LimitHistory,
  days: DayRange,
  merges: Merges,
): (subject: Subject) => Limit {
  const { limitNanos, exceptions, groupLimits } = limitsIn(budget, days);
  const isOwn = ({ memberId }: Exception): number => Number(merges.personOf(memberId) === memberId);
  // A member's own exception comes last, and so wins over one that a merge brought.
  const ofMembers = new Map(
    exceptions
      .toSorted((a, b) => isOwn(a) - isOwn(b))
      .map((own) => [merges.personOf(own.memberId), own.limitNanos]),
  );
  const ofGroups = new Map(groupLimits.map((own) => [own.labelId, own.limitNanos]));
  const extras = budget.extras.filter(({ day }) => days.from <= day && day <= days.to);
  return (subject) => {
    const id = subject.kind === 'org' ? 0 : subject.id;
    const own = (subject.kind === 'member' ? ofMembers : ofGroups).get(id);
    const granted = extras.filter(({ memberId, labelId }) =>
      [0, id].includes(memberId ? merges.personOf(memberId) : labelId),
    );
    const extra = sumOf(granted, ({ amountNanos }) => amountNanos);
    return { limit: own === null ? null : (own ?? limitNanos) + extra, extra, isOwn: own !== undefined };
  };
}

/** The history, once the limits are about to change in the period that starts on this day. */
export function withLimitsPast(
  { pastLimits, limitNanos, exceptions, groupLimits }: LimitHistory,
  periodStart: Day,
): LimitHistory['pastLimits'] {
  const until = addDays(periodStart, -1);
  if (pastLimits.some((past) => past.until >= until)) return pastLimits;
  const own = exceptions.map(({ memberId, limitNanos: limit }) => ({ memberId, limitNanos: limit }));
  return [...pastLimits, { until, limitNanos, exceptions: own, groupLimits }].slice(-MAX_PAST_LIMITS);
}

export const limitsKey = ({ limitNanos, exceptions, groupLimits }: Limits): string =>
  [
    limitNanos,
    ...exceptions.flatMap((own) => [own.memberId, own.limitNanos]),
    '',
    ...groupLimits.flatMap((own) => [own.labelId, own.limitNanos]),
  ].join();

/** JSON has no bigint, so a stored limit is a string. */
export const storedLimits = (limits: object): object =>
  JSON.parse(
    JSON.stringify(limits, (_name, value: unknown) => (typeof value === 'bigint' ? String(value) : value)),
  ) as object;

export const readLimits = <Read>(stored: unknown): Read =>
  JSON.parse(JSON.stringify(stored), (name, value: string | null) =>
    name === 'limitNanos' && value !== null ? BigInt(value) : value,
  ) as Read;
