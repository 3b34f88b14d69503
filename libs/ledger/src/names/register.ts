import type { Database, Day, Rows } from '@tokentab/platform';

export type NameKind = Rows.NameKind;
export type NamesPerDay = Record<NameKind, number>;

export interface Name {
  kind: NameKind;
  text: string;
  /** Each key has room of its own, so that one which makes up names turns away no other's. */
  keyId: number;
}

/**
 * Notes the names that are new to the organisation, first come first, and returns the positions of those for which
 * their key's day has no room. Processes that do this at the same moment can each take the last of the room.
 */
export async function registerNames(
  database: Database,
  { orgId, day, perDay }: { orgId: number; day: Day; perDay: NamesPerDay },
  names: Name[],
): Promise<number[]> {
  const refused = await database.runUrgently<{ position: number }>(
    `WITH offered AS (
       SELECT key_id, kind, hashtext(lower(text)) AS hash, array_agg(position::int - 1) AS positions
       FROM unnest($2::"NameKind"[], $3::text[], $6::int[]) WITH ORDINALITY AS name (kind, text, key_id, position) GROUP BY 1, 2, 3),
     kinds AS MATERIALIZED (
       SELECT key_id, kind, ($5::jsonb ->> kind::text)::int AS room, coalesce((
         SELECT ordinal FROM seen_names WHERE day = $4 AND key_id = named.key_id AND kind = named.kind
         ORDER BY ordinal DESC LIMIT 1), 0) AS taken
       FROM (SELECT DISTINCT key_id, kind FROM offered) named),
     unknown AS (
       SELECT *, taken + row_number() OVER (PARTITION BY key_id, kind ORDER BY positions[1]) AS ordinal
       FROM offered JOIN kinds USING (key_id, kind)
       WHERE (SELECT true FROM seen_names WHERE org_id = $1 AND kind = offered.kind AND hash = offered.hash) IS NULL),
     noted AS (
       INSERT INTO seen_names (org_id, kind, hash, day, key_id, ordinal)
       SELECT $1, kind, hash, $4, key_id, ordinal FROM unknown WHERE ordinal <= room ORDER BY kind, hash
       ON CONFLICT DO NOTHING)
     SELECT unnest(positions) AS position FROM unknown WHERE ordinal > room`,
    [
      orgId,
      names.map(({ kind }) => kind),
      names.map(({ text }) => text),
      day,
      JSON.stringify(perDay),
      names.map(({ keyId }) => keyId),
    ],
  );
  return refused.map(({ position }) => position);
}
