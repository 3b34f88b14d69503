import { arrayOf, groupedBy, jsonRows, type Rows, sql, type Tenant, textsById } from '@tokentab/platform';
import { type Label, labelNames } from './labels';
import { listMembers, type Member, memberLabels } from './members';
import { holds, type Lookup } from './search';

export interface Key extends Rows.AccessKey {
  /** The last four characters of the current secret. */
  hint: string;
  /** The same of each secret that a rotation replaced, and that still works. */
  oldHints: string[];
  /** When the last of those stops working. */
  overlapEndsAt: Date | null;
  member: Member | null;
  workload: string | null;
  team: Label | null;
}

/** Oldest first. Accounts are left out. */
export async function listKeys(
  tenant: Tenant,
  now: Date,
  { id, search, first, afterId }: Lookup & { id?: number } = {},
): Promise<Key[]> {
  const { orgId, tx } = tenant;
  const found = await keyIdsMatching(tenant, search);
  const keys = await tx.accessKey.findMany({
    where: { orgId, account: false, id: { equals: id, gt: afterId } },
    orderBy: { id: 'asc' },
    take: found ? undefined : first,
  });
  const page = keys.filter((key) => found?.has(key.id) ?? true).slice(0, first);
  const secrets = await tx.keySecret.findMany({
    where: { orgId, keyId: id, OR: [{ expiresAt: null }, { expiresAt: { gt: now } }] },
    orderBy: { expiresAt: 'asc' },
  });
  const secretsOf = groupedBy(secrets, ({ keyId }) => keyId);
  const owners = await listMembers(
    tenant,
    page.flatMap(({ memberId }) => memberId ?? []),
  );
  const members = new Map<number | null, Member>(owners.map((member) => [member.id, member]));
  const teams = await labelNames(tenant, 'TEAM');

  return page.map((key) => {
    const own = secretsOf.get(key.id) ?? [];
    const old = key.revokedAt ? [] : own.filter(({ expiresAt }) => expiresAt);
    const member = members.get(key.memberId) ?? null;
    return {
      ...key,
      hint: own.find(({ expiresAt }) => !expiresAt)?.hint ?? '',
      oldHints: old.map(({ hint }) => hint),
      overlapEndsAt: old.at(-1)?.expiresAt ?? null,
      member,
      workload: member?.kind === 'WORKLOAD' ? member.label : null,
      team: key.teamId === null ? null : { id: key.teamId, name: teams.get(key.teamId) as string },
    };
  });
}

/** The keys and accounts whose name, owner, team or hint holds the text. Undefined where nothing is searched for. */
export async function keyIdsMatching(
  { orgId, tx }: Tenant,
  search?: string,
): Promise<Set<number> | undefined> {
  const matches = holds(
    sql`concat_ws(' ', CASE WHEN NOT account THEN name END,
      (SELECT concat_ws(' ', CASE WHEN NOT erased THEN handle END, m.name) FROM members m WHERE m.id = k.member_id),
      (SELECT l.name FROM labels l WHERE l.id = k.team_id),
      (SELECT string_agg(hint, ' ') FROM key_secrets WHERE org_id = k.org_id AND key_id = k.id))`,
    search,
  );
  if (!matches) return undefined;
  const keys = await jsonRows<{ id: number }>(
    tx,
    sql`SELECT id FROM access_keys k WHERE org_id = ${orgId} AND ${matches}`,
  );
  return new Set(keys.map(({ id }) => id));
}

/** For a report's rows. It names no owner, since a reader may not be one who manages keys. */
export function keyNames({ orgId, tx }: Tenant): Promise<Map<number, string>> {
  return textsById(
    tx,
    sql`
      SELECT id, CASE WHEN count(*) OVER (PARTITION BY name) = 1 THEN name ELSE name || ' (no. ' || id || ')' END
      FROM access_keys WHERE org_id = ${orgId} AND (role = 'INGEST' OR id IN (SELECT key_id FROM uploads WHERE org_id = ${orgId}))`,
  );
}

/**
 * Words that tell each key from every other, such as `key "laptop" of dev-01@example.com`. An account is
 * called by its person.
 */
export async function keyLabels(tenant: Tenant, ids: number[]): Promise<Map<number, string>> {
  const { orgId, tx } = tenant;
  const keys = await jsonRows<
    Pick<Key, 'id' | 'name' | 'account' | 'memberId'> & { team?: string; hint?: string }
  >(
    tx,
    sql`
      SELECT id, name, account, member_id AS "memberId", (SELECT l.name FROM labels l WHERE l.id = k.team_id) AS team,
        (SELECT min(hint) FROM key_secrets
          WHERE namesakes > 1 AND org_id = ${orgId} AND key_id = k.id AND expires_at IS NULL) AS hint
      FROM (
        SELECT *, count(*) OVER (PARTITION BY name, member_id, team_id) AS namesakes
        FROM access_keys WHERE org_id = ${orgId}) k
      WHERE id = ANY(${arrayOf('int', ids)})`,
  );
  const people = await memberLabels(
    tenant,
    keys.flatMap(({ memberId }) => memberId ?? []),
  );
  return new Map(
    keys.map(({ id, name, account, memberId, team, hint }) => {
      const person = memberId === null ? undefined : people.get(memberId);
      if (account) return [id, person as string];
      const whose = person ?? (team && `the team ${team}`);
      return [
        id,
        [`key "${name}"`, whose && `of ${whose}`, hint && `(ending in ${hint})`].filter(Boolean).join(' '),
      ];
    }),
  );
}
