import { type Day, DAY_MS, type Rows, selectFrom, type Tenant } from '@tokentab/platform';
import type { NewRequest } from '../write/requests';

/** A Collector's queue, or a replay, can be weeks late. An upload can be of any age. */
export const FAR_OFF_DAYS = { behind: 90, ahead: 1 };

/** Notes what was counted though it can't be right, for a finding. */
export async function noteOddities(
  { orgId, tx }: Tenant,
  rows: NewRequest[],
  now: Date,
  today: Day,
): Promise<void> {
  const earliestMs = now.getTime() - FAR_OFF_DAYS.behind * DAY_MS;
  const latestMs = now.getTime() + FAR_OFF_DAYS.ahead * DAY_MS;
  const odd: (NewRequest & { kind: Rows.OddityKind })[] = [];
  for (const row of rows) {
    const { atMs, reportedNanos } = row.observed;
    if (atMs > latestMs || (atMs < earliestMs && !row.uploaded)) odd.push({ ...row, kind: 'FAR_OFF_CLOCK' });
    if (reportedNanos === null && row.record.reportedNanos !== undefined)
      odd.push({ ...row, kind: 'UNBELIEVABLE_COST' });
  }
  if (odd.length === 0) return;
  await tx.$executeRaw`
    INSERT INTO oddities (org_id, arrived_on, booked_on, identity_id, kind, requests, sample_at)
    SELECT ${orgId}::int, ${today}::date, day, identity_id, kind, count(*), max(at) FROM (${selectFrom(odd, {
      day: ['date', ({ decided }) => decided.day],
      identity_id: ['int', ({ identity }) => identity.id],
      kind: ['"OddityKind"', ({ kind }) => kind],
      at: ['timestamptz', ({ observed }) => new Date(observed.atMs).toISOString()],
    })}) odd GROUP BY day, identity_id, kind
    ON CONFLICT (org_id, arrived_on, booked_on, identity_id, kind)
    DO UPDATE SET requests = oddities.requests + excluded.requests, sample_at = excluded.sample_at`;
}
