import {
  arrayOf,
  type DayRange,
  eachInSlices,
  notFound,
  selectFrom,
  slicesOf,
  type Tenant,
  type Warning,
} from '@tokentab/platform';
import { formatUsd, type Plan, PLANS } from '@tokentab/pricing';
import { labelNames } from '../labels';
import { listMembers, type Member, provideMembers } from '../members';
import { type Entry, loadEntries, ROSTER_FACTS, type RosterFact, storeEntries } from './entries';
import { applyRows, historyOf } from './history';
import { orderedRows, refuseRoster, type RosterRow } from './rows';
import { type SeatChange, seatChanges } from './seat-changes';
import { entriesIn, MAIN, rowsBySheet } from './sheets';
import { ALWAYS, type Difference, differences } from './timeline';
import { RosterWarnings } from './warnings';

/** A change to one member, with its values as people write them. */
export interface RosterChange extends Difference {
  member: string;
  fact: RosterFact | 'NAME';
  /** For the fee of a seat with another vendor than Anthropic. */
  vendor?: string;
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

interface Person {
  member: Member;
  rows: RosterRow[];
}

/** An edit that is under way. */
interface Edit extends Pick<RosterOutcome, 'changes' | 'seatChanges' | 'affectedDays'> {
  replace: boolean;
  spell(row: RosterRow): RosterRow;
  problems: string[];
  warnings: RosterWarnings;
}

/** Bounds the memory, and each statement's time. */
const PEOPLE_AT_ONCE = 2000;

/** With `replace`, the rows are the whole history of those they name. The caller locks, and restates. */
export async function editRoster(
  tenant: Tenant,
  rows: RosterRow[],
  replace: boolean,
): Promise<RosterOutcome> {
  const { people, newMembers } = await peopleIn(tenant, rows);
  const outcome = { changes: [], seatChanges: [], affectedDays: [] };
  const edit: Edit = {
    ...outcome,
    replace,
    spell: await spelling(tenant),
    problems: [],
    warnings: new RosterWarnings(),
  };
  for (const some of slicesOf(people, PEOPLE_AT_ONCE)) await editSome(tenant, some, edit);
  if (edit.problems.length > 0) refuseRoster(edit.problems);
  return { ...outcome, people: people.length, newMembers, warnings: edit.warnings.all };
}

async function editSome(tenant: Tenant, people: Person[], edit: Edit): Promise<void> {
  const stored = await loadEntries(
    tenant,
    people.map(({ member }) => member.id),
  );
  const rewritten = new Map<number, Entry[]>();
  const renamed: { id: number; name: string }[] = [];
  await eachInSlices(people, (person) => {
    const { member, rows } = person;
    const name = rows.findLast((row) => row.name !== undefined)?.name;
    if (name !== undefined && name !== member.name) {
      renamed.push({ id: member.id, name });
      edit.changes.push({ member: member.label, fact: 'NAME', ...ALWAYS, before: member.name, after: name });
    }
    const before = stored.get(member.id) ?? [];
    const sheets = rowsBySheet(rows.map(edit.spell), edit.replace ? [] : before, edit.problems);
    for (const { vendor } of before) sheets.set(vendor, sheets.get(vendor) ?? []);
    const after = [...sheets].flatMap(([sheet, own]) =>
      entriesAfter({ member, rows: own }, sheet, before, edit),
    );
    if (JSON.stringify(before) !== JSON.stringify(after)) rewritten.set(member.id, after);
    const seats = seatChanges(member.label, before, after);
    edit.seatChanges.push(...seats);
    edit.warnings.note({
      member: member.label,
      rows: sheets.get(MAIN) ?? [],
      before: entriesIn(MAIN, before),
      after: entriesIn(MAIN, after),
      seats: seats.filter(({ vendor }) => !vendor),
    });
  });
  if (edit.problems.length > 0) return;

  await storeEntries(tenant, rewritten);
  const names = selectFrom(renamed, { id: ['int', ({ id }) => id], name: ['text', ({ name }) => name] });
  await tenant.tx.$executeRaw`
    UPDATE members SET name = renamed.name FROM (${names}) renamed
    WHERE members.id = ANY(${arrayOf(
      'int',
      renamed.map(({ id }) => id),
    )}) AND members.id = renamed.id`;
}

/** It notes in the edit what changes. */
function entriesAfter({ member, rows }: Person, sheet: string, stored: Entry[], edit: Edit): Entry[] {
  const memberId = member.id;
  const older = historyOf(entriesIn(sheet, stored));
  const newer = applyRows(edit.replace ? historyOf([]) : older, orderedRows(rows, edit.problems));
  return ROSTER_FACTS.flatMap((fact) => {
    for (const { from, to, before, after } of differences(older[fact], newer[fact])) {
      edit.changes.push({
        member: member.label,
        fact,
        from,
        to,
        before: written(fact, before),
        after: written(fact, after),
        ...(sheet !== MAIN && { vendor: sheet }),
      });
      const last = edit.affectedDays.at(-1);
      const isNoted = last?.memberId === memberId && last.from === from && last.to === to;
      const matters = sheet === MAIN ? bearing(fact, before) !== bearing(fact, after) : !before || !after;
      if (!isNoted && matters) edit.affectedDays.push({ from, to, memberId });
    }
    return newer[fact].map(({ from, to, value }) => ({ memberId, fact, from, to, value, vendor: sheet }));
  });
}

async function peopleIn(
  tenant: Tenant,
  rows: RosterRow[],
): Promise<{ people: Person[]; newMembers: number }> {
  const countMembers = (): Promise<number> => tenant.tx.member.count({ where: { orgId: tenant.orgId } });
  const known = await countMembers();
  const emails = [...new Set(rows.map(({ who }) => who).filter((who) => typeof who === 'string'))];
  const ids: number[] = [];
  // In one order throughout, as `provideMembers` needs.
  for (const some of slicesOf(emails.sort(), PEOPLE_AT_ONCE))
    ids.push(
      ...(await provideMembers(
        tenant,
        some.map((handle) => ({ kind: 'EMAIL', handle })),
      )),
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
  return { people: [...people.values()], newMembers: (await countMembers()) - known };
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
