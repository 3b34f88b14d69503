import { MEASURES } from '@tokentab/ledger';
import type { Reader } from '@tokentab/orgs';
import { jsonRows, raw, type Rows, selectFrom, sql, type Sql } from '@tokentab/platform';
import { AXES, type Key } from '../axes';
import { AMOUNTS, type Cell, SPLITS } from '../cell';
import { withProfileOf } from '../look-ups';
import { Spend } from '../spend';
import type { Group } from '../spend-by';
import { type RequestFilter, visibleRequests } from './requests';

/** The spend of each group, from a moment within the filter's days to their end. */
export async function spendSince(
  reader: Reader,
  filter: RequestFilter,
  since: Date,
  axes: ('MEMBER' | 'SESSION' | 'MODEL')[],
): Promise<Group[]> {
  return grouped(
    reader,
    axes.map((axis) => AXES[axis].expression),
    sql`requests r WHERE ${await visibleRequests(reader, filter)} AND r.at >= ${since}`,
  );
}

/** The same by model, where each member has a moment of their own. The keys are a span's index and a model. */
export async function spendSinceEach(
  reader: Reader,
  filter: RequestFilter,
  spans: { memberId: number; since: Date }[],
): Promise<Group[]> {
  const asked = selectFrom([...spans.entries()], {
    index: ['int', ([index]) => index],
    member: ['int', ([, { memberId }]) => memberId],
    since: ['timestamptz', ([, { since }]) => since.toISOString()],
  });
  const visible = await visibleRequests(reader, {
    ...filter,
    memberIds: spans.map(({ memberId }) => memberId),
  });
  return grouped(
    reader,
    ['span.index', 'r.model_id'],
    sql`requests r JOIN (${asked}) span ON span.member = r.member_id AND r.at >= span.since WHERE ${visible}`,
  );
}

/** The work in which some spend was made. */
export interface Work {
  memberId: number;
  sessionId: number;
  repository: string | null;
  tagSetId: number;
}

/** Each session's part in each repository and under each set of tags, from a moment on, the costliest first. */
export async function workSince(reader: Reader, filter: RequestFilter, since: Date): Promise<Work[]> {
  return jsonRows(
    reader.tx,
    sql`
      SELECT r.member_id AS "memberId", r.session_id AS "sessionId", p.repository, r.tag_set_id AS "tagSetId"
      FROM requests r ${withProfileOf('r')} WHERE ${await visibleRequests(reader, filter)} AND r.at >= ${since}
      GROUP BY 1, 2, 3, 4 ORDER BY sum(r.cost_nanos) DESC, 2`,
  );
}

/** Members' spend by the rule that decided its billing mode. */
export async function spendByBillingRule(
  reader: Reader,
  filter: RequestFilter,
): Promise<
  { memberId: number; rule: Rows.BillingRule; modelId: number; codingAgent: string; spend: Spend }[]
> {
  const groups = await grouped(
    reader,
    ['r.member_id', 'r.billing_rule', 'r.model_id', AXES.CODING_AGENT.expression],
    sql`requests r JOIN profiles p ON p.id = r.profile_id WHERE ${await visibleRequests(reader, filter)}`,
  );
  return groups.map(({ keys, spend }) => {
    const [memberId, rule, modelId, codingAgent] = keys as [number, Rows.BillingRule, number, string];
    return { memberId, rule, modelId, codingAgent, spend };
  });
}

async function grouped({ tx }: Reader, keys: string[], source: Sql): Promise<Group[]> {
  const sums = Object.entries(AMOUNTS).map(([name, measure]) => `'${name}', sum(${MEASURES[measure]})::text`);
  const splits = Object.entries({ ...SPLITS, memberId: 'MEMBER' as const }).map(([name, axis]) => [
    name,
    AXES[axis].expression,
  ]);
  const rows = await jsonRows<Cell & { keys: Key[]; sums: Record<string, string> }>(
    tx,
    sql`
      SELECT json_build_array(${raw(keys.join())}) AS keys, json_build_object(${raw(sums.join())}) AS sums,
        ${raw(splits.map(([name, expression]) => `${expression} AS "${name}"`).join())}
      FROM ${source} GROUP BY ${raw([...keys, ...splits.map(([, expression]) => expression)].join())}`,
  );
  const groups = new Map<string, Group>();
  for (const { keys, sums, ...split } of rows) {
    const group = groups.get(String(keys)) ?? { keys, spend: new Spend() };
    groups.set(String(keys), group);
    const amounts = Object.entries(sums).map(([name, sum]) => [name, BigInt(sum)] as const);
    group.spend.cells.push({ ...split, ...Object.fromEntries(amounts) });
  }
  return [...groups.values()];
}
