import { type DayRange, notFound, selectFrom, type Tenant, type Warning } from '@tokentab/platform';
import { formatUsd, type Plan, PLANS } from '@tokentab/pricing';
import { labelNames } from '../labels';
import { listMembers, type Member, provideMembers } from '../members';
import { type Entry, loadEntries, ROSTER_FACTS, type RosterFact, storeEntries } from './entries';
import { applyRows, historyOf } from './history';
import { orderedRows, refuseRoster, type RosterRow } from './rows';
import { type SeatChange, seatChanges } from './seat-changes';
import { ALWAYS, type Difference, differences } from './timeline';
import { type PersonsEdit, rosterWarnings } from './warnings';

/** A change to one member, with its values as people write them. */
export interface RosterChange extends Difference {
  member: string;
  fact: RosterFact | 'NAME';
}

export interface RosterOutcome {
  people: number;
  newMembers: number;
  changes: RosterChange[];
  seatChanges: SeatChange[];
  warnings: Warning[];
  /** The days on which a member's requests may now have another team, cost centre or billing mode. They can overlap. */
  affectedDays: (DayRange & { memberId: number })[];
}

/** With `replace`, the rows are the whole history of those they name. The caller locks, and restates. */
export async function editRoster(
  tenant: Tenant,
  rows: RosterRow[],
  replace: boolean,
): Promise<RosterOutcome> {
  const { people, newMembers } = await peopleIn(tenant, rows);
  const stored = await loadEntries(tenant, [...people.keys()]);
  const spell = await spelling(tenant);
  const problems: string[] = [];
  const changes: RosterChange[] = [];
  const affectedDays: RosterOutcome['affectedDays'] = [];
  const edits: PersonsEdit[] = [];
  const rewritten = new Map<number, Entry[]>();
  const renamed: { id: number; name: string }[] = [];

  for (const [memberId, { member, rows: own }] of people) {
    const name = own.findLast((row) => row.name !== undefined)?.name;
    if (name !== undefined && name !== member.name) {
      renamed.push({ id: memberId, name });
      changes.push({ member: member.label, fact: 'NAME', ...ALWAYS, before: member.name, after: name });
    }
    const before = stored.get(memberId) ?? [];
    const older = historyOf(before);
    const newer = applyRows(replace ? historyOf([]) : older, orderedRows(own.map(spell), problems));
    const after = ROSTER_FACTS.flatMap((fact) => {
      for (const change of differences(older[fact], newer[fact])) {
        const [was, is] = [written(fact, change.before), written(fact, change.after)];
        changes.push({ ...change, member: member.label, fact, before: was, after: is });
        if (bearing(fact, change.before) !== bearing(fact, change.after))
          affectedDays.push({ from: change.from, to: change.to, memberId });
      }
      return newer[fact].map(({ from, to, value }) => ({ memberId, fact, from, to, value }));
    });
    if (JSON.stringify(before) !== JSON.stringify(after)) rewritten.set(memberId, after);
    const seats = seatChanges(member.label, before, after);
    edits.push({ member: member.label, rows: own, before, after, seats });
  }
  if (problems.length > 0) refuseRoster(problems);

  await storeEntries(tenant, rewritten);
  await tenant.tx.$executeRaw`
    UPDATE members SET name = renamed.name
    FROM (${selectFrom(renamed, { id: ['int', ({ id }) => id], name: ['text', ({ name }) => name] })}) renamed
    WHERE org_id = ${tenant.orgId} AND members.id = renamed.id`;
  return {
    people: people.size,
    newMembers,
    changes,
    seatChanges: edits.flatMap(({ seats }) => seats),
    warnings: rosterWarnings(edits),
    affectedDays,
  };
}

async function peopleIn(
  tenant: Tenant,
  rows: RosterRow[],
): Promise<{ people: Map<number, { member: Member; rows: RosterRow[] }>; newMembers: number }> {
  const countMembers = (): Promise<number> => tenant.tx.member.count({ where: { orgId: tenant.orgId } });
  const known = await countMembers();
  const emails = [...new Set(rows.map(({ who }) => who).filter((who) => typeof who === 'string'))];
  const ids = await provideMembers(
    tenant,
    emails.map((handle) => ({ kind: 'EMAIL', handle })),
  );
  const idByEmail = new Map(emails.map((email, index) => [email, ids[index] as number]));
  const idOf = ({ who }: RosterRow): number =>
    typeof who === 'string' ? (idByEmail.get(who) as number) : who;

  const members = await listMembers(tenant, [...new Set(rows.map(idOf))]);
  const people = new Map(
    members
      .sort((a, b) => (a.label < b.label ? -1 : 1))
      .map((member) => [member.id, { member, rows: [] as RosterRow[] }]),
  );
  for (const row of rows) (people.get(idOf(row)) ?? notFound('member')).rows.push(row);
  return { people, newMembers: (await countMembers()) - known };
}

/** Gives a team or a cost centre the letter case that it was first seen in, so that another is no change. */
async function spelling(tenant: Tenant): Promise<(row: RosterRow) => RosterRow> {
  const known = async (kind: 'TEAM' | 'COST_CENTER'): Promise<Map<string, string>> =>
    new Map([...(await labelNames(tenant, kind)).values()].map((name) => [name.toLowerCase(), name]));
  const names = { TEAM: await known('TEAM'), COST_CENTER: await known('COST_CENTER') };
  const spell = (fact: keyof typeof names, { facts }: RosterRow): string | null | undefined => {
    const name = facts[fact];
    if (!name) return name;
    const key = name.toLowerCase();
    if (!names[fact].has(key)) names[fact].set(key, name);
    return names[fact].get(key);
  };
  return (row) => ({
    ...row,
    facts: { ...row.facts, TEAM: spell('TEAM', row), COST_CENTER: spell('COST_CENTER', row) },
  });
}

function written(fact: RosterFact, value: string | null): string | null {
  if (value === null) return null;
  if (fact === 'PLAN') return PLANS[value as Plan].name;
  return fact === 'MONTHLY_FEE' ? formatUsd(BigInt(value)) : value;
}

/** What a value means for a request. A fee means nothing, and a plan only its billing mode. */
function bearing(fact: RosterFact, value: string | null): string | boolean | null {
  if (value === null || fact === 'MONTHLY_FEE') return null;
  return fact === 'PLAN' ? PLANS[value as Plan].tokenBilled : value;
}
