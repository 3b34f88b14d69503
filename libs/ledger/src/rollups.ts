import { arrayOf, join, raw, sql, type Sql, type Tenant } from '@tokentab/platform';
import { type MoveOptions, noting } from './changes';

/** What a rollup sums, and what one request adds to each. */
export const MEASURES = {
  requests: '1',
  input_tokens: 'input_tokens',
  output_tokens: 'output_tokens',
  cache_read_tokens: 'cache_read_tokens',
  cache_write_tokens: 'cache_write_tokens',
  cache_write_1h_tokens: 'cache_write_1h_tokens',
  cost_nanos: 'cost_nanos',
  reported_nanos: 'coalesce(reported_nanos, 0)',
  unpriced_requests: '(NOT priced)::int',
  misses: 'missed::int',
  miss_premium_nanos: 'coalesce(miss_premium_nanos, 0)',
  notes_saving_nanos: 'coalesce(notes_saving_nanos, 0)',
  long_premium_nanos: 'coalesce(long_premium_nanos, 0)',
  fast_saving_nanos: 'coalesce(fast_saving_nanos, 0)',
};
export type Measure = keyof typeof MEASURES;

export interface Rollup {
  table: string;
  /** Columns of `requests`. With `org_id` they are the table's key. */
  keys: string[];
  measures: Measure[];
  /** What a row covers, where that is more than a day. */
  period?: 'MONTH';
}

const ALL = Object.keys(MEASURES) as Measure[];
const SPEND = ALL.slice(0, ALL.indexOf('misses'));
const SPLIT = ['category', 'billing_mode', 'in_shares'];
const DETAIL = [
  'member_id',
  'profile_id',
  'team_id',
  'cost_center_id',
  'model_id',
  'key_id',
  ...SPLIT,
  'fork',
];

export const MEMBER_DAYS: Rollup = {
  table: 'member_days',
  keys: ['day', 'member_id', 'team_id', 'source_id', ...SPLIT],
  measures: SPEND,
};

/** The only one with tags. A process has one set of them, so even a value for each job adds no row here. */
const SESSION_DAYS: Rollup = {
  table: 'session_days',
  keys: ['day', 'session_id', 'agent_id', 'tag_set_id', ...DETAIL],
  measures: ALL,
};

/** Smallest first. By local day: hourly UTC buckets would misplace requests in half-hour zones. */
export const ROLLUPS: Rollup[] = [
  { table: 'org_days', keys: ['day', ...SPLIT], measures: SPEND },
  MEMBER_DAYS,
  { table: 'profile_days', keys: ['day', ...DETAIL], measures: ALL },
  SESSION_DAYS,
];

/** `member_days`, summed by month for long ranges. Its `day` is the month's first. */
export const MEMBER_MONTHS: Rollup = { ...MEMBER_DAYS, table: 'member_months', period: 'MONTH' };

const MOVED: Rollup[] = [...ROLLUPS, MEMBER_MONTHS];
export const ROLLUP_TABLES = MOVED.map(({ table }) => table);
const ALL_KEYS = [...new Set(ROLLUPS.flatMap(({ keys }) => keys))];

/**
 * Runs a change to `requests`, and moves every rollup with it in the same statement. `change` is a list of
 * common table expressions that ends in `delta`: request rows, each with a `sign` of 1 or -1.
 */
export async function changeRequests(
  { orgId, tx }: Tenant,
  change: Sql,
  options?: MoveOptions,
): Promise<void> {
  const sums = ALL.map((measure) => `sum_bigint(sign * ${MEASURES[measure]}) AS ${measure}`);
  const upserts = MOVED.map((rollup) => {
    const { table, keys, measures } = rollup;
    return sql`${raw(`${table}_moved`)} AS (
      INSERT INTO ${raw(`${table} (org_id, ${keys}, ${measures})`)}
      SELECT ${orgId}::int, * FROM (${raw(movesOf(rollup))}) moves
      WHERE ${raw(measures.map((name) => `${name} <> 0`).join(' OR '))}
      ON CONFLICT ${raw(`(org_id, ${keys})`)}
      DO UPDATE SET ${raw(measures.map((name) => `${name} = ${table}.${name} + excluded.${name}`).join(', '))}
      RETURNING ctid, requests)`;
  });
  const emptied = ROLLUP_TABLES.map(
    (table) => `SELECT '${table}' AS rollup, ctid::text AS place FROM ${table}_moved WHERE requests = 0`,
  );

  const emptyRows = await tx.$queryRaw<{ rollup: string; place: string }[]>`
    WITH ${change},
    finest AS MATERIALIZED (SELECT ${raw(`${ALL_KEYS}, ${sums} FROM delta GROUP BY ${ALL_KEYS}`)}),
    by_member AS MATERIALIZED (${raw(summed(MEMBER_DAYS, 'finest'))}),
    ${join(upserts)},
    ${noting(orgId, sql`by_member`, options)}
    ${raw(emptied.join(' UNION ALL '))}`;

  for (const table of ROLLUP_TABLES) {
    const places = emptyRows.filter(({ rollup }) => rollup === table).map(({ place }) => place);
    if (places.length === 0) continue;
    await tx.$executeRaw`DELETE FROM ${raw(table)} WHERE ctid = ANY(${arrayOf('tid', places)})`;
  }
}

/** What to add to each row of a rollup, from the smallest sums that have its keys. It may be nothing. */
function movesOf(rollup: Rollup): string {
  const { keys, measures } = rollup;
  if (rollup === MEMBER_DAYS) return 'SELECT * FROM by_member';
  // A session's row settles its source, which is the one key that it lacks.
  if (rollup === SESSION_DAYS) return `SELECT ${keys}, ${measures} FROM finest`;
  return summed(rollup, keys.every((key) => MEMBER_DAYS.keys.includes(key)) ? 'by_member' : 'finest');
}

function summed({ keys, measures, period }: Rollup, source: string): string {
  const groups = keys.map((key) =>
    key === 'day' && period ? `date_trunc('${period}', day::timestamp)::date` : key,
  );
  const sums = measures.map((name) => `sum_bigint(${name}) AS ${name}`);
  return `SELECT ${groups}, ${sums} FROM ${source} GROUP BY ${groups}`;
}
