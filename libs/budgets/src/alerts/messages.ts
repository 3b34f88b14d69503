import { idsOfPerson, type Reader, selfOf, teamOf } from '@tokentab/orgs';
import { allOf, arrayOf, jsonRows, type Rows, sql } from '@tokentab/platform';
import { noticeOf, type Stored } from '../wording';
import type { Notice } from '../wording/notice';
import { disclose, type Disclosed } from './disclose';

export interface AlertMessage
  extends Disclosed, Pick<Rows.AlertMessage, 'id' | 'ruleId' | 'kind' | 'budgetId' | 'createdAt'> {}

export interface MessageQuery {
  first: number;
  id?: number;
  beforeId?: number;
  ruleId?: number;
  budgetId?: number;
}

type Row = Pick<AlertMessage, 'id' | 'ruleId' | 'kind' | 'budgetId'> & {
  createdAt: string;
  /** The whole message, or the reader's parts of it. */
  stored: Stored[];
};

/**
 * The messages that a reader may know of, newest first: whole for those who oversee the organisation, and
 * otherwise the parts that are about the reader or their team.
 */
export async function visibleMessages(
  reader: Reader,
  { first, id, beforeId, ruleId, budgetId }: MessageQuery,
  maxLines: number,
  word: (stored: Stored) => Notice = noticeOf,
): Promise<AlertMessage[]> {
  const { orgId, tx, visibility } = reader;
  const [selfId, teamId] = [selfOf(reader), teamOf(visibility)];
  const ownIds = selfId === undefined ? [] : await idsOfPerson(reader, selfId);
  const own = sql`
    FROM alert_parts p WHERE p.org_id = ${orgId} AND p.message_id = m.id AND (p.member_id = ANY(${arrayOf('int', ownIds)})
      OR p.team_id = ${teamId ?? null}::int AND (${visibility.kind === 'team'} OR p.member_id IS NULL))`;
  const isWhole =
    visibility.kind === 'groups' && teamId === undefined
      ? sql`NOT personal`
      : sql`${visibility.kind === 'everyone'}::bool`;
  const rows = await jsonRows<Row>(
    tx,
    sql`
      SELECT id, rule_id AS "ruleId", kind, budget_id AS "budgetId", created_at AS "createdAt",
        CASE WHEN ${isWhole} THEN json_build_array(json_build_object('payload', m.payload, 'notice', m.notice))
          ELSE (SELECT json_agg(json_build_object('payload', p.payload, 'notice', p.notice) ORDER BY place) ${own})
        END AS stored
      FROM alert_messages m WHERE ${allOf([
        sql`org_id = ${orgId} AND (${isWhole} OR EXISTS (SELECT ${own}))`,
        id !== undefined && sql`id = ${id}`,
        beforeId !== undefined && sql`id < ${beforeId}`,
        ruleId !== undefined && sql`rule_id = ${ruleId}`,
        budgetId !== undefined && sql`budget_id = ${budgetId}`,
      ])}
      ORDER BY id DESC LIMIT ${first}`,
  );
  const disclosed = await disclose(
    reader,
    rows.map(({ stored, budgetId }) => ({ ...joined(stored.map(word)), budgetId })),
    maxLines,
  );
  return rows.map(({ id, ruleId, kind, budgetId, createdAt }, index) => ({
    ...(disclosed[index] as Disclosed),
    ...{ id, ruleId, kind, budgetId, createdAt: new Date(createdAt) },
  }));
}

/** Each part's facts are about it alone, so several together have none. */
function joined(parts: Notice[]): Notice {
  const first = parts[0] as Notice;
  if (parts.length === 1) return first;
  return { ...first, lines: parts.flatMap(({ lines }) => lines), facts: [], contributors: [] };
}
