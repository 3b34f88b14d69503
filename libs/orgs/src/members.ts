import {
  allOf,
  arrayOf,
  checkedName,
  jsonRows,
  notFound,
  Refusal,
  type Rows,
  selectFrom,
  sql,
  type Tenant,
  textsById,
} from '@tokentab/platform';

export type MemberHandle = Pick<Rows.Member, 'kind' | 'handle'>;

export interface Member extends Pick<Rows.Member, 'id' | 'kind' | 'name' | 'mergedIntoId' | 'erased'> {
  email: string | null;
  /** The email where known. */
  label: string;
}

export const isEmail = (text: string): boolean =>
  /^[^\s@\p{Cc}]+@[^\s@\p{Cc}]+$/u.test(text) && text.length <= 254;

/** The member behind each handle, in order, created where there is none yet. */
export async function provideMembers({ orgId, tx }: Tenant, handles: MemberHandle[]): Promise<number[]> {
  if (handles.length === 0) return [];
  const wanted = selectFrom(handles, {
    kind: ['"MemberKind"', ({ kind }) => kind],
    handle: ['text', ({ handle }) => handle],
  });
  // In one order, so that two transactions never wait for each other. A conflict alone would use up an id.
  await tx.$executeRaw`
    INSERT INTO members (org_id, kind, handle)
    SELECT DISTINCT ${orgId}::int, kind, handle FROM (${wanted}) wanted
    WHERE (SELECT true FROM members WHERE org_id = ${orgId} AND kind = wanted.kind AND handle = wanted.handle) IS NULL
    ORDER BY kind, handle ON CONFLICT DO NOTHING`;
  const members = await jsonRows<MemberHandle & { id: number }>(
    tx,
    sql`
      SELECT (SELECT id FROM members WHERE org_id = ${orgId} AND kind = wanted.kind AND handle = wanted.handle), *
      FROM (${wanted}) wanted`,
  );
  const ids = new Map(members.map(({ kind, handle, id }) => [`${kind} ${handle}`, id]));
  return handles.map(({ kind, handle }) => ids.get(`${kind} ${handle}`) as number);
}

export async function memberWithEmail(tenant: Tenant, email: string): Promise<number> {
  const handle = email.trim().toLowerCase().toWellFormed();
  if (!isEmail(handle)) throw new Refusal('BAD_USER_INPUT', `"${email}" is not an email address.`);
  const [id] = await provideMembers(tenant, [{ kind: 'EMAIL', handle }]);
  return id as number;
}

/** All of the organisation's members, or those with these ids. */
export async function listMembers({ orgId, tx }: Tenant, ids?: number[]): Promise<Member[]> {
  const members = await jsonRows<Omit<Member, 'label'> & { handle: string }>(
    tx,
    sql`
      SELECT id, kind, name, erased, merged_into_id AS "mergedIntoId",
        CASE kind WHEN 'KEY' THEN (SELECT name FROM access_keys WHERE id::text = m.handle AND org_id = ${orgId})
          ELSE handle END AS handle,
        CASE kind WHEN 'EMAIL' THEN handle
          ELSE (SELECT min(handle) FROM members WHERE org_id = ${orgId} AND merged_into_id = m.id AND kind = 'EMAIL')
        END AS email
      FROM members m WHERE org_id = ${orgId} AND ${allOf([ids && sql`id = ANY(${arrayOf('int', ids)})`])}
      ORDER BY id`,
  );
  return members.map(({ id, kind, name, erased, mergedIntoId, email, handle }) => ({
    id,
    kind,
    name,
    erased,
    mergedIntoId,
    email,
    label: email ?? name ?? (erased ? `erased member ${id}` : describe({ kind, handle })),
  }));
}

export async function memberById(tenant: Tenant, id: number): Promise<Member> {
  return (await listMembers(tenant, [id]))[0] ?? notFound('member');
}

export async function memberLabels(tenant: Tenant, ids: number[]): Promise<Map<number, string>> {
  // Nearly everyone has an email, and reports ask for thousands.
  const labels = await textsById(
    tenant.tx,
    sql`SELECT id, handle FROM members
      WHERE org_id = ${tenant.orgId} AND id = ANY(${arrayOf('int', ids)}) AND kind = 'EMAIL'`,
  );
  const others = ids.filter((id) => !labels.has(id));
  if (others.length > 0) for (const { id, label } of await listMembers(tenant, others)) labels.set(id, label);
  return labels;
}

export async function nameMember(tenant: Tenant, id: number, name: string | null): Promise<void> {
  if ((await memberById(tenant, id)).erased)
    throw new Refusal('CONFLICT', "An erased member can't be named.");
  await tenant.tx.member.update({ where: { id }, data: { name: name === null ? null : checkedName(name) } });
}

function describe({ kind, handle }: MemberHandle): string {
  if (kind === 'KEY') return `unidentified (${handle})`;
  if (kind === 'ACCOUNT') return `account ${handle.slice(0, 13)}`;
  return kind === 'INSTALLATION' ? `installation ${handle.slice(0, 13)}` : handle;
}
