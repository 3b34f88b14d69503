import { raw, type Sql } from '@tokentab/platform';

/** Joins a few rows to their profiles, as `p`. A plain join reads every profile, and those grow with history. */
export const withProfileOf = (table: string): Sql =>
  raw(`CROSS JOIN LATERAL (SELECT * FROM profiles WHERE id = ${table}.profile_id LIMIT 1) p`);

/** The same for their tags, as `t`. Postgres drops it where no column of that is used. */
export const WITH_TAGS = raw(
  'LEFT JOIN LATERAL (SELECT DISTINCT ON (id) * FROM tag_sets WHERE id = r.tag_set_id) t ON true',
);

/** Whether a stored row of a session is the work of a member. On a sealed day it may have one that is merged since. */
export const isWorkOf = (table: string, memberId: string): Sql =>
  raw(`(${table}.member_id = ${memberId}
    OR (SELECT merged_into_id FROM members WHERE id = ${table}.member_id) IS NOT NULL)`);

/** Over a rollup's row. In a session of Claude Code, no other request has one of these categories and counts in no share. */
export const IS_IMPORTED = raw("(category IN ('MAIN', 'SUBAGENT') AND NOT in_shares)");
