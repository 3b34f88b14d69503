import {
  groupedBy,
  jsonRows,
  lockFor,
  notFound,
  Refusal,
  remembered,
  selectFrom,
  sql,
  type Sql,
  type Tenant,
} from '@tokentab/platform';
import { findMemberId, listMembers, memberById } from './members';

// Rows keep the member that they were stored with, which is what lets a merge be undone. Whoever loads such rows
// passes them through here, so that no code past a loader meets a merged id.

/** Who counts as whom today. */
export class Merges {
  private readonly held: Map<number, number[]>;

  /** `people` has each merged member, with the one that it counts as. */
  constructor(private readonly people: Map<number, number>) {
    this.held = groupedBy([...people.keys()], (id) => this.personOf(id));
  }

  get isEmpty(): boolean {
    return this.people.size === 0;
  }

  /** A query for `merged_id` and `person_id`. */
  get rows(): Sql {
    return selectFrom([...this.people], {
      merged_id: ['int', ([id]) => id],
      person_id: ['int', ([, personId]) => personId],
    });
  }

  personOf(memberId: number): number {
    return this.people.get(memberId) ?? memberId;
  }

  /** A member, and all that are merged with it either way. The first is the one that they count as. */
  idsOf(memberId: number): number[] {
    const personId = this.personOf(memberId);
    return [personId, ...(this.held.get(personId) ?? [])];
  }
}

export function loadMerges(tenant: Tenant): Promise<Merges> {
  return remembered(tenant, 'merges', async () => {
    const merged = await jsonRows<{ id: number; intoId: number }>(
      tenant.tx,
      sql`SELECT id, merged_into_id AS "intoId" FROM members
        WHERE org_id = ${tenant.orgId} AND merged_into_id IS NOT NULL ORDER BY id`,
    );
    const next = new Map(merged.map(({ id, intoId }) => [id, intoId]));
    const lastOf = (memberId: number): number => {
      let id = memberId;
      while (next.has(id)) id = next.get(id) as number;
      return id;
    };
    return new Merges(new Map(merged.map(({ id }) => [id, lastOf(id)])));
  });
}

export async function personOf(tenant: Tenant, memberId: number): Promise<number> {
  return (await loadMerges(tenant)).personOf(memberId);
}

/** The rows, each with the member that its own counts as. */
export async function asPeople<Row extends { memberId: number }>(
  tenant: Tenant,
  rows: Row[],
): Promise<Row[]> {
  if (rows.length === 0) return rows;
  const merges = await loadMerges(tenant);
  return merges.isEmpty ? rows : rows.map((row) => ({ ...row, memberId: merges.personOf(row.memberId) }));
}

export async function idsOfPerson(tenant: Tenant, memberId: number): Promise<number[]> {
  return (await loadMerges(tenant)).idsOf(memberId);
}

/** The same for whoever has this email. Empty where nobody does. */
export async function idsWithEmail(tenant: Tenant, email: string): Promise<number[]> {
  const memberId = await findMemberId(tenant, email);
  return memberId === undefined ? [] : idsOfPerson(tenant, memberId);
}

/** Only pointers are set. The caller restates history. */
export async function mergeMembers(tenant: Tenant, ids: number[], intoId: number): Promise<void> {
  await lockFor(tenant, 'merges');
  const members = await listMembers(tenant, ids);
  if (members.length < new Set(ids).size) notFound('member');
  const anyErased = members.some(({ erased }) => erased);
  if (anyErased || (await memberById(tenant, intoId)).erased) {
    throw new Refusal(
      'CONFLICT',
      "An erased member can't be merged, which would name it again.",
      anyErased ? 'id' : 'intoId',
    );
  }
  const merged = members.find(({ mergedIntoId }) => mergedIntoId !== null);
  if (merged) throw new Refusal('CONFLICT', `${merged.label} is already merged. Undo that merge first.`);
  if (ids.includes(await personOf(tenant, intoId))) {
    throw new Refusal(
      'BAD_USER_INPUT',
      "A member can't be merged into itself, or into one that it holds.",
      'intoId',
    );
  }
  await setMerges(
    tenant,
    members.map(({ id }) => [id, intoId]),
  );
}

/** For a caller that has seen to it that they make no circle. */
export async function setMerges(tenant: Tenant, pairs: [id: number, intoId: number][]): Promise<void> {
  await lockFor(tenant, 'merges');
  await tenant.tx.$executeRaw`
    UPDATE members SET merged_into_id = person_id FROM (${new Merges(new Map(pairs)).rows}) pairs
    WHERE org_id = ${tenant.orgId} AND id = merged_id`;
}

export async function unmergeMember(tenant: Tenant, id: number): Promise<void> {
  await lockFor(tenant, 'merges');
  const member = await memberById(tenant, id);
  if (member.mergedIntoId === null) throw new Refusal('CONFLICT', `${member.label} is not merged.`);
  await tenant.tx.member.update({ where: { id }, data: { mergedIntoId: null } });
}
