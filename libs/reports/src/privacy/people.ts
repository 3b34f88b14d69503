import { join, jsonRows, raw, sql } from '@tokentab/platform';
import { axesOf, type Axis, type Grouping, type Key, keyOf } from '../axes';
import type { SpendFilter } from '../filter';
import { spendSource } from '../sums';
import type { Admitted } from './admit';
import { areFew, withheldOf } from './withhold';

interface Keyed {
  keys: Key[];
}

/** Each group's members, up to as many as make it large enough. Nothing where the reader needs no minimum. */
export async function peopleBy(
  reader: Admitted,
  filter: SpendFilter,
  groupings: Grouping[],
): Promise<(Keyed & { memberIds: number[] })[]> {
  const { minimum } = reader;
  if (minimum === undefined) return [];
  const keys = groupings.map(keyOf);
  const axes = axesOf(groupings);
  const names = raw(keys.map((_, index) => `key_${index}`).join());
  return jsonRows(
    reader.tx,
    sql`
      SELECT json_build_array(${names}) AS keys, (array_agg(member_id))[1:${minimum}::int] AS "memberIds"
      FROM (SELECT DISTINCT r.member_id, ${join(keys)} ${spendSource(reader, filter, ['MEMBER', ...axes], [])})
        people (member_id, ${names})
      GROUP BY ${names}`,
  );
}

/** A test of whether some of these groups together cover too few people for the reader. */
export async function tooFewBy(
  reader: Admitted,
  filter: SpendFilter,
  groupings: Grouping[],
): Promise<(groups: Keyed[]) => boolean> {
  if (reader.minimum === undefined) return () => false;
  const rows = await peopleBy(reader, filter, groupings);
  const people = new Map(rows.map((row) => [JSON.stringify(row.keys), row.memberIds]));
  const peopleOf = ({ keys }: Keyed): number[] => {
    const memberIds = people.get(JSON.stringify(keys));
    // To take it for nobody's would show it.
    if (!memberIds) throw new Error('A group of spend has no members.');
    return memberIds;
  };
  return (groups) => areFew(reader.minimum, groups.map(peopleOf));
}

/** Those of a filter's groups, given the most wanted first, that the reader may see only as one sum. */
export async function withheldGroups<Group extends Keyed>(
  reader: Admitted,
  filter: SpendFilter,
  groupings: Grouping[],
  groups: Group[],
): Promise<Set<Group>> {
  if (reader.minimum === undefined) return new Set();
  return withheldOf([groups], await tooFewBy(reader, filter, groupings));
}

/** For a report that counts heads from its own rows: the axis to add, only where it must. */
export function headCountAxis({ minimum }: Admitted): Axis[] {
  return minimum === undefined ? [] : ['MEMBER'];
}
