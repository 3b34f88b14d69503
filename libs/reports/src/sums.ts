import { type Measure, MEMBER_DAYS, MEMBER_MONTHS, type Rollup, ROLLUPS } from '@tokentab/ledger';
import { firstOpenDay, loadMerges, orgOf, type Reader } from '@tokentab/orgs';
import { arrayOf, giveWay, join, jsonRows, raw, sql, type Sql } from '@tokentab/platform';
import { AXES, axesOf, type Axis, type Grouping, type Key, keyOf } from './axes';
import { namesSessions, type SpendFilter, visibleSpend } from './filter';
import { WITH_TAGS, withProfileOf } from './look-ups';
import { visibleFilter } from './privacy/visible-filter';
import { type Stretch, stretchesOf } from './stretches';

/** `FROM … WHERE …` over the smallest rollup that has these axes and measures, as `r`, with its profile as `p`. */
export function spendSource(
  reader: Reader,
  filter: SpendFilter,
  axes: Axis[],
  measures: readonly Measure[],
): Promise<Sql> {
  const needs = needsOf(reader, filter, axes);
  return sourceOver(rollupFor(needs, measures), needs, reader, filter);
}

function needsOf(reader: Reader, filter: SpendFilter, axes: Axis[]): string[] {
  return [...axes, ...visibleSpend(reader, filter).axes].flatMap((axis) => AXES[axis].needs);
}

function rollupFor(needs: string[], measures: readonly Measure[]): Rollup {
  // A profile has its source.
  const has = ({ keys }: Rollup, name: string): boolean =>
    keys.includes(name) || (name === 'source_id' && keys.includes('profile_id'));
  return ROLLUPS.find(
    (rollup) =>
      needs.every((name) => has(rollup, name)) && measures.every((name) => rollup.measures.includes(name)),
  ) as Rollup;
}

async function sourceOver(
  rollup: Rollup,
  needs: string[],
  reader: Reader,
  filter: SpendFilter,
): Promise<Sql> {
  const joined =
    needs.includes('profile_id') || needs.includes('source_id') ? joinFor(rollup, reader, filter) : sql``;
  const tags = needs.includes('tag_set_id') ? tagsFor(reader, filter) : sql``;
  return sql`FROM ${await rowsOf(rollup, reader, filter)} r ${joined} ${tags} WHERE ${visibleSpend(reader, filter).where}`;
}

/** A sealed day is never restated, so it still has members that were merged since. Here they become the person. */
async function rowsOf({ table, keys, measures }: Rollup, reader: Reader, filter: SpendFilter): Promise<Sql> {
  const open = keys.includes('member_id') ? firstOpenDay(await orgOf(reader)) : undefined;
  const merges = open && filter.from < open ? await loadMerges(reader) : undefined;
  if (!merges || merges.isEmpty) return raw(table);
  const ids = visibleFilter(reader, filter).memberIds?.flatMap((id) => merges.idsOf(id));
  const others = raw(['org_id', ...keys.filter((key) => key !== 'member_id'), ...measures].join());
  return sql`(
    SELECT ${others}, coalesce(person_id, member_id) AS member_id
    FROM ${raw(table)} LEFT JOIN (${merges.rows}) merges ON merged_id = member_id
    WHERE ${ids ? sql`member_id = ANY(${arrayOf('int', ids)})` : sql`true`})`;
}

function joinFor({ keys }: Rollup, { orgId }: Reader, filter: SpendFilter): Sql {
  if (!keys.includes('profile_id'))
    return sql`LEFT JOIN sources p ON p.id = r.source_id AND p.org_id = ${orgId}`;
  return namesSessions(filter)
    ? withProfileOf('r')
    : sql`JOIN profiles p ON p.id = r.profile_id AND p.org_id = ${orgId}`;
}

const tagsFor = ({ orgId }: Reader, filter: SpendFilter): Sql =>
  namesSessions(filter)
    ? WITH_TAGS
    : sql`LEFT JOIN tag_sets t ON t.id = r.tag_set_id AND t.org_id = ${orgId}`;

/** Only what clients report can outgrow a bigint, and an exact sum of the others would be a third slower. */
const sumFor = (measure: Measure): string => (measure === 'reported_nanos' ? 'sum' : 'sum_bigint');

/** A table by its columns, each with an entry for every group. */
export interface SumColumns<M extends Measure> {
  groups: number;
  keys: Key[][];
  sums: Record<M, bigint[]>;
}

/** The sums of each group that has requests. With no groupings there is always one group. */
export async function sumColumns<M extends Measure>(
  reader: Reader,
  filter: SpendFilter,
  groupings: Grouping[],
  measures: readonly M[],
): Promise<SumColumns<M>> {
  const keys = groupings.map((_, index) => `key_${index}`);
  const sums = measures.map((measure) => `${sumFor(measure)}(${measure}) AS ${measure}`);
  const grouped = keys.length > 0 ? `GROUP BY ${keys} HAVING sum_bigint(requests) > 0` : 'GROUP BY ()';
  // Nothing relies on it, but Node ranks and reads groups far quicker where they already lie in that order.
  const order = measures.some((measure) => measure === 'cost_nanos') ? 'ORDER BY cost_nanos DESC' : '';
  // One value for each column crosses the driver. With a JSON row for each group, a breakdown takes 1.5 to 2× as long.
  const columns = [
    'count(*)::int AS groups',
    ...keys.map((key) => `json_agg(${key})::text AS ${key}`),
    ...measures.map((measure) => `string_agg(${measure}::text, ',') AS ${measure}`),
  ];
  const [result = {}] = await reader.tx.$queryRaw<Record<string, string | null>[]>`
    SELECT ${raw(columns.join())} FROM (
      SELECT ${raw([...keys, ...sums].join())}
      FROM (${await rowsToSum(reader, filter, groupings, measures)}) signed ${raw(`${grouped} ${order}`)}) sums`;
  const amounts = {} as Record<M, bigint[]>;
  for (const measure of measures) {
    amounts[measure] = result[measure]?.split(',').map(BigInt) ?? [];
    await giveWay();
  }
  return {
    groups: Number(result.groups),
    keys: keys.map((key) => JSON.parse(result[key] ?? '[]') as Key[]),
    sums: amounts,
  };
}

/** The keys of the costliest groups, with any that tie. Only the cost is summed, and only these cross the driver. */
export async function costliestKeys(
  reader: Reader,
  filter: SpendFilter,
  axes: Axis[],
  top: number,
): Promise<Key[][]> {
  const keys = raw(axes.map((_, index) => `key_${index}`).join());
  const groups = await jsonRows<{ keys: Key[] }>(
    reader.tx,
    sql`
      SELECT json_build_array(${keys}) AS keys FROM (
        SELECT ${keys} FROM (${await rowsToSum(reader, filter, axes, ['cost_nanos'])}) signed
        GROUP BY ${keys} HAVING sum_bigint(requests) > 0
        ORDER BY sum_bigint(cost_nanos) DESC FETCH FIRST (${top}::int) ROWS WITH TIES) costliest`,
  );
  return groups.map((group) => group.keys);
}

/** Some may be negative, so they are good for sums alone. */
async function rowsToSum(
  reader: Reader,
  filter: SpendFilter,
  groupings: Grouping[],
  measures: readonly Measure[],
): Promise<Sql> {
  const needs = needsOf(reader, filter, axesOf(groupings));
  const rollup = rollupFor(needs, measures);
  const stretches: Stretch[] =
    rollup === MEMBER_DAYS && !needs.includes('day')
      ? await stretchesOf(reader, filter)
      : [{ ...filter, unit: 'DAY', sign: 1 }];

  const keys = groupings.map((by, index) => sql`${keyOf(by)} AS ${raw(`key_${index}`)}`);
  const selects: Sql[] = [];
  for (const { from, to, unit, sign } of stretches) {
    const amounts = [...new Set(['requests', ...measures])].map((measure) =>
      raw(`${sign < 0 ? '-' : ''}r.${measure} AS ${measure}`),
    );
    const source = await sourceOver(unit === 'DAY' ? rollup : MEMBER_MONTHS, needs, reader, {
      ...filter,
      from,
      to,
    });
    selects.push(sql`SELECT ${join([...keys, ...amounts])} ${source}`);
  }
  return join(selects, ' UNION ALL ');
}

export type Sums<M extends Measure> = Record<M, bigint> & { keys: Key[] };

export async function sumBy<M extends Measure>(
  reader: Reader,
  filter: SpendFilter,
  axes: Axis[],
  measures: readonly M[],
): Promise<Sums<M>[]> {
  const { groups, keys, sums } = await sumColumns(reader, filter, axes, measures);
  return Array.from({ length: groups }, (_, group) => ({
    keys: keys.map((column) => column[group] as Key),
    ...(Object.fromEntries(measures.map((name) => [name, sums[name][group]])) as Record<M, bigint>),
  }));
}
