import type { Reader } from '@tokentab/orgs';
import { type Day, jsonRows, sql } from '@tokentab/platform';
import { z } from 'zod';
import { type Named, namer } from '../namer';
import { ALL_TIME, type SpendFilter } from '../filter';
import { Spend } from '../spend';
import { spendBy } from '../spend-by';
import { spendSource, sumBy } from '../sums';
import { type Page, pageOf, type PageRequest, placeAfter } from './page';
import { rankedSessions, type SessionOrder } from './session-order';

/** As far as a filter takes it and the reader may see it. */
export interface Session {
  id: number;
  clientId: string;
  members: Named[];
  firstDay: Day;
  lastDay: Day;
  subagents: number;
  spend: Spend;
  /** Whether the filter leaves out some of the requests that the reader may see. */
  isPart: boolean;
  wholeCost: bigint;
  /** Takes this session's part of the spend. */
  filter: SpendFilter;
}

type Outline = Pick<Session, 'id' | 'clientId' | 'firstDay' | 'lastDay' | 'subagents'> & {
  memberIds: number[];
};

export async function sessionPage(
  reader: Reader,
  filter: SpendFilter,
  order: SessionOrder,
  page: PageRequest,
): Promise<Page<Session>> {
  const after = placeAfter(
    page,
    z.tuple([z.literal(order), z.string().regex(/^-?\d{1,30}(\.\d{1,60})?$/), z.int32()]),
  );
  const found = await rankedSessions(reader, filter, order, {
    after: after && { exactRank: after[1], id: after[2] },
    count: page.first + 1,
  });
  const { rows, nextCursor } = pageOf(found, page, ({ id, exactRank }) => [order, exactRank, id]);
  return {
    rows: await describeSessions(
      reader,
      filter,
      rows.map(({ id }) => id),
    ),
    nextCursor,
  };
}

/** For an export, which fixes the order once: a session that grows meanwhile is neither skipped nor repeated. */
export async function rankedSessionIds(
  reader: Reader,
  filter: SpendFilter,
  order: SessionOrder,
): Promise<number[]> {
  return (await rankedSessions(reader, filter, order)).map(({ id }) => id);
}

/** In the order of `ids`, without those of which the filter takes nothing. */
export async function describeSessions(
  reader: Reader,
  filter: SpendFilter,
  ids: number[],
): Promise<Session[]> {
  if (ids.length === 0) return [];
  const these = { ...filter, sessionIds: ids };
  const outlines = await jsonRows<Outline>(
    reader.tx,
    sql`
      SELECT r.session_id AS id, (SELECT external_id FROM sessions s WHERE s.id = r.session_id) AS "clientId",
        array_agg(DISTINCT r.member_id) AS "memberIds", min(r.day) AS "firstDay", max(r.day) AS "lastDay",
        count(DISTINCT nullif(r.agent_id, '')) AS subagents
      ${await spendSource(reader, these, ['SESSION'], [])} GROUP BY 1`,
  );
  const name = await namer(
    reader,
    'MEMBER',
    outlines.flatMap(({ memberIds }) => memberIds),
  );
  const spent = new Map(
    (await spendBy(reader, these, ['SESSION'])).map(({ keys, spend }) => [keys[0], spend]),
  );
  const everything = await sumBy(
    reader,
    { ...ALL_TIME, sessionIds: ids },
    ['SESSION'],
    ['requests', 'cost_nanos'],
  );
  const wholes = new Map(everything.map((whole) => [whole.keys[0], whole]));
  const sessions = new Map<number, Session>();
  for (const { memberIds, ...outline } of outlines) {
    const spend = spent.get(outline.id) ?? new Spend();
    const whole = wholes.get(outline.id);
    sessions.set(outline.id, {
      ...outline,
      members: memberIds.map(name),
      spend,
      isPart: whole?.requests !== spend.requests,
      wholeCost: whole?.cost_nanos ?? 0n,
      filter: { ...filter, from: outline.firstDay, to: outline.lastDay, sessionIds: [outline.id] },
    });
  }
  return ids.flatMap((id) => sessions.get(id) ?? []);
}

/** A whole session, by our id or the client's. Null where the reader may see none of it. */
export async function findSession(
  reader: Reader,
  which: { id: number } | { clientId: string },
): Promise<Session | null> {
  const { orgId, tx } = reader;
  const id =
    'id' in which
      ? which.id
      : (await tx.session.findFirst({ where: { orgId, externalId: which.clientId } }))?.id;
  return id === undefined ? null : ((await describeSessions(reader, ALL_TIME, [id]))[0] ?? null);
}
