import { raw, type Sql } from '@tokentab/platform';

/** Joins a few rows to their profiles, as `p`. A plain join reads every profile, and those grow with history. */
export const withProfileOf = (table: string): Sql =>
  raw(`CROSS JOIN LATERAL (SELECT * FROM profiles WHERE id = ${table}.profile_id LIMIT 1) p`);

/** Whether a stored row of a session is the work of a member. On a sealed day it may have one that is merged since. */
export const isWorkOf = (table: string, memberId: string): Sql =>
  raw(`(${table}.member_id = ${memberId}
    OR (SELECT merged_into_id FROM members WHERE id = ${table}.member_id) IS NOT NULL)`);
