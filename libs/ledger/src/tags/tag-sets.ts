import { TAG_DIMENSIONS } from '@tokentab/dimensions';
import { NONE } from '@tokentab/orgs';
import { arrayOf, fingerprint, internRows, jsonRows, raw, sql, type Tenant } from '@tokentab/platform';
import type { Tags } from '@tokentab/telemetry';

/** Ids for the tags of some records, by the organisation's tag names of now. New sets are added. */
export async function provideTagSets(
  tenant: Tenant,
  tagNames: string[],
  sent: (Tags | undefined)[],
): Promise<(tags: Tags | undefined) => number> {
  const valuesOf = (tags: Tags): (string | undefined)[] =>
    TAG_DIMENSIONS.map((_, place) => Object.entries(tags).find(([name]) => name === tagNames[place])?.[1]);
  const rowOf = await internRows<Tags, { id: number } | undefined>(
    tenant,
    [...new Set(sent)].filter((tags): tags is Tags => tags !== undefined && valuesOf(tags).some(Boolean)),
    {
      table: 'tag_sets',
      textOf: (tags) => JSON.stringify(valuesOf(tags)),
      key: ['fingerprint', 'uuid', fingerprint],
      select: sql`id`,
      columnsFor: () =>
        Object.fromEntries(
          TAG_DIMENSIONS.map(({ field }, place) => [field, ['text', (tags: Tags) => valuesOf(tags)[place]]]),
        ),
    },
  );
  return (tags) => (tags && rowOf(tags)?.id) ?? NONE;
}

/** The values of these sets, or of all, each in its tag's place. */
export async function tagSetValues(
  { orgId, tx }: Tenant,
  ids?: number[],
): Promise<Map<number, (string | null)[]>> {
  const sets = await jsonRows<{ id: number; values: (string | null)[] }>(
    tx,
    sql`
      SELECT id, ARRAY[${raw(TAG_DIMENSIONS.map(({ field }) => field).join())}] AS values FROM tag_sets
      WHERE org_id = ${orgId} AND ${ids ? sql`id = ANY(${arrayOf('int', ids)})` : sql`true`}`,
  );
  return new Map(sets.map(({ id, values }) => [id, values]));
}
