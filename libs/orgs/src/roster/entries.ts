import { arrayOf, jsonRows, type Rows, selectFrom, sql, type Tenant } from '@tokentab/platform';
import { provideLabels } from '../labels';
import type { Dated } from './timeline';

export type RosterFact = Rows.RosterFact;
export const ROSTER_FACTS = [
  'TEAM',
  'COST_CENTER',
  'PLAN',
  'MONTHLY_FEE',
  'BILLING_OVERRIDE',
] as const satisfies RosterFact[];

/** The value is a name, a plan, nano-dollars or a billing mode, as the fact calls for. */
export interface Entry extends Dated {
  /** Before any merge. */
  memberId: number;
  fact: RosterFact;
  /** Set on the fee of a seat with another vendor than Anthropic, and otherwise empty. */
  vendor: string;
}

const isNamed = (fact: RosterFact): fact is 'TEAM' | 'COST_CENTER' =>
  fact === 'TEAM' || fact === 'COST_CENTER';

export async function rosteredIds({ orgId, tx }: Tenant): Promise<number[]> {
  const [found] = await tx.$queryRaw<{ ids: string | null }[]>`
    SELECT json_agg(DISTINCT member_id)::text AS ids FROM roster_entries WHERE org_id = ${orgId}`;
  return JSON.parse(found?.ids ?? '[]') as number[];
}

/** These members' own entries, by vendor, fact and day. */
export async function loadEntries({ orgId, tx }: Tenant, memberIds: number[]): Promise<Map<number, Entry[]>> {
  const entries = await jsonRows<Entry>(
    tx,
    sql`
      SELECT member_id AS "memberId", fact, first_day AS "from", last_day AS "to", coalesce(l.name, value) AS value,
        vendor
      FROM roster_entries e LEFT JOIN labels l ON l.id = e.label_id
      WHERE e.org_id = ${orgId} AND member_id = ANY(${arrayOf('int', memberIds)})
      ORDER BY member_id, vendor COLLATE "C", fact, first_day`,
  );
  const byMember = new Map<number, Entry[]>();
  for (const entry of entries) {
    if (!byMember.get(entry.memberId)?.push(entry)) byMember.set(entry.memberId, [entry]);
  }
  return byMember;
}

/** For so few, a bad plan costs less than planning all of the connection's statements again. */
const FEW_ENTRIES = 20;

/** Replaces all the entries of these members. */
export async function storeEntries(tenant: Tenant, byMember: Map<number, Entry[]>): Promise<void> {
  const { orgId, tx } = tenant;
  const entries = [...byMember.values()].flat();
  const namesOf = (kind: RosterFact): string[] =>
    entries.filter(({ fact }) => fact === kind).map(({ value }) => value);
  const labelId = {
    TEAM: await provideLabels(tenant, 'TEAM', namesOf('TEAM')),
    COST_CENTER: await provideLabels(tenant, 'COST_CENTER', namesOf('COST_CENTER')),
  };
  await tx.$executeRaw`
    DELETE FROM roster_entries WHERE org_id = ${orgId} AND member_id = ANY(${arrayOf('int', [...byMember.keys()])})`;
  // A connection keeps its plan for a foreign key's check. One made for a pilot's few members would scan them all for each row.
  if (entries.length > FEW_ENTRIES) await tx.$executeRaw`DISCARD PLANS`;
  await tx.$executeRaw`
    INSERT INTO roster_entries (org_id, member_id, fact, first_day, last_day, label_id, value, vendor)
    SELECT ${orgId}::int, * FROM (${selectFrom(entries, {
      member_id: ['int', ({ memberId }) => memberId],
      fact: ['"RosterFact"', ({ fact }) => fact],
      first_day: ['date', ({ from }) => from],
      last_day: ['date', ({ to }) => to],
      label_id: ['int', ({ fact, value }) => (isNamed(fact) ? labelId[fact](value) : null)],
      value: ['text', ({ fact, value }) => (isNamed(fact) ? null : value)],
      vendor: ['text', ({ vendor }) => vendor],
    })}) fresh`;
}
