import { OUTCOME_COLUMNS } from '@tokentab/ledger';
import { NONE } from '@tokentab/orgs';
import { groupedBy, jsonRows, raw, someOrg, sql, type Sql } from '@tokentab/platform';
import type { Outcome } from '@tokentab/telemetry';
import { axesOf, type Grouping, type Key, keyOf } from '../axes';
import type { SpendFilter } from '../filter';
import { IS_IMPORTED } from '../look-ups';
import { type Admitted, firstMembers, type Portion } from '../privacy';
import { spendSource } from '../sums';
import { outcomeSource } from './source';

/** Some outcomes, or some cost. It is `paired` where its session has the other too. Sums come as text. */
export interface Tally<Figure extends string> extends Portion {
  key: Key;
  paired: boolean;
  sums: Record<Figure, string>;
}

export interface Tallies {
  key: Key;
  made: Tally<Outcome>[];
  spent: Tally<'cost' | 'unpricedRequests'>[];
}

const SPENT = { cost: 'cost_nanos', unpricedRequests: 'unpriced_requests' };

/** The outcomes and the cost of each group that has either. */
export async function talliesBy(reader: Admitted, filter: SpendFilter, by?: Grouping): Promise<Tallies[]> {
  const axes = axesOf(by ? [by] : []);
  const bySession = (columns: Record<string, string>): Sql => {
    const sums = Object.values(columns).map((name) => `sum_bigint(r.${name}) AS ${name}`);
    return sql`${by ? keyOf(by) : sql`NULL::int`} AS key, r.session_id,
      ${raw(reader.minimum ? 'r.member_id' : '0')} AS member_id, ${raw(sums.join())}`;
  };
  // Nearly every session has both within the range. Only the others are looked up.
  const lookUp = (table: Sql, condition: Sql): Sql => sql`(
    SELECT true FROM ${table} WHERE session_id = own.session_id AND org_id = ${someOrg(reader)} AND ${condition} LIMIT 1)`;
  const hasSpend = sql`coalesce(other.found, ${lookUp(sql`session_days`, sql`NOT ${IS_IMPORTED}`)}, false)`;
  const hasMetrics = sql`NOT imported AND coalesce(
    other.found, ${lookUp(sql`outcomes`, sql`true`)}, ${lookUp(sql`cost_series`, sql`with_outcomes`)}, false)`;
  const tallied = (side: string, columns: Record<string, string>, other: string, isPaired: Sql): Sql => {
    const names = Object.values(columns);
    const sums = Object.entries(columns).map(([figure, name]) => `'${figure}', sum(${name})::text`);
    return sql`
      SELECT ${side}::text AS side, key, paired, ${firstMembers(reader)} AS "memberIds", json_build_object(${raw(sums.join())}) AS sums
      FROM (
        SELECT key, member_id, session_id <> ${NONE} AND ${isPaired} AS paired, ${raw(names.map((name) => `sum_bigint(${name}) AS ${name}`).join())}
        FROM ${raw(side)} own LEFT JOIN (SELECT DISTINCT session_id, true AS found FROM ${raw(other)}) other USING (session_id)
        GROUP BY 1, 2, 3) by_member
      GROUP BY key, paired`;
  };
  const rows = await jsonRows<Tally<string> & { side: 'made' | 'spent' }>(
    reader.tx,
    sql`
      WITH made AS MATERIALIZED (
        SELECT ${bySession(OUTCOME_COLUMNS)} ${await outcomeSource(reader, filter, axes)} GROUP BY 1, 2, 3),
      spent AS MATERIALIZED (
        SELECT ${IS_IMPORTED} AS imported, ${bySession(SPENT)}
        ${await spendSource(reader, filter, ['SESSION', 'MEMBER', ...axes], [])} GROUP BY 1, 2, 3, 4)
      ${tallied('made', OUTCOME_COLUMNS, 'spent WHERE NOT imported', hasSpend)}
      UNION ALL ${tallied('spent', SPENT, 'made', hasMetrics)}`,
  );
  return [...groupedBy(rows, ({ key }) => key)].map(([key, own]) => ({
    key,
    made: own.filter(({ side }) => side === 'made'),
    spent: own.filter(({ side }) => side === 'spent'),
  })) as Tallies[];
}

export const together = (groups: Tallies[]): Tallies => ({
  key: null,
  made: groups.flatMap(({ made }) => made),
  spent: groups.flatMap(({ spent }) => spent),
});
