import { NONE, type Reader } from '@tokentab/orgs';
import { addDays, type Day, type DayRange, groupedBy } from '@tokentab/platform';
import {
  type LatestRequest,
  lastDaysOf,
  latestRequests,
  type SpendFilter,
  sumColumns,
} from '@tokentab/reports';
import type { Doubts } from './doubts';
import type { Verdict } from './verdicts';

/** Whom a verdict binds. */
export interface Bound extends Pick<Verdict, 'sessions' | 'freeSessionIds'> {
  memberIds: number[];
}

/** A session on the last day that it was used. */
interface Lately {
  sessionId: number;
  memberId: number;
  day: Day;
  counted: 'ALL' | 'SOME' | 'NONE';
}

/**
 * The sessions and members whose latest requests are among the `counted` ones. Where only some are, `isCounted` decides
 * by the very last request. Without it, some are enough. `doubt` is asked about those that would be bound.
 */
export async function boundBy(
  reader: Reader,
  counted: SpendFilter,
  isCounted?: (request: LatestRequest) => boolean,
  doubt?: (memberIds: number[]) => Promise<Doubts>,
): Promise<Bound> {
  const memberIds =
    counted.memberIds ?? ((await sumColumns(reader, counted, ['MEMBER'], [])).keys[0] as number[]);
  const lastDays = await lastDaysOf(reader, {
    from: counted.from,
    to: counted.to,
    memberIds,
    codingAgents: counted.codingAgents,
  });
  const sessions: Lately[] = [];
  for (const [day, own] of groupedBy(lastDays, ({ day }) => day)) {
    const days = { from: day > counted.from ? addDays(day, -1) : day, to: day };
    sessions.push(
      ...(await sessionsOn(reader, { ...counted, ...days, memberIds: own.map(({ memberId }) => memberId) })),
    );
  }

  const lastDayOf = new Map(lastDays.map(({ memberId, day }) => [memberId, day]));
  const byMember = groupedBy(
    sessions.filter(({ memberId, day }) => day === lastDayOf.get(memberId)),
    ({ memberId }) => memberId,
  );
  const isOfOneMind = (own: Lately[]): boolean =>
    own.every(({ counted: part }) => part !== 'SOME' && part === own[0]?.counted);
  const unsure = isCounted
    ? [
        ...sessions.filter(({ counted: part }) => part === 'SOME'),
        ...[...byMember.values()].filter((own) => !isOfOneMind(own)).flat(),
      ]
    : [];
  const latest = await latestOf(reader, unsure, counted.to);
  const doubts = await doubt?.([...byMember.keys()]);
  const binds = (session: Lately): boolean => {
    if (doubts?.hasMoved(session.memberId, session.day)) return false;
    const request = latest.get(keyOf(session));
    return session.counted === 'SOME' && isCounted
      ? request !== undefined && isCounted(request)
      : session.counted !== 'NONE';
  };
  const atMsOf = (session: Lately): number => latest.get(keyOf(session))?.atMs ?? 0;
  const newest = (own: Lately[]): Lately =>
    own.reduce((last, session) => (atMsOf(session) > atMsOf(last) ? session : last));

  const named = sessions
    .filter(({ sessionId }) => sessionId !== NONE)
    .sort((a, b) => a.sessionId - b.sessionId);
  return {
    memberIds: [...byMember]
      .filter(([memberId]) => !doubts?.wasFast(memberId, lastDayOf.get(memberId) as Day))
      .flatMap(([memberId, own]) => ((isCounted ? binds(newest(own)) : own.some(binds)) ? memberId : []))
      .sort((a, b) => a - b),
    sessions: named.filter(binds).map(({ sessionId, memberId }) => [sessionId, memberId]),
    freeSessionIds: named.filter((session) => !binds(session)).map(({ sessionId }) => sessionId),
  };
}

const keyOf = ({ sessionId, memberId }: Pick<Lately, 'sessionId' | 'memberId'>): string =>
  `${sessionId} ${memberId}`;

async function sessionsOn(reader: Reader, counted: SpendFilter): Promise<Lately[]> {
  const requestsOf = async (
    filter: SpendFilter,
  ): Promise<Map<string, Omit<Lately, 'counted'> & { requests?: bigint }>> => {
    const { keys, sums } = await sumColumns(reader, filter, ['SESSION', 'MEMBER', 'DAY'], ['requests']);
    const [sessionIds, memberIds, days] = keys as [number[], number[], Day[]];
    const rows = sessionIds.map((sessionId, row) => ({
      sessionId,
      memberId: memberIds[row] as number,
      day: days[row] as Day,
      requests: sums.requests[row],
    }));
    return new Map(rows.sort((a, b) => a.day.localeCompare(b.day)).map((row) => [keyOf(row), row]));
  };
  const { from, to, memberIds, codingAgents } = counted;
  const [all, part] = [await requestsOf({ from, to, memberIds, codingAgents }), await requestsOf(counted)];
  return [...all].map(([key, { requests, ...session }]) => {
    const own = part.get(key);
    return {
      ...session,
      counted: own?.day !== session.day ? 'NONE' : own.requests === requests ? 'ALL' : 'SOME',
    };
  });
}

async function latestOf(
  reader: Reader,
  sessions: Lately[],
  to: DayRange['to'],
): Promise<Map<string, LatestRequest>> {
  const [from] = sessions.map(({ day }) => day).sort();
  if (!from) return new Map();
  const lists = {
    sessionIds: sessions.map(({ sessionId }) => sessionId),
    memberIds: sessions.map(({ memberId }) => memberId),
  };
  return new Map(
    (await latestRequests(reader, { from, to, ...lists })).map((request) => [keyOf(request), request]),
  );
}
