import { localDayOf, OUTCOME_COLUMNS, voidedSessionDays } from '@tokentab/ledger';
import { labelIds, loadMerges, loadRoster, NONE, orgOf, type Reader } from '@tokentab/orgs';
import {
  addDays,
  allOf,
  arrayOf,
  type DayRange,
  mapInSlices,
  momentsOf,
  raw,
  selectFrom,
  sql,
  type Sql,
} from '@tokentab/platform';
import { CLAUDE_CODE } from '@tokentab/telemetry';
import type { Axis } from '../axes';
import { type Narrowing, narrowingsOf, type SpendFilter, visibleSpend } from '../filter';
import { visibleFilter } from '../privacy';

/** A metric names its session, its sender and its repository. It has no model, category or billing to filter by. */
const ANSWERABLE: Narrowing[] = [
  'memberIds',
  'teamIds',
  'costCenterIds',
  'keyIds',
  'repositories',
  'codingAgents',
  'sessionIds',
  'clientSessionIds',
];

export const canAnswer = (filter: SpendFilter): boolean =>
  narrowingsOf(filter).every((name) => ANSWERABLE.includes(name));

const SUMS = Object.values(OUTCOME_COLUMNS).map((name) => `sum_bigint(${name}) AS ${name}`);

/** As `spendSource`, over outcomes: `r` has a rollup's names for its columns, and `p` a profile's. */
export async function outcomeSource(reader: Reader, filter: SpendFilter, by: Axis[]): Promise<Sql> {
  const { orgId } = reader;
  const { timeZone } = await orgOf(reader);
  const visible = visibleSpend(reader, filter);
  // A day wider, for the sealed days of an earlier time zone.
  const wide = { from: addDays(filter.from, -1), to: addDays(filter.to, 1) };
  const { since, before } = momentsOf(wide, timeZone);
  const merges = await loadMerges(reader);
  const memberIds = visibleFilter(reader, filter).memberIds?.flatMap((id) => merges.idsOf(id));
  const narrowed = [
    filter.sessionIds && sql`session_id = ANY(${arrayOf('int', filter.sessionIds)})`,
    memberIds &&
      sql`identity_id IN (SELECT id FROM identities WHERE org_id = ${orgId} AND member_id = ANY(${arrayOf('int', memberIds)}))`,
  ];
  // Summed by day first and apart. Postgres expects a range of worked-out days to take next to no rows, and would sort them all.
  const made = sql`
    SELECT o.*, key_id, coalesce(person_id, member_id) AS member_id FROM (
      SELECT org_id, session_id, identity_id, origin_id, coalesce(sealed_day, ${localDayOf(sql`quarter`, wide, timeZone)}) AS day,
        ${raw(SUMS.join())}
      FROM outcomes WHERE org_id = ${orgId} AND quarter >= ${since} AND quarter < ${before}
        AND ${allOf(narrowed)}
      GROUP BY 1, 2, 3, 4, 5 OFFSET 0) o
    JOIN identities i ON i.id = identity_id AND i.org_id = ${orgId}
    LEFT JOIN (${merges.rows}) merges ON merged_id = member_id
    WHERE NOT EXISTS (
      SELECT FROM (${voidedSessionDays(reader, wide, timeZone)}) voided
      WHERE voided.session_id = o.session_id AND voided.day = o.day)`;
  const isGrouped = [...by, ...visible.axes].some((axis) => axis === 'TEAM' || axis === 'COST_CENTER');
  return sql`
    FROM (${isGrouped ? await inGroups(reader, made, filter) : made}) r
    JOIN (SELECT id, repository, ${CLAUDE_CODE}::text AS coding_agent FROM outcome_origins WHERE org_id = ${orgId}) p
      ON p.id = r.origin_id
    WHERE ${visible.where}`;
}

/**
 * An outcome is in the team and the cost centre where its session spent that day, which on a sealed day the roster may
 * no longer say. Without such spend it is decided as a request would be: by the roster, or else by its client.
 */
async function inGroups(reader: Reader, made: Sql, { from, to }: DayRange): Promise<Sql> {
  const { orgId } = reader;
  return sql`
    SELECT made.*, coalesce(spent.team_id, rostered.team_id, team.id, ${NONE}::int) AS team_id,
      coalesce(spent.cost_center_id, rostered.cost_center_id, center.id, ${NONE}::int) AS cost_center_id
    FROM (${made}) made
    LEFT JOIN (
      SELECT session_id, day, member_id, max(team_id) AS team_id, max(cost_center_id) AS cost_center_id FROM session_days
      WHERE org_id = ${orgId} AND day BETWEEN ${from}::date AND ${to}::date GROUP BY 1, 2, 3) spent
      USING (session_id, day, member_id)
    LEFT JOIN (${await rosterRows(reader, { from, to })}) rostered
      ON rostered.member_id = made.member_id AND made.day BETWEEN first_day AND last_day
    JOIN outcome_origins origin ON origin.id = made.origin_id AND origin.org_id = ${orgId}
    LEFT JOIN labels team ON team.org_id = ${orgId} AND team.kind = 'TEAM' AND team.key = origin.team
    LEFT JOIN labels center ON center.org_id = ${orgId} AND center.kind = 'COST_CENTER' AND center.key = origin.cost_center`;
}

async function rosterRows(reader: Reader, range: DayRange): Promise<Sql> {
  const roster = await loadRoster(reader);
  const [teamIds, costCenterIds] = [await labelIds(reader, 'TEAM'), await labelIds(reader, 'COST_CENTER')];
  const stretches = await mapInSlices(roster.memberIds, (memberId) =>
    roster
      .stretchesIn(memberId, range)
      .map((days) => ({ memberId, days, standing: roster.on(memberId, days.from) })),
  );
  return selectFrom(stretches.flat(), {
    member_id: ['int', ({ memberId }) => memberId],
    first_day: ['date', ({ days }) => days.from],
    last_day: ['date', ({ days }) => days.to],
    team_id: ['int', ({ standing }) => teamIds.get(standing.TEAM)],
    cost_center_id: ['int', ({ standing }) => costCenterIds.get(standing.COST_CENTER)],
  });
}
