import { arrayOf, groupedBy, join, jsonRows, raw, remembered, sql, type Sql } from '@tokentab/platform';
import type { Census } from '@tokentab/orgs';
import { axesOf, type Axis, type Grouping, type Key, keyOf } from '../axes';
import { type SpendFilter, visibleSpend } from '../filter';
import { spendSource } from '../sums';
import type { Admitted } from './admit';
import type { SpendPortion } from './splits';

/** Who is behind each group, by its keys. */
export async function peopleBy(
  reader: Admitted,
  filter: SpendFilter,
  groupings: Grouping[],
): Promise<(keys: Key[]) => SpendPortion[]> {
  const portions = await portionsBy(reader, filter, groupings.map(keyOf), axesOf(groupings));
  const byKeys = groupedBy(portions, ({ keys }) => JSON.stringify(keys));
  return (keys) => {
    const own = byKeys.get(JSON.stringify(keys));
    // To take it for nobody's would show it.
    if (!own && keys.length > 0) throw new Error('A group of spend has no members.');
    return own ?? [];
  };
}

/** Who is behind a part, and who behind the rest of the whole, which a subtraction would give. */
export function sidesOf(
  reader: Admitted,
  part: SpendFilter,
  whole: SpendFilter = { from: part.from, to: part.to },
): Promise<Record<'inside' | 'outside', SpendPortion[]>> {
  return remembered(reader, `sides ${JSON.stringify([reader.visibility, part, whole])}`, async () => {
    const { where, axes } = visibleSpend(reader, part);
    const portions = await portionsBy(reader, whole, [sql`(${where}) IS TRUE`], axes);
    return {
      inside: portions.filter(({ keys }) => keys[0]),
      outside: portions.filter(({ keys }) => !keys[0]),
    };
  });
}

async function portionsBy(
  reader: Admitted,
  filter: SpendFilter,
  keys: Sql[],
  axes: Axis[],
): Promise<(SpendPortion & { keys: Key[] })[]> {
  const names = keys.map((_, index) => `key_${index}`);
  const alike = raw([...names, 'category', 'billing_mode', 'in_shares'].join());
  const columns = join([...keys, sql`r.category, r.billing_mode, r.in_shares, r.member_id`]);
  return jsonRows(
    reader.tx,
    sql`
      SELECT json_build_array(${raw(names.join())}) AS keys, category, billing_mode AS "billingMode",
        in_shares AS "inShares", priced, ${firstMembers(reader)} AS "memberIds"
      FROM (
        SELECT DISTINCT ${columns}, unnest(ARRAY[r.unpriced_requests = 0, r.unpriced_requests < r.requests])
        ${await spendSource(reader, filter, ['MEMBER', ...axes], [])}) people (${alike}, member_id, priced)
      GROUP BY ${alike}, priced`,
  );
}

/** An aggregate over `member_id`: as many as make a group. People come first, and then those who may be one. */
export function firstMembers({ minimum }: Admitted): Sql {
  const order = minimum && sql`${isAmong(minimum.census.workloads)}, ${isAmong(minimum.census.anonymous)}`;
  return sql`(array_agg(member_id ORDER BY ${order ?? sql`member_id`}))[1:${minimum?.people ?? 0}::int]`;
}

const isAmong = (ids: ReadonlySet<number>): Sql =>
  sql`member_id IN (SELECT unnest(${arrayOf('int', [...ids])}))`;

/** Over `member_id`. */
export const isPersonIn = ({ workloads, anonymous }: Census): Sql =>
  sql`NOT ${isAmong(workloads)} AND NOT ${isAmong(anonymous)}`;

/** For a report that counts heads from its own rows: the axis to add, only where it must. */
export function headCountAxis({ minimum }: Admitted): Axis[] {
  return minimum === undefined ? [] : ['MEMBER'];
}
