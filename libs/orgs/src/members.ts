import {
  allOf,
  arrayOf,
  checkedName,
  jsonRows,
  notFound,
  Refusal,
  type Rows,
  selectFrom,
  someOrg,
  sql,
  type Tenant,
  textsById,
} from '@tokentab/platform';
import { holds, type Lookup } from './search';

export type MemberHandle = Pick<Rows.Member, 'kind' | 'handle'>;

export interface Member extends Pick<Rows.Member, 'id' | 'kind' | 'name' | 'mergedIntoId' | 'erased'> {
  email: string | null;
  /** The email where known. */
  label: string;
}

const EMAIL = sql`CASE kind WHEN 'EMAIL' THEN handle WHEN 'WORKLOAD' THEN NULL
  ELSE (SELECT min(handle) FROM members WHERE org_id = m.org_id AND merged_into_id = m.id AND kind = 'EMAIL') END`;

/** For a member with neither an email nor a name. */
const DESCRIPTION = sql`CASE
  WHEN erased THEN 'erased member ' || id
  WHEN kind = 'KEY' THEN
    concat('unidentified (', (SELECT name FROM access_keys WHERE org_id = m.org_id AND id::text = m.handle), ')')
  WHEN kind = 'ACCOUNT' THEN 'account ' || left(handle, 13)
  WHEN kind = 'INSTALLATION' THEN 'installation ' || left(handle, 13)
  ELSE handle END`;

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
    WHERE (SELECT true FROM members WHERE org_id = ${someOrg({ orgId })} AND kind = wanted.kind AND handle = wanted.handle) IS NULL
    ORDER BY kind, handle ON CONFLICT DO NOTHING`;
  const members = await jsonRows<MemberHandle & { id: number }>(
    tx,
    sql`
      SELECT (SELECT id FROM members WHERE org_id = ${someOrg({ orgId })} AND kind = wanted.kind AND handle = wanted.handle), *
      FROM (${wanted}) wanted`,
  );
  const ids = new Map(members.map(({ kind, handle, id }) => [`${kind} ${handle}`, id]));
  return handles.map(({ kind, handle }) => ids.get(`${kind} ${handle}`) as number);
}

const handleOfEmail = (email: string): string => email.trim().toLowerCase().toWellFormed();

/** It is created where there is none. `field` is where the email was typed. */
export async function memberWithEmail(tenant: Tenant, email: string, field = 'email'): Promise<number> {
  const handle = handleOfEmail(email);
  if (!isEmail(handle)) throw new Refusal('BAD_USER_INPUT', `"${email}" is not an email address.`, field);
  const [id] = await provideMembers(tenant, [{ kind: 'EMAIL', handle }]);
  return id as number;
}

/** It is created where none is called so, in any letter case. One that was renamed answers to its first name too. */
export async function workloadNamed(tenant: Tenant, typed: string): Promise<number> {
  const name = checkedName(typed, 'workload');
  const handle = name.toLowerCase();
  const all = await listMembers(tenant, undefined, { kinds: ['WORKLOAD'] });
  const known = all.find(({ label }) => label.toLowerCase() === handle);
  if (known) return known.id;
  const [id] = (await provideMembers(tenant, [{ kind: 'WORKLOAD', handle }])) as [number];
  await tenant.tx.member.updateMany({ where: { id, name: null }, data: { name } });
  return id;
}

export async function findMemberId({ orgId, tx }: Tenant, email: string): Promise<number | undefined> {
  return (await tx.member.findFirst({ where: { orgId, kind: 'EMAIL', handle: handleOfEmail(email) } }))?.id;
}

/** All of the organisation's members, or those with these ids, oldest first. */
export function listMembers(
  { orgId, tx }: Tenant,
  ids?: number[],
  {
    search,
    first,
    afterId,
    kinds,
    includeMerged = true,
  }: Lookup & { kinds?: Member['kind'][]; includeMerged?: boolean } = {},
): Promise<Member[]> {
  const wanted = allOf([
    ids && sql`id = ANY(${arrayOf('int', ids)})`,
    afterId !== undefined && sql`id > ${afterId}`,
    kinds && sql`kind::text = ANY(${arrayOf('text', kinds)})`,
    !includeMerged && sql`merged_into_id IS NULL`,
  ]);
  return jsonRows<Member>(
    tx,
    sql`
      SELECT * FROM (
        SELECT id, kind, name, erased, merged_into_id AS "mergedIntoId", ${EMAIL} AS email,
          coalesce(${EMAIL}, name, ${DESCRIPTION}) AS label
        FROM members m WHERE org_id = ${orgId} AND ${wanted}) labelled
      WHERE ${allOf([holds(sql`concat_ws(' ', label, name)`, search)])}
      ORDER BY id LIMIT ${first ?? null}`,
  );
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
