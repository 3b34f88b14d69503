import { changeRequests } from '@tokentab/ledger';
import {
  addDays,
  arrayOf,
  type Day,
  type DayRange,
  raw,
  sql,
  startOfDay,
  type Tenant,
  weekdayOf,
} from '@tokentab/platform';
import type { OrgClient } from '@tokentab/testing';
import type { Stage } from '../stage';
import { sendHabits, SOURCE_MIX } from './habits';
import { seedOutcomes } from './seed-outcomes';

export const TIME_ZONE = 'Europe/Berlin';
export const LAST_DAY = '2026-12-09';
const REQUESTS_PER_SESSION = 50;
const WEEKEND_WEIGHT = 0.25;

export interface Ledger {
  stage: Stage;
  org: OrgClient;
  /** The process that has every role. */
  pid: number;
  range: DayRange;
}

/** An organisation with a history. SQL multiplies its members' habits, and the product's own statement rolls them up. */
export async function seedLedger(
  stage: Stage,
  requests: number,
  dayCount: number,
  members = 1000,
): Promise<Ledger> {
  const { url, pid } = await stage.serve({ MAX_API_CALLS_PER_SECOND: '100000' });
  const org = await stage.org(url, { timeZone: TIME_ZONE, defaultBillingMode: 'TOKEN' });
  await sendHabits(org, members, `${LAST_DAY}T12:00:00Z`);
  const habits = members * Object.keys(SOURCE_MIX).length;

  const days = Array.from({ length: dayCount }, (_, index) => addDays(LAST_DAY, index + 1 - dayCount));
  const weightOf = (some: Day[]): number =>
    some.reduce((sum, day) => sum + (weekdayOf(day) > 5 ? WEEKEND_WEIGHT : 1), 0);
  const before = (index: number): number =>
    Math.round(((requests - habits) * weightOf(days.slice(0, index))) / weightOf(days));

  await stage.query('SELECT provide_request_partitions($1)', [days]);
  await stage.query(
    `CREATE TABLE habits AS
       SELECT (dense_rank() OVER (ORDER BY member_id))::int AS person, array_position($1, source) AS habit, r.*
       FROM requests r JOIN sources ON sources.id = source_id`,
    [Object.keys(SOURCE_MIX)],
  );
  await stage.query('GRANT SELECT ON habits TO PUBLIC; ANALYZE habits');
  await stage.withDatabase(async (database) => {
    const orgId = Number(org.id);
    const eachDay = async (
      seed: (tenant: Tenant, day: Day, count: number) => Promise<void>,
    ): Promise<void> => {
      for (const [index, day] of days.entries())
        await database.forOrg(orgId, (tenant) => seed(tenant, day, before(index + 1) - before(index)));
    };
    await Promise.all([eachDay((...args) => seedRequests(...args, members)), eachDay(seedKeys)]);
  });
  await stage.query('DROP TABLE habits');
  await seedOutcomes(stage, Number(org.id));
  await stage.query('VACUUM ANALYZE');
  await stage.query('CHECKPOINT');
  return { stage, org, pid, range: { from: days[0] as Day, to: LAST_DAY } };
}

/** One for each request, in random order, which is how their index really grows. */
async function seedKeys({ orgId, tx }: Tenant, day: Day, count: number): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO record_keys (org_id, key, utc_day)
    SELECT ${orgId}::int, md5(${day}::text || n)::uuid, ${day}::date FROM generate_series(1, ${count}::int) n`;
}

/** Sessions overlap through a working day, and some members have many more of them than others. */
async function seedRequests(tenant: Tenant, day: Day, count: number, members: number): Promise<void> {
  const { orgId, tx } = tenant;
  const sessions = Math.ceil(count / REQUESTS_PER_SESSION);
  const [first] = await tx.$queryRaw<{ id: number }[]>`
    WITH made AS (
      INSERT INTO sessions (org_id, external_id)
      SELECT ${orgId}::int, md5(${day}::text || n)::uuid FROM generate_series(1, ${sessions}::int) n RETURNING id)
    SELECT min(id) AS id FROM made`;
  const habits = Object.values(SOURCE_MIX).flatMap((share, index) => Array<number>(share).fill(index + 1));

  const sized = [
    'input_tokens',
    'output_tokens',
    'cache_read_tokens',
    'cache_write_tokens',
    'cost_nanos',
    'reported_nanos',
    'notes_saving_nanos',
  ];
  const varied: Record<string, string> = {
    ...Object.fromEntries(sized.map((column) => [column, `${column} * size`])),
    at: 'made.at',
    day: 'made.day',
    session_id: 'session',
    agent_id: "CASE agent_id WHEN '' THEN '' ELSE left(agent_id_stem, 16) || agent END",
  };
  const columns = (
    await tx.$queryRaw<{ name: string }[]>`
      SELECT column_name::text AS name FROM information_schema.columns WHERE table_name = 'requests' AND column_name <> 'id'`
  ).map(({ name }) => name);

  await changeRequests(
    tenant,
    sql`
      drawn AS (
        SELECT n, hashint4extended(n, ${first?.id}::int) & 281474976710655 AS dice FROM generate_series(0, ${count - 1}::int) n),
      made AS MATERIALIZED (
        SELECT ${day}::date AS day, (1 + dice % 16)::int AS size, (${arrayOf('int', habits)})[1 + dice / 16 % 100] AS habit,
          ${startOfDay(day, TIME_ZONE)}::timestamptz + interval '1 hour' * (7 + 12 * n::float8 / ${count}::int) AS at,
          (${first?.id}::int + (n / ${REQUESTS_PER_SESSION}::int + dice / 1600 % ${Math.ceil(sessions / 10)}::int) % ${sessions}::int)::int AS session,
          dice / 1000000000 % 2 AS agent
        FROM drawn),
      owners AS MATERIALIZED (
        SELECT session, md5(session::text) AS agent_id_stem,
          1 + floor(${members}::int * power((hashint4(session) & 65535) / 65536::float8, 1.5))::int AS person
        FROM generate_series(${first?.id}::int, ${first?.id}::int + ${sessions - 1}::int) session),
      fresh AS MATERIALIZED (
        SELECT ${raw(columns.map((name) => `${varied[name] ?? `habits.${name}`} AS ${name}`).join())}
        FROM made JOIN owners USING (session) JOIN habits USING (person, habit) ORDER BY made.at),
      stored AS (INSERT INTO requests (${raw(columns.join())}) SELECT * FROM fresh),
      delta AS (SELECT 1 AS sign, * FROM fresh)`,
  );
}
