import { isDeepStrictEqual } from 'node:util';
import { NO_VALUE } from '@tokentab/dimensions';
import { lastChange } from '@tokentab/ledger';
import { loadMerges, NONE, type Org, orgOf, type Reader, readerOfEveryone } from '@tokentab/orgs';
import {
  addDays,
  type Clock,
  type Database,
  type Day,
  DAY_MS,
  dayAt,
  fiscalPeriodAround,
  groupedBy,
  isPassingFault,
  midnightAfter,
  startOfDay,
  type Tenant,
} from '@tokentab/platform';
import type { LatestRequest, SpendFilter } from '@tokentab/reports';
import { CLAUDE_CODE, OVERHEAD_CATEGORIES } from '@tokentab/telemetry';
import { roomEndsAt } from '../alerts/check-scope';
import { headroomOf } from '../budgets/headroom';
import { type Budget, loadBudgets } from '../budgets/load';
import { MEASURES } from '../budgets/measures';
import { allStandingsIn, filterOf, type Standing, thresholdReached } from '../budgets/standings';
import { SUBJECT_AXES, SUBJECT_KINDS } from '../scope';
import { type Bound, boundBy } from './bound';
import { type Doubts, doubtsAbout } from './doubts';
import { needsJudging } from './due';
import { storedVerdicts, type Verdict } from './verdicts';

interface Look {
  reader: Reader;
  org: Org;
  now: Date;
  today: Day;
}

type Found = Omit<Verdict, 'members'> & Bound;

/** A pass is followed by a rest of three times its length, so that verdicts can't crowd out the ledger. */
const REST = { times: 3, longestMs: 2000 };
/** A runaway session that nobody has released by then is long over. */
const RUNAWAY_STOP_MS = 7 * DAY_MS;

const CATEGORIES_OF: Partial<Record<Budget['measure'], SpendFilter['categories']>> = {
  NARRATION_COST: ['NARRATION'],
  OVERHEAD_COST: OVERHEAD_CATEGORIES,
};

/** Works out who is warned and who is stopped, if that may have changed. Returns when to come back, while it rests. */
export async function judge(
  { database, clock }: { database: Database; clock: Clock },
  orgId: number,
): Promise<number | undefined> {
  const pass = async (tenant: Tenant): Promise<number | undefined> => {
    const now = clock.now();
    const [guard] = await tenant.tx.$queryRaw<{ restMs: number | null }[]>`
      SELECT (extract(epoch FROM rests_until - clock_timestamp()) * 1000)::float8 AS "restMs" FROM guards g
      WHERE org_id = ${orgId} AND ${needsJudging(now)} FOR NO KEY UPDATE SKIP LOCKED`;
    if (guard?.restMs && guard.restMs > 0) return guard.restMs;
    if (guard) await renewVerdicts(tenant, now);
    return undefined;
  };
  return database.forOrg(orgId, pass, { snapshot: true }).catch((error: unknown) => {
    if (isPassingFault(error)) return undefined;
    throw error;
  });
}

async function renewVerdicts(tenant: Tenant, now: Date): Promise<void> {
  const { orgId, tx } = tenant;
  const startedMs = performance.now();
  const org = await orgOf(tenant);
  const look = { reader: readerOfEveryone(tenant), org, now, today: dayAt(now, org.timeZone) };
  await tx.$executeRaw`
    WITH ended AS (DELETE FROM guard_warnings WHERE org_id = ${orgId} AND ends_at < ${now})
    DELETE FROM stops
    WHERE org_id = ${orgId} AND rule_id IS NOT NULL AND created_at < ${new Date(now.getTime() - RUNAWAY_STOP_MS)}`;
  const budgets = (await loadBudgets(tenant)).filter(({ onLimit, paused }) => onLimit !== 'ALERT' && !paused);
  const found = await ofStops(look);
  for (const budget of budgets) found.push(...(await ofBudget(look, budget)));

  const older = await storedVerdicts(tenant);
  const verdicts = found.map(({ memberIds, ...verdict }): Verdict => {
    const since = new Map(older.find(({ mark }) => mark === verdict.mark)?.members);
    return { ...verdict, members: memberIds.map((id) => [id, since.get(id) ?? now.getTime()]) };
  });
  const text = JSON.stringify(verdicts);
  if (!isDeepStrictEqual(JSON.parse(text), older))
    await tx.$executeRaw`UPDATE guards SET verdicts = ${text}::jsonb, version = version + 1 WHERE org_id = ${orgId}`;
  const last = await lastChange(tenant);
  // While nobody is bound, nothing changes before a threshold is reached. Only cash also rises at midnight.
  const room = found.length === 0 ? await leastHeadroom(look, budgets) : undefined;
  const nextAt =
    room === undefined || budgets.some(({ measure }) => measure === 'CASH')
      ? midnightAfter(look.today, org.timeZone)
      : roomEndsAt(now);
  const dueAt = budgets.length + found.length > 0 ? nextAt : null;
  const restMs = Math.round(Math.min((performance.now() - startedMs) * REST.times, REST.longestMs));
  await tx.$executeRaw`
    UPDATE guards SET checked_change_id = ${last.id}, due_at = ${dueAt},
      quiet_below_nanos = ${room === undefined ? null : String(last.runNanos + room)}::numeric,
      rests_until = clock_timestamp() + ${restMs}::int * interval '1 millisecond'
    WHERE org_id = ${orgId}`;
}

async function leastHeadroom(
  { reader, org, now, today }: Look,
  budgets: Budget[],
): Promise<bigint | undefined> {
  let least: bigint | undefined;
  for (const budget of budgets) {
    const room = await headroomOf(reader, budget, [fiscalPeriodAround(today, budget.period, org)], now);
    if (room === undefined) return undefined;
    if (least === undefined || room < least) least = room;
  }
  return least;
}

async function ofStops({ reader, today }: Look): Promise<Found[]> {
  const merges = await loadMerges(reader);
  const stops = await reader.tx.stop.findMany({ where: { orgId: reader.orgId }, orderBy: { id: 'asc' } });
  const found: Found[] = [];
  for (const [cause, own] of groupedBy(stops, ({ ruleId }) => (ruleId === null ? 'ADMIN' : 'RUNAWAY'))) {
    const memberIds = own
      .filter(({ sessionId }) => sessionId === NONE)
      .map(({ memberId }) => merges.personOf(memberId));
    const theirs =
      memberIds.length > 0
        ? (await boundBy(reader, { from: addDays(today, -7), to: addDays(today, 1), memberIds })).sessions
        : [];
    const single = own.flatMap(({ sessionId, memberId }): Verdict['sessions'] =>
      sessionId === NONE ? [] : [[sessionId, merges.personOf(memberId)]],
    );
    found.push({
      action: 'STOP',
      cause,
      mark: cause,
      memberIds,
      sessions: [...single, ...theirs],
      freeSessionIds: [],
    });
  }
  return found;
}

async function ofBudget({ reader, org, now, today }: Look, budget: Budget): Promise<Found[]> {
  const days = fiscalPeriodAround(today, budget.period, org);
  const willStop = budget.onLimit === 'STOP';
  const levelOf = (standing: Standing): 'STOP' | number | undefined =>
    willStop && standing.spent >= standing.limit ? 'STOP' : thresholdReached(budget, standing);
  const resetsOn = addDays(days.to, 1);
  const about = {
    id: budget.id,
    name: budget.name,
    resetsOn,
    endsAtMs: startOfDay(resetsOn, org.timeZone).getTime(),
    willStop,
  };
  const found: Found[] = [];
  for (const [level, standings] of groupedBy(await allStandingsIn(reader, budget, days, now), levelOf)) {
    if (level === undefined) continue;
    const counted = countedBy(budget, standings, days);
    const bound = await (level === 'STOP'
      ? stoppedBy(reader, counted, today)
      : warnedOf(reader, counted, today));
    found.push({
      ...bound,
      action: level === 'STOP' ? 'STOP' : 'WARN',
      cause: 'BUDGET',
      mark: `${budget.id} ${days.from} ${level}`,
      budget: about,
      billingMode: MEASURES[budget.measure].byBilling,
      repositories: budget.filter.repositories,
    });
  }
  return found.sort((a, b) => a.mark.localeCompare(b.mark));
}

async function stoppedBy(reader: Reader, counted: SpendFilter, today: Day): Promise<Bound> {
  // Only it has the hooks, and how someone pays for another agent says nothing of their next session.
  const hooked = { ...counted, codingAgents: [CLAUDE_CODE] };
  const doubt = (memberIds: number[]): Promise<Doubts> => doubtsAbout(reader, hooked, memberIds, today);
  // Nothing says that a new session will have narration.
  if (counted.categories) return { ...(await boundBy(reader, hooked, undefined, doubt)), memberIds: [] };
  return boundBy(reader, hooked, (request) => takes(counted, request), doubt);
}

/** Someone who comes back after longer is warned after their first request. */
function warnedOf(reader: Reader, counted: SpendFilter, today: Day): Promise<Bound> {
  const yesterday = addDays(today, -1);
  return boundBy(reader, { ...counted, from: counted.from > yesterday ? counted.from : yesterday });
}

/** The requests that a budget counts for some of its subjects. */
export function countedBy(
  budget: Budget,
  standings: Pick<Standing, 'subject'>[],
  days: Pick<SpendFilter, 'from' | 'to'>,
): SpendFilter {
  const filter = filterOf(budget, days);
  const kind = SUBJECT_KINDS[budget.scope];
  const both = <Value>(
    own: readonly Value[] | undefined,
    measured: readonly Value[] | undefined,
  ): Value[] | undefined =>
    own && measured ? own.filter((value) => measured.includes(value)) : (own ?? measured)?.slice();
  const { byBilling } = MEASURES[budget.measure];
  return {
    ...filter,
    ...(kind !== 'org' && {
      [SUBJECT_AXES[kind].list]: standings.flatMap(({ subject }) =>
        subject.kind === 'org' ? [] : subject.id,
      ),
    }),
    billingModes: both(filter.billingModes, byBilling && [byBilling]),
    categories: both(filter.categories, CATEGORIES_OF[budget.measure]),
  };
}

/** For a budget that stops, which has no other lists than these. */
function takes(
  { teamIds, costCenterIds, billingModes, repositories }: SpendFilter,
  request: LatestRequest,
): boolean {
  const has = <Value>(list: Value[] | undefined, value: Value): boolean => list?.includes(value) ?? true;
  return (
    has(teamIds, request.teamId) &&
    has(costCenterIds, request.costCenterId) &&
    has(billingModes, request.billingMode) &&
    has(repositories, request.repository ?? NO_VALUE)
  );
}
