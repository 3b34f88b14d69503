import { type BillingMode, labelNames, type Reader } from '@tokentab/orgs';
import { type Day, jsonRows, sql } from '@tokentab/platform';
import { CLAUDE_CODE, hasShortNotes, type Narrator, type Step, stepFor } from '@tokentab/telemetry';
import { inCategory, type SpendFilter } from '../filter';
import { spendSource } from '../sums';

/** A member's narration requests that are alike in all that advice depends on. Sums come as text. */
export interface Sighting extends Narrator {
  memberId: number;
  billingMode: BillingMode;
  lastDay: Day;
  requests: string;
  unpricedRequests: string;
  costNanos: string;
  notesSavingNanos: string;
}

/** A member's narration that one step would mend. */
export interface Opportunity {
  memberId: number;
  fork: boolean;
  step: Step;
  lastDay: Day;
  sightings: Sighting[];
  /** Later days of the range show that the member has taken the step. */
  followed: boolean;
}

export async function opportunities(reader: Reader, filter: SpendFilter): Promise<Opportunity[]> {
  const sightings = await loadSightings(reader, filter);
  const found = new Map<string, Omit<Opportunity, 'followed'>>();
  const lastNotesDay = new Map<number, Day>();
  for (const sighting of sightings) {
    const { memberId, fork, lastDay } = sighting;
    if (!fork) lastNotesDay.set(memberId, lastDay);
    const step = stepFor(sighting);
    if (!step) continue;
    const key = `${memberId} ${fork} ${step.action}`;
    const opportunity = found.get(key) ?? { memberId, fork, step, lastDay, sightings: [] };
    opportunity.lastDay = lastDay;
    opportunity.sightings.push(sighting);
    found.set(key, opportunity);
  }

  const { old, current } = await lastDaysByClient(reader, filter);
  const isFollowed = ({ memberId, step, lastDay }: Omit<Opportunity, 'followed'>): boolean => {
    if (step.action === 'UPGRADE') return (current.get(memberId) ?? '') > (old.get(memberId) ?? lastDay);
    return step.action === 'REMOVE_HAIKU_MAPPING' && (lastNotesDay.get(memberId) ?? '') > lastDay;
  };
  return [...found.values()].map((opportunity) => ({ ...opportunity, followed: isFollowed(opportunity) }));
}

/** Oldest first. */
async function loadSightings(reader: Reader, filter: SpendFilter): Promise<Sighting[]> {
  const rows = await jsonRows<Omit<Sighting, 'modelId'> & { model: number }>(
    reader.tx,
    sql`
      SELECT r.member_id AS "memberId", r.fork, r.model_id AS model, p.client_version AS "clientVersion",
        p.provider, p.plan, r.billing_mode AS "billingMode", max(r.day) AS "lastDay",
        sum(r.requests)::text AS requests, sum(r.unpriced_requests)::text AS "unpricedRequests",
        sum(r.cost_nanos)::text AS "costNanos", sum(r.notes_saving_nanos)::text AS "notesSavingNanos"
      ${await spendSource(reader, inCategory(filter, 'NARRATION'), ['CLIENT_VERSION'], ['notes_saving_nanos'])} AND r.in_shares
      GROUP BY 1, 2, 3, 4, 5, 6, 7 ORDER BY 8, 1, 2, 3, 4, 5, 6, 7`,
  );
  const models = await labelNames(reader, 'MODEL');
  return rows.map((row) => ({ ...row, modelId: models.get(row.model) ?? '' }));
}

/** The last day on which each member used a client without short notes, and one with them. */
async function lastDaysByClient(
  reader: Reader,
  { from, to, memberIds }: SpendFilter,
): Promise<Record<'old' | 'current', Map<number, Day>>> {
  const rows = await jsonRows<{ memberId: number; version: string | null; day: Day }>(
    reader.tx,
    sql`
      SELECT r.member_id AS "memberId", p.client_version AS version, max(r.day) AS day
      ${await spendSource(reader, { from, to, memberIds, codingAgents: [CLAUDE_CODE] }, ['CLIENT_VERSION'], [])}
      GROUP BY 1, 2 ORDER BY 3`,
  );
  const lastDays = (hasNotes: boolean): Map<number, Day> =>
    new Map(
      rows
        .filter(({ version }) => hasShortNotes(version) === hasNotes)
        .map(({ memberId, day }) => [memberId, day]),
    );
  return { old: lastDays(false), current: lastDays(true) };
}
