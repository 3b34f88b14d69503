import { jsonRows, Refusal, sql, type Tenant } from '@tokentab/platform';
import { loadMerges } from './merges';
import type { Org } from './orgs';

const MAX_DOMAINS = 100;
const DOMAIN = /^(?=.{1,253}$)[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)*$/u;

export function checkedDomains(typed: string[]): string[] {
  const domains = new Set(typed.map((text) => text.trim().toLowerCase().replace(/^@/, '')));
  domains.delete('');
  if (domains.size > MAX_DOMAINS)
    throw new Refusal('LIMIT_EXCEEDED', `Give ${MAX_DOMAINS} domains at most.`, 'emailDomains');
  const wrong = [...domains].find((domain) => !DOMAIN.test(domain));
  if (wrong === undefined) return [...domains];
  const message = `"${wrong.slice(0, 100)}" is not a domain, such as example.com.`;
  throw new Refusal('BAD_USER_INPUT', message, 'emailDomains');
}

/** Those that an admin has set. Until then, the commonest in the roster, or else among the members. */
export async function ownDomains({ orgId, tx }: Tenant, { emailDomains }: Org): Promise<string[]> {
  if (emailDomains.length > 0) return emailDomains;
  const commonest = await jsonRows<{ domain: string }>(
    tx,
    sql`
      SELECT split_part(handle, '@', 2) AS domain FROM members
      WHERE org_id = ${orgId} AND kind = 'EMAIL' AND handle NOT LIKE '%@%noreply%' GROUP BY 1
      ORDER BY count(*) FILTER (WHERE id IN (SELECT member_id FROM roster_entries WHERE org_id = ${orgId})) DESC,
        count(*) DESC, min(id) LIMIT 1`,
  );
  return commonest.map(({ domain }) => domain);
}

export interface OutsideAddress {
  memberId: number;
  /** The one person of the organisation's own who has used the same installation, if there is just one. */
  likelyMemberId?: number;
}

/** Addresses that clients gave by themselves, outside these domains, and that are neither merged nor on the roster. */
export async function outsideAddresses(tenant: Tenant, domains: string[]): Promise<OutsideAddress[]> {
  const { orgId, tx } = tenant;
  const merges = await loadMerges(tenant);
  const addresses = await jsonRows<{ id: number; handle: string; isOpen: boolean }>(
    tx,
    sql`
      SELECT id, handle, merged_into_id IS NULL
        AND id IN (SELECT member_id FROM identities WHERE org_id = ${orgId} AND email IS NULL AND NOT linked)
        AND id NOT IN (SELECT member_id FROM access_keys WHERE org_id = ${orgId} AND member_id IS NOT NULL)
        AND id NOT IN (SELECT member_id FROM roster_entries WHERE org_id = ${orgId}) AS "isOpen"
      FROM members WHERE org_id = ${orgId} AND kind = 'EMAIL' ORDER BY id`,
  );
  const isOwn = ({ handle }: { handle: string }): boolean =>
    domains.some((domain) => handle.endsWith(`@${domain}`) || handle.endsWith(`.${domain}`));
  const insiders = new Set(addresses.filter(isOwn).map(({ id }) => merges.personOf(id)));
  const outsiders = addresses.filter(({ id, isOpen }) => isOpen && !insiders.has(id));

  const shared = await jsonRows<{ memberIds: number[] }>(
    tx,
    sql`
      SELECT array_agg(DISTINCT member_id) AS "memberIds" FROM identities
      WHERE org_id = ${orgId} AND installation_id IS NOT NULL
      GROUP BY installation_id HAVING min(member_id) < max(member_id)`,
  );
  const beside = new Map(outsiders.map(({ id }) => [id, new Set<number>()]));
  for (const { memberIds } of shared) {
    const own = memberIds.map((id) => merges.personOf(id)).filter((id) => insiders.has(id));
    // Two are enough to tell that there is more than one.
    for (const id of memberIds) for (const other of [...new Set(own)].slice(0, 2)) beside.get(id)?.add(other);
  }
  return [...beside].map(([memberId, others]) => ({
    memberId,
    likelyMemberId: others.size === 1 ? [...others][0] : undefined,
  }));
}
